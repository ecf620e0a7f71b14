import json
import uuid
import zlib
from collections.abc import Iterator
from typing import Any

from django.db import models


class Upload(models.Model):
    """What was read from a file. It changes nothing until it is confirmed."""

    class Kind(models.TextChoices):
        VOCABULARY = "vocabulary", "Words to mine"
        PAIRS = "pairs", "Existing pairs"
        ENGLISH = "english", "More English names"
        PROMPTS = "prompts", "Local names to ask about"
        TEST = "test", "A test set"
        TITLES = "titles", "Titles to link to"
        # Only as a preview. Its terms go into the glossary, and the upload is then deleted.
        GLOSSARY = "glossary", "Glossary terms"

    project = models.ForeignKey("Project", models.CASCADE, related_name="uploads")
    author = models.ForeignKey("Membership", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)
    confirmed_at = models.DateTimeField(null=True)
    # Set while a job takes its pairs back. The row goes last, so that the job can be resumed.
    removed_by = models.ForeignKey("Membership", models.CASCADE, null=True, related_name="+")

    taken = models.PositiveIntegerField()
    skipped = models.PositiveIntegerField()
    # Samples of both, the count of each reason for skipping, and the reader's notes.
    report = models.JSONField()
    # Pairs enter the ledger in batches, as one act.
    imported = models.PositiveIntegerField(default=0)
    act = models.UUIDField(default=uuid.uuid4)
    # The first items; any more are in its parts. Last, so that SQLite need not read past it.
    packed_items = models.BinaryField()

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def pack(items: list[Any]) -> bytes:
        return zlib.compress(json.dumps(items, ensure_ascii=False).encode(), level=1)

    def each_item(self) -> Iterator[Any]:
        """A part at a time, so that all of them are never held at once."""
        yield from json.loads(zlib.decompress(self.packed_items))
        for pk in list(self.parts.order_by("pk").values_list("pk", flat=True)):
            for packed in self.parts.filter(pk=pk).values_list("packed_items", flat=True):
                yield from json.loads(zlib.decompress(packed))

    def items(self) -> list[Any]:
        return list(self.each_item())

    @property
    def holds_pairs(self) -> bool:
        return self.kind in (self.Kind.PAIRS, self.Kind.TEST, self.Kind.GLOSSARY)

    @property
    def is_importing(self) -> bool:
        return (
            self.kind == self.Kind.PAIRS and self.imported < self.taken and not self.removed_by_id
        )


class UploadPart(models.Model):
    """More of a large upload's items."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    packed_items = models.BinaryField()

    def __str__(self) -> str:
        return f"part of upload {self.upload_id}"


class PreviewFile(models.Model):
    """The file of a preview, to be read again in another way.

    It goes when the upload is added, since the columns that were not read may be private.
    """

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    choices = models.JSONField()  # what the lead has said about it
    table = models.JSONField()  # its first rows and their roles, and why it is not read yet
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"file of upload {self.pk}"


class TextFile(models.Model):
    """An upload of running text, kept whole in UTF-8 for the order of its words."""

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return f"text of upload {self.pk}"


class HeldOutPair(models.Model):
    """A row of the test set."""

    project = models.ForeignKey(
        "Project", models.CASCADE, related_name="held_out_pairs", db_index=False
    )
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="+")
    key = models.TextField()
    native = models.TextField()
    english = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["project", "key"])]

    def __str__(self) -> str:
        return f"{self.native} / {self.english}"
