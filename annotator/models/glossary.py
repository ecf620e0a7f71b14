from django.db import models


class GlossaryEntry(models.Model):
    """How a place or an organisation is called. It may be a translation, so it trains nothing."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="glossary")
    native = models.TextField()
    english = models.TextField()
    # The English side as the phrases of a text are looked up.
    key = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "english", "native"], name="one_term")
        ]
        indexes = [models.Index(fields=["project", "key"])]

    def __str__(self) -> str:
        return f"{self.native} / {self.english}"
