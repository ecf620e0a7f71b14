"""How many rows are right: the model's confidences, corrected by how its predictions have fared."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

# A model may be too sure or too modest. These corrections of its log odds are weighed.
_SHIFTS = [step / 5 for step in range(-25, 26)]
_SLOPES = [step / 5 for step in range(1, 10)]
_SHIFT_BEFORE_ANY_CHECK, _SLOPE_BEFORE_ANY_CHECK = NormalDist(0, 1), NormalDist(1, 0.3)
# Of a confidence: no spelling is taken for surely right or surely wrong.
_LEAST, _MOST = 0.01, 0.99
_Z_95 = 1.96


class Check(NamedTuple):
    """A prediction that was made before its answer."""

    confidence: float
    was_right: bool
    weight: float = 1  # less, if it is less like the rows that are left


class Estimate(NamedTuple):
    """Of the number of rows, with its 95% interval."""

    expected: float
    low: float
    high: float


def rows_right(rows: Mapping[float, int], checks: Sequence[Check]) -> Estimate:
    """`rows` counts the unchecked rows by confidence."""
    counts, outcomes = defaultdict[float, int](int), defaultdict[tuple[float, int], float](float)
    for confidence, count in rows.items():
        counts[_odds(confidence)] += count
    for check in checks:
        outcomes[_odds(check.confidence), 1 if check.was_right else -1] += check.weight
    logs = {
        (shift, slope): math.log(
            _SHIFT_BEFORE_ANY_CHECK.pdf(shift) * _SLOPE_BEFORE_ANY_CHECK.pdf(slope)
        )
        + sum(
            weight * math.log(_chance(sign * (shift + slope * odds)))
            for (odds, sign), weight in outcomes.items()
        )
        for shift, slope in product(_SHIFTS, _SLOPES)
    }
    best = max(logs.values())
    weights = {correction: math.exp(each - best) for correction, each in logs.items()}
    total, mean, square = sum(weights.values()), 0.0, 0.0
    for (shift, slope), weight in weights.items():
        chances = [(_chance(shift + slope * odds), count) for odds, count in counts.items()]
        right = sum(count * p for p, count in chances)
        mean += weight / total * right
        square += weight / total * (right**2 + sum(count * p * (1 - p) for p, count in chances))
    margin = _Z_95 * math.sqrt(max(square - mean**2, 0))
    return Estimate(mean, max(mean - margin, 0), min(mean + margin, sum(counts.values())))


def _odds(confidence: float) -> float:
    """Rounded, so that there are few different ones."""
    p = min(max(confidence, _LEAST), _MOST)
    return round(5 * math.log(p / (1 - p))) / 5


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
