from django.db import models
from django.utils import timezone


class GlossaryEntry(models.Model):
    """How a name is called. It may be a translation, so it trains nothing."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="glossary")
    native = models.TextField()
    english = models.TextField()
    # The English side without case, accents or a note in brackets.
    key = models.TextField()
    # Of the terms for one name the highest comes first, and then the oldest.
    priority = models.IntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "english", "native"], name="one_term")
        ]
        indexes = [
            models.Index(fields=["project", "key"]),
            models.Index(fields=["project", "native"]),
            models.Index(fields=["project", "changed_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.native} / {self.english}"
