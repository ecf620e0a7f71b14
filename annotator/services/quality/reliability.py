"""How far each person's answers can be trusted, and how long they take."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, When

from annotator.models import Entry, Project, State
from annotator.models.question import NAMED
from annotator.services.quality import agreement, gold
from annotator.services.quality.agreement import share_of
from annotator.services.training.estimates import Proportion

# A person is pointed out once it is this sure that they get fewer gold questions right.
RELIABLE_FROM = 0.8
MIN_GOLD_QUESTIONS = 3
# People pick right spellings that they would not have typed, so some gap is no fault.
FAIR_GAP = 0.1
# Someone who took longer had put the page aside.
LONGEST_SECONDS = 300


class Answer(NamedTuple):
    member_id: int
    kind: str
    seconds: float | None
    was_typed: bool
    # None where it was no gold question, and where no prediction was scored.
    passed_gold: bool | None
    matched_prediction: bool | None
    saw_prediction: bool


@dataclass(frozen=True)
class AnnotatorStats:
    """Of one person or of everyone."""

    answers: Sequence[Answer]

    @property
    def gold(self) -> Proportion | None:
        return share_of(a.passed_gold for a in self.answers if a.passed_gold is not None)

    @property
    def fails_gold(self) -> bool:
        gold = self.gold
        return bool(gold and gold.sample >= MIN_GOLD_QUESTIONS and gold.interval[1] < RELIABLE_FROM)

    @property
    def matched_when_shown(self) -> Proportion | None:
        return self._matched(saw_prediction=True)

    @property
    def matched_when_hidden(self) -> Proportion | None:
        return self._matched(saw_prediction=False)

    @property
    def follows_suggestions(self) -> bool:
        """Whether they clearly give the model's spelling more often for having seen it."""
        shown, hidden = self.matched_when_shown, self.matched_when_hidden
        if not shown or not hidden:
            return False
        # Newcombe's interval for a difference of two shares.
        margin = math.hypot(shown.value - shown.interval[0], hidden.interval[1] - hidden.value)
        return shown.value - hidden.value - margin > FAIR_GAP

    @property
    def typed(self) -> Proportion | None:
        return share_of(answer.was_typed for answer in self.answers)

    @property
    def seconds(self) -> list[float]:
        return [min(a.seconds, LONGEST_SECONDS) for a in self.answers if a.seconds is not None]

    @property
    def median_seconds(self) -> float | None:
        return median(seconds) if (seconds := self.seconds) else None

    def where(self, **fields: object) -> "AnnotatorStats":
        return AnnotatorStats(
            [a for a in self.answers if all(getattr(a, name) == v for name, v in fields.items())]
        )

    def _matched(self, *, saw_prediction: bool) -> Proportion | None:
        answers = self.where(saw_prediction=saw_prediction).answers
        return share_of(a.matched_prediction for a in answers if a.matched_prediction is not None)


def by_member(project: Project) -> dict[int, AnnotatorStats]:
    """Work that is set aside is here too: it is what a lead decides by."""
    grouped = defaultdict(list)
    for answer in _answers(project, Q()):
        grouped[answer.member_id].append(answer)
    return defaultdict(
        lambda: AnnotatorStats([]), {pk: AnnotatorStats(some) for pk, some in grouped.items()}
    )


def overall(project: Project) -> AnnotatorStats:
    return AnnotatorStats(_answers(project, Q(member__set_aside_at=None)))


def _answers(project: Project, condition: Q) -> list[Answer]:
    passed = gold.passed(project)
    typed = Exists(Entry.objects.filter(question=OuterRef("pk"), verdict=State.TYPED))
    # Like with like: suggestions are hidden only on chosen words, which are harder than random
    # ones. And a word that is no name has no spelling to compare.
    comparable = Q(is_random=False, is_second_opinion=False, outcome__in=NAMED)
    rows = agreement.counted_answers(project).filter(condition)
    rows = rows.annotate(typed=typed, matched=Case(When(comparable, then="prediction_was_right")))
    return [
        Answer(
            row.member,
            row.kind,
            row.seconds,
            row.typed,
            row.pk in passed if row.is_gold else None,
            row.matched,
            not row.suggestions_hidden,
        )
        for row in rows.values_list(
            *(
                "pk",
                "member",
                "kind",
                "seconds",
                "typed",
                "is_gold",
                "matched",
                "suggestions_hidden",
            ),
            named=True,
        )
    ]
