import uuid

from django.db import models
from django.utils import timezone

from annotator.models.proposal import Band


class Question(models.Model):
    """One question put to one person, with all that they were shown. It is answered once."""

    class Kind(models.TextChoices):
        LETTER = "letter"
        LOCAL = "local"
        ENGLISH = "english"
        VERIFY = "verify"

    class Outcome(models.TextChoices):
        ANSWERED = "answered"
        NONE_RIGHT = "none-right"
        NOT_A_NAME = "not-a-name"
        OTHER_NAME = "other-name"
        OWN_NAME = "own-name"
        UNKNOWN = "unknown"
        NO_SUCH_NAME = "no-such-name"
        SKIPPED = "skipped"

    class Topic(models.TextChoices):
        """What kind of local name is asked for."""

        GIVEN = "given"
        VILLAGE = "village"
        FAMILY = "family"
        RIVER = "river"

    # The fields that a correction copies.
    ASKED = (
        *("project_id", "member_id", "kind", "subject", "text", "position", "helpers", "sentence"),
        *("suggestions", "run_id", "band", "names_known", "mined_spelling"),
        *("is_random", "is_gold", "is_second_opinion", "suggestions_hidden"),
    )

    project = models.ForeignKey("Project", models.CASCADE, related_name="questions")
    member = models.ForeignKey("Membership", models.CASCADE, related_name="questions")
    kind = models.CharField(max_length=10, choices=Kind)
    # What makes two questions of a kind the same: a slot, an English name or a word's key.
    subject = models.TextField()
    # The letter, topic, English name or native word on the page.
    text = models.TextField()
    # The word in use, if the project has running text.
    sentence = models.TextField(blank=True)
    position = models.CharField(max_length=10, blank=True)
    # Others are not asked the same thing for a while after this.
    shown_at = models.DateTimeField(default=timezone.now)

    # The prediction made before the answer: [spelling, confidence], best first.
    suggestions = models.JSONField(default=list)
    run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")
    band = models.CharField(max_length=10, choices=Band, blank=True)
    # How many names the model that made the prediction had learnt from.
    names_known = models.PositiveIntegerField(default=0)
    # What the mining run made of the word, which may differ from the newest model's prediction.
    mined_spelling = models.TextField(blank=True)
    # Words for someone who is stuck on a letter, each as [word, its suggested spellings].
    helpers = models.JSONField(default=list)

    is_random = models.BooleanField(default=False)
    # The project already trusts an answer, so this one measures the person.
    is_gold = models.BooleanField(default=False)
    # Someone else has answered the same question.
    is_second_opinion = models.BooleanField(default=False)
    # There was a prediction, but the person had to type without seeing it.
    suggestions_hidden = models.BooleanField(default=False)

    act = models.UUIDField(default=uuid.uuid4)
    answered_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    # Measured by the page, since questions are fetched ahead and answers may arrive late.
    seconds = models.FloatField(null=True)
    prediction_was_right = models.BooleanField(null=True)
    mined_was_right = models.BooleanField(null=True)
    # A correction asks the question afresh; its answer undoes the earlier one.
    corrects = models.OneToOneField("self", models.RESTRICT, null=True, related_name="correction")
    is_superseded = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["project", "kind", "subject"]),
            models.Index(fields=["member", "answered_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"

    @property
    def spellings(self) -> list[str]:
        """The prediction, best first, whether or not the person saw it."""
        return [spelling for spelling, _ in self.suggestions]

    @property
    def standing_answer(self) -> "Question | None":
        """The question that this one corrects, unless its answer has been taken back."""
        return self.corrects if self.corrects and not self.corrects.is_superseded else None

    @property
    def original_id(self) -> int:
        """Of the question as it was first put, before any correction."""
        question = self
        while question.corrects:
            question = question.corrects
        return question.pk

    @property
    def is_open_ended(self) -> bool:
        return self.kind in OPEN_ENDED

    @property
    def offered(self) -> list[str]:
        return [] if self.suggestions_hidden else self.spellings


# The person thinks of the name, so two answers to one of these cannot be compared.
OPEN_ENDED = (Question.Kind.LETTER, Question.Kind.LOCAL)
# The outcomes that take a word for a name, and those that say nothing of it.
NAMED = (Question.Outcome.ANSWERED, Question.Outcome.NONE_RIGHT)
NO_OPINION = (Question.Outcome.SKIPPED, Question.Outcome.UNKNOWN)
# Neither taken back nor set aside.
STANDS = models.Q(is_superseded=False, member__set_aside_at=None)
