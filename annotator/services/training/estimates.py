"""How good the model is, with the uncertainty that a small sample leaves.

Every figure rests on the random questions, each scored against a prediction made before its answer.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F

from annotator.models import Band, Project, Run
from annotator.models.question import NAMED, STANDS

Z_95 = 1.96
# Models improve, so an estimate uses only predictions by models that knew at least this share of
# the names that the latest knew. Older ones would narrow the interval around too low a figure.
RECENT_SHARE = 0.5
MIN_HELD_OUT = 10
CURVE_POINTS = 12
MIN_CURVE_SAMPLE = 5


@dataclass(frozen=True)
class Proportion:
    """A fraction, with its 95% Wilson interval."""

    value: float
    sample: int

    @property
    def interval(self) -> tuple[float, float]:
        spread = Z_95**2 / self.sample
        centre = (self.value + spread / 2) / (1 + spread)
        margin = math.sqrt(spread * (self.value * (1 - self.value) + spread / 4)) / (1 + spread)
        return max(0.0, centre - margin), min(1.0, centre + margin)


class Point(NamedTuple):
    """The estimate as it stood when the model knew this many names."""

    names: int
    share: Proportion


Score = tuple[int, bool]  # How many names the model knew, and whether it was right.


def cross_validated(run: Run | None) -> Proportion | None:
    if run is None or run.held_out < MIN_HELD_OUT or run.scored_on == Run.ScoredOn.BORROWED:
        return None
    return Proportion(run.accuracy, run.held_out)


def accuracy(project: Project) -> Proportion | None:
    """How often the first spelling was right, among random words that were names."""
    return _latest(_accuracy_scores(project))


def precision(project: Project) -> Proportion | None:
    """How many confident pairs were right, among random words. A non-name counts as wrong."""
    return _latest(_precision_scores(project))


def accuracy_curve(project: Project) -> list[Point]:
    """A learning curve, fewest names first. Its last point is `accuracy`."""
    return _curve(_accuracy_scores(project))


def _accuracy_scores(project: Project) -> list[Score]:
    return _scores(project, "prediction_was_right", outcome__in=NAMED)


def _precision_scores(project: Project) -> list[Score]:
    return _scores(project, "mined_was_right", band=Band.CONFIDENT)


def _scores(project: Project, result: str, **conditions: object) -> list[Score]:
    """Fewest names first, up to the latest model. A larger one knew names since taken back."""
    scored = project.questions.filter(STANDS, is_random=True, **conditions)
    if project.model_run:
        scored = scored.filter(names_known__lte=project.model_run.names / RECENT_SHARE)
    # Corrections come first, since they repeat an old prediction.
    as_asked = scored.order_by(F("corrects").asc(nulls_last=True), "pk")
    scores = list(as_asked.exclude(**{result: None}).values_list("names_known", result))
    return sorted(score for score in scores if score[0] <= scores[-1][0])


def _latest(scores: Sequence[Score]) -> Proportion | None:
    return _share_at(scores, scores[-1][0]) if scores else None


def _curve(scores: Sequence[Score]) -> list[Point]:
    step = max(math.ceil(len(scores) / CURVE_POINTS), MIN_CURVE_SAMPLE)
    sizes = sorted({names for names, _ in scores[::-step]})
    points = [Point(names, _share_at(scores, names)) for names in sizes]
    return [point for point in points if point.share.sample >= MIN_CURVE_SAMPLE]


def _share_at(scores: Sequence[Score], names: int) -> Proportion:
    results = [right for known, right in scores if RECENT_SHARE * names <= known <= names]
    return Proportion(sum(results) / len(results), len(results))
