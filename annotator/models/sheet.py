import uuid

from django.db import models
from django.urls import reverse


class Sheet(models.Model):
    """A table that a lead brought. It changes nothing until it is confirmed."""

    class Kind(models.TextChoices):
        NATIVE = "native", "Native names"
        ENGLISH = "english", "English names"
        LIST = "list", "An English list to match"

    project = models.ForeignKey("Project", models.CASCADE, related_name="sheets")
    author = models.ForeignKey("Membership", models.CASCADE, related_name="+")
    # That brought it. No other token sees it, since its other columns may be private.
    token = models.ForeignKey("ApiToken", models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)
    confirmed_at = models.DateTimeField(null=True)
    # Whether its whole names may leave the project. See services/datasets/sheet_names.py.
    is_shared = models.BooleanField(default=False)
    is_asked = models.BooleanField(default=True)

    choices = models.JSONField()  # what the lead has said about reading it
    table = models.JSONField()  # its first rows and their roles, and why it is not read yet
    notes = models.JSONField(default=list)
    rows = models.PositiveIntegerField(default=0)
    # The spellings that it came with enter the ledger in batches, as one act.
    imported = models.PositiveIntegerField(default=0)
    act = models.UUIDField(default=uuid.uuid4)

    # Of an English list: the sheet whose names are looked for in it, and the indexes of the
    # columns that make up those names. Until it is confirmed, null stands for all.
    left = models.ForeignKey("self", models.CASCADE, null=True, related_name="lists")
    sought_columns = models.JSONField(null=True)
    teaches = models.BooleanField(default=False)  # see services/sheets/match_teaching.py
    shows_columns = models.BooleanField(default=False)  # the other ones, to reviewers

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        page, preview = ("matches", "preview-list") if self.is_list else ("sheet", "preview-sheet")
        return reverse(page if self.confirmed_at else preview, args=[self.project_id, self.pk])

    def possible_kinds(self) -> list[Kind]:
        if self.is_list or (self.pk and self.lists.exists()):
            return [self.Kind(self.kind)]
        return [self.Kind.NATIVE, self.Kind.ENGLISH]

    @property
    def is_list(self) -> bool:
        return self.kind == self.Kind.LIST

    @property
    def is_reverse(self) -> bool:
        return self.kind == self.Kind.ENGLISH


class SheetFile(models.Model):
    """Apart from its sheet, so that listing sheets does not read megabytes."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, primary_key=True, related_name="+")
    packed_names = models.BinaryField()  # what was read from it
    data = models.BinaryField()  # as it came

    def __str__(self) -> str:
        return f"file of sheet {self.pk}"


class SheetName(models.Model):
    """A whole name that came into the project with a sheet."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="names", db_index=False)
    # A pair's `key`; in a sheet of English names, its `folded`.
    key = models.TextField()
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["sheet", "key"])]

    def __str__(self) -> str:
        return self.text


class SheetResult(models.Model):
    """The spellings that a model gave a sheet's names, or a list's matches. A job replaces it."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, primary_key=True, related_name="result")
    made_at = models.DateTimeField()
    seconds = models.FloatField()  # that it took
    # Of the pairs that the model had been told of.
    revision = models.BigIntegerField()
    # What to ask speakers, as services/sheets/agendas.py packs it.
    packed_agenda = models.BinaryField()
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"result of sheet {self.pk}"


class CellCorrection(models.Model):
    """A reviewer's spelling for one cell. Never overwritten: the last one holds."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="corrections")
    author = models.ForeignKey("Membership", models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    row = models.PositiveIntegerField()  # its number in the file
    column = models.PositiveIntegerField()  # from 0
    spelling = models.TextField(blank=True)  # empty takes the correction back

    def __str__(self) -> str:
        return f"row {self.row}: {self.spelling}"
