import uuid
from typing import ClassVar

from django.db import models
from django.utils import timezone


class Erasure(models.Model):
    """That something was erased, with nothing of what it was, so that copies can follow."""

    class Kind(models.TextChoices):
        NAME = "name"
        ANSWERS = "answers"
        PROJECT = "project"
        SHEET = "sheet"  # with what people said of its whole names
        SHEET_FILE = "sheet file"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=10, choices=Kind)
    # Of the membership, project or sheet. In another site's backup, the id alone is another's.
    subject_id = models.BigIntegerField()
    subject_created_at = models.DateTimeField()
    made_at = models.DateTimeField(default=timezone.now)
    # Whether the database's files have been written again since.
    is_compacted = models.BooleanField(default=False)

    objects: ClassVar[models.Manager["Erasure"]] = models.Manager()

    def __str__(self) -> str:
        return f"erasure of {self.kind} {self.subject_id}"
