from django.db import models

from annotator.models.listing import listing_indexes
from bootstrapping.text import entity_types


class State(models.TextChoices):
    """The values are those of the full export's `state` column."""

    TYPED = "typed", "Typed by a person"
    CHECKED = "checked", "Checked by a person"
    BULK = "bulk", "Accepted in bulk"
    UNCHECKED = "unchecked", "Unchecked"
    DISPUTED = "disputed", "Disputed"
    REJECTED = "rejected", "Rejected"
    NOT_A_NAME = "not-a-name", "Not a name"
    OTHER_NAME = "other-name", "English uses another name"
    WITHDRAWN = "withdrawn", "Withdrawn"


class NameType(models.TextChoices):
    PERSON = entity_types.PERSON
    PLACE = entity_types.PLACE
    ORGANISATION = entity_types.ORGANISATION


HUMAN = (State.TYPED, State.CHECKED)
# Strongest first. These train every model.
ACCEPTED = (*HUMAN, State.BULK)
ABOUT_THE_WORD = (State.NOT_A_NAME, State.OTHER_NAME)
# A word with a pair in one of these states is not asked about.
SETTLED = (*ACCEPTED, *ABOUT_THE_WORD)
OBJECTED_TO = (State.REJECTED, State.DISPUTED)
# Stands for the English side of a verdict about a word, since a file's rows need both sides.
NO_SPELLING = "(none)"


class PairQuerySet(models.QuerySet["Pair"]):
    def accepted(self) -> "PairQuerySet":
        return self.filter(state__in=ACCEPTED)

    def standing(self) -> "PairQuerySet":
        return self.exclude(state=State.WITHDRAWN)

    def count_names(self) -> int:
        return self.accepted().values("key").distinct().count()


class Pair(models.Model):
    """A spelling that someone has said something about; with no English, the word itself.

    All but `suggested_type` follows from the pair's entries, and only the ledger writes it.
    """

    project = models.ForeignKey("Project", models.CASCADE, related_name="pairs")
    key = models.TextField()
    english_key = models.TextField()
    # How the engine sees the English side, for matching against its proposals.
    folded = models.TextField()
    native = models.TextField()
    english = models.TextField(blank=True)
    state = models.CharField(max_length=12, choices=State, default=State.WITHDRAWN)
    origin = models.TextField(blank=True)
    confidence = models.FloatField(null=True)
    name_type = models.TextField(blank=True)
    # A worker's guess. Unlike `name_type`, it is nobody's word, and is never exported.
    suggested_type = models.CharField(max_length=12, choices=NameType, blank=True)
    flags = models.TextField(blank=True)
    changed_at = models.DateTimeField(null=True)
    # Accepted, and marked as beyond doubt, so that informants can be checked against it.
    # Rises within the project whenever a pair is derived, so that a served model can catch up.
    revision = models.BigIntegerField(default=0)
    is_gold = models.BooleanField(default=False)

    objects = PairQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "key", "english_key"], name="one_pair")
        ]
        indexes = [
            models.Index(fields=["project", "state", "key"]),
            models.Index(fields=["project", "revision"]),
            models.Index(fields=["project"], condition=models.Q(is_gold=True), name="gold_pairs"),
            *listing_indexes(
                "pair",
                "project",
                orders=["changed_at", "confidence", "key", "folded"],
                filters=[
                    "state",
                    "key",
                    "folded",
                    "flags",
                    "is_gold",
                    "name_type",
                    "suggested_type",
                ],
            ),
        ]

    def __str__(self) -> str:
        return f"{self.native} / {self.english}"

    @property
    def is_accepted(self) -> bool:
        return self.state in ACCEPTED
