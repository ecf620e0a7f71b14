from django.db import models


class RateCounter(models.Model):
    """How many requests someone has made in the present period."""

    subject = models.CharField(max_length=100, primary_key=True)
    ends_at = models.BigIntegerField()  # in Unix time
    used = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.subject
