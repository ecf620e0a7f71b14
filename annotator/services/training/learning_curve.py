"""How accuracy grows with the number of names, and so whether more are worth collecting."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import bootstrapping
from annotator.models import Project, Run
from annotator.services.datasets import test_set
from annotator.services.training import runs
from annotator.services.training.estimates import MIN_HELD_OUT, Z_95, Point, Proportion

Pairs = list[tuple[str, str]]

PARTS = (8, 4, 2)
MAX_HELD_OUT = 2000
MAX_POINTS = 12
# The trend is read from this share of the names upwards: earlier gains were larger.
RECENT_SHARE = 0.2
MIN_NAMES_FOR_A_TREND = 40
# Of accuracy, for twice the names.
WORTHWHILE_GAIN = 0.02


@dataclass(frozen=True)
class Trend:
    """What doubling the names has lately added to accuracy, give or take the margin."""

    start: Point
    end: Point
    gain: float
    margin: float

    @property
    def verdict(self) -> str:
        if self.gain >= WORTHWHILE_GAIN:
            return "rising" if self.gain > self.margin else "probably rising"
        return "level" if self.gain + self.margin < 2 * WORTHWHILE_GAIN else "unclear"


def measure(
    project: Project, pairs: Pairs, train: Callable[[Pairs], bootstrapping.Training]
) -> list[tuple[int, float, int]]:
    """Train on random parts of the names and score on the rest, for `Run.curve`.

    The runs so far would not do: later questions are chosen for being hard, and an upload brings
    all its names at once.
    """
    by_name = defaultdict(list)
    for native, english in pairs:
        by_name[project.orthography.key(native)].append((native, english))
    names = list(by_name.values())
    random.Random(0).shuffle(names)
    curve = []
    for size in (len(names) // part for part in PARTS):
        if size >= MIN_HELD_OUT:
            model = train([pair for name in names[:size] for pair in name]).model
            rest = [pair for name in names[size:][-MAX_HELD_OUT:] for pair in name]
            score = bootstrapping.evaluate(model, rest)
            curve.append((size, score.top1, score.words))
    whole = train(pairs)
    return [*curve, (len(names), whole.accuracy, whole.held_out)]


def held_out_curve(project: Project) -> list[Point]:
    """As the latest full run measured it; before the first, the quick runs so far."""
    figures = project.mining_run.curve if project.mining_run else []
    if not figures:
        quick = runs.published(project).filter(is_bootstrap=False, held_out__gte=MIN_HELD_OUT)
        quick = quick.exclude(scored_on=Run.ScoredOn.BORROWED)
        figures = quick.reverse().values_list("names", "accuracy", "held_out")
    return _thinned(
        [Point(names, Proportion(value, n)) for names, value, n in figures if n and names]
    )


def test_curve(project: Project) -> list[Point]:
    """Every run that was scored on the test set as it now stands."""
    edition = test_set.edition(project)
    scored = runs.published(project).reverse().only("project", "names", "test_score")
    shares = ((run.names, on_test_set(run, edition)) for run in scored) if edition else ()
    return _thinned([Point(names, share) for names, share in shares if share and names])


def on_test_set(run: Run | None, edition: list[int]) -> Proportion | None:
    score = run.test_score if run else {}
    return Proportion(score["top1"], score["words"]) if score.get("edition") == edition else None


def trend(curve: Sequence[Point]) -> Trend | None:
    """None until the curve spans a doubling."""
    if not curve or curve[-1].names < MIN_NAMES_FOR_A_TREND:
        return None
    end = curve[-1]
    earlier = [point for point in curve if 2 * point.names <= end.names]
    if not earlier:
        return None
    start = next((p for p in earlier if p.names >= RECENT_SHARE * end.names), earlier[-1])
    doublings = math.log2(end.names / start.names)
    error = math.hypot(*(_standard_error(point.share) for point in (start, end)))
    gain = end.share.value - start.share.value
    return Trend(start, end, gain / doublings, Z_95 * error / doublings)


def _standard_error(share: Proportion) -> float:
    low, high = share.interval
    return (high - low) / (2 * Z_95)


def _thinned(points: Sequence[Point]) -> list[Point]:
    """From points oldest first: the newest in each stretch of the axis, fewest names first."""
    if not points:
        return []
    # Those with more names than the last are from before some work was taken out.
    most = points[-1].names
    stretches = {math.ceil(MAX_POINTS * p.names / most): p for p in points if p.names <= most}
    return [point for _, point in sorted(stretches.items())]
