"""How good the model is, with the uncertainty that a small sample leaves."""

import math
from dataclasses import dataclass

from annotator.models import Band, Project, Question, Run

Z_95 = 1.96


@dataclass(frozen=True)
class Share:
    """A fraction, with its 95% Wilson interval."""

    value: float
    sample: int

    @property
    def interval(self) -> tuple[float, float]:
        spread = Z_95**2 / self.sample
        centre = (self.value + spread / 2) / (1 + spread)
        margin = math.sqrt(spread * (self.value * (1 - self.value) + spread / 4)) / (1 + spread)
        return max(0.0, centre - margin), min(1.0, centre + margin)


def cross_validated(run: Run | None) -> Share | None:
    return Share(run.accuracy, run.held_out) if run and run.held_out else None


def accuracy(project: Project) -> Share | None:
    """How often the first spelling was right, among random words that were names."""
    return _share(project, outcome__in=[Question.Outcome.ANSWERED, Question.Outcome.NONE_RIGHT])


def precision(project: Project) -> Share | None:
    """How many confident pairs were right, among random words. A non-name counts as wrong."""
    return _share(project, band=Band.CONFIDENT)


def _share(project: Project, **conditions: object) -> Share | None:
    scored = project.questions.filter(
        is_random=True, is_superseded=False, prediction_was_right__isnull=False, **conditions
    )
    results = list(scored.values_list("prediction_was_right", flat=True))
    return Share(results.count(True) / len(results), len(results)) if results else None
