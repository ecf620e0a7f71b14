from django.db import models
from django.utils import timezone


class Verdict(models.TextChoices):
    # About a pair or a word: each claims the State of the same value.
    TYPED = "typed", "Typed"
    CHECKED = "checked", "Accepted"
    BULK = "bulk", "Accepted in bulk"
    UNCHECKED = "unchecked", "Imported unchecked"
    DISPUTED = "disputed", "Imported as disputed"
    REJECTED = "rejected", "Rejected"
    NOT_A_NAME = "not-a-name", "Not a name"
    OTHER_NAME = "other-name", "English uses another name"
    # About a pair, claiming no state: a mark, whose `name_type` or `is_gold` is all that it says.
    CLASSIFIED = "classified", "Given a type"
    # About a question alone.
    UNKNOWN = "unknown", "I don't know"
    NO_SUCH_NAME = "no-such-name", "No such name"
    OWN_NAME = "own-name", "The language uses another name"
    SKIPPED = "skipped", "Skipped"
    # About another entry.
    UNDO = "undo", "Undone"


class Origin(models.TextChoices):
    """Where a pair came from. An import keeps whatever its file says."""

    LETTER = "letter question"
    LOCAL = "local name"
    ENGLISH = "English prompt"
    VERIFICATION = "verification"
    REVIEW = "review"
    UPLOAD = "upload"
    SHEET = "spreadsheet"
    MATCH = "match"
    MINED = "mined"
    BORROWED = "borrowed"


class Manner(models.TextChoices):
    """How an informant gave a spelling."""

    TYPED = "typed"
    PICKED = "picked"


class Entry(models.Model):
    """One thing that a person said. Never overwritten: a change of mind is another entry."""

    author = models.ForeignKey("Membership", models.RESTRICT, related_name="entries")
    project = models.ForeignKey("Project", models.CASCADE, related_name="entries")
    created_at = models.DateTimeField(default=timezone.now)
    # Shared by the entries of one answer, ruling or import, which are undone together.
    act = models.UUIDField(db_index=True)
    verdict = models.CharField(max_length=12, choices=Verdict)
    is_ruling = models.BooleanField(default=False)
    manner = models.CharField(max_length=6, choices=Manner, blank=True)

    pair = models.ForeignKey("Pair", models.RESTRICT, null=True, related_name="entries")
    question = models.ForeignKey("Question", models.RESTRICT, null=True, related_name="entries")
    undoes = models.OneToOneField("self", models.RESTRICT, null=True, related_name="undone_by")
    # Of a mark that a letter swap has moved: the answer that it went with, and will return with.
    follows = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # Exactly as typed.
    native = models.TextField(blank=True)
    english = models.TextField(blank=True)
    origin = models.TextField(blank=True)
    confidence = models.FloatField(null=True)
    name_type = models.TextField(blank=True)
    # None where it says nothing either way.
    is_gold = models.BooleanField(null=True)
    # Codes of the warnings that the author saw and overrode, joined by spaces.
    flags = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(
                fields=["project", "act", "id"], condition=models.Q(is_ruling=True), name="rulings"
            )
        ]

    def __str__(self) -> str:
        return f"{self.verdict}: {self.native} / {self.english}"

    @property
    def label(self) -> str:
        """What was done, for people to read."""
        if self.verdict == Verdict.CLASSIFIED:
            if self.is_gold is None:
                return f"Type set to {self.name_type}"
            return "Marked as gold" if self.is_gold else "No longer gold"
        if self.verdict == Verdict.REJECTED and not self.english:
            return "Overruled"
        return Manner.PICKED.label if self.manner == Manner.PICKED else self.get_verdict_display()
