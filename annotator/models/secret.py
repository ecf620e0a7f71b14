from django.db import models


class Secret(models.Model):
    """The key that signs sessions, for web processes that share a database and no disk."""

    key = models.TextField()

    def __str__(self) -> str:
        return "the shared secret"
