"""How many rows are right: the model's confidences, corrected by random spot checks."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

# A model may be too sure or too modest. These are the shifts of its log odds that are weighed.
_SHIFTS = [step / 10 for step in range(-60, 61)]
_BEFORE_ANY_CHECK = NormalDist(0, 1.5)
# Of a confidence: no spelling is taken for surely right or surely wrong.
_LEAST, _MOST = 0.01, 0.99
_Z_95 = 1.96


class Estimate(NamedTuple):
    """Of the number of rows, with its 95% interval."""

    expected: float
    low: float
    high: float


def rows_right(rows: Mapping[float, int], checks: Sequence[tuple[float, bool]]) -> Estimate:
    """`rows` counts the unchecked rows by confidence.

    A check is the confidence of a row that was drawn from them at random, and whether it was right.
    """
    counts, outcomes = Counter[float](), Counter((_odds(p), right) for p, right in checks)
    for confidence, count in rows.items():
        counts[_odds(confidence)] += count
    logs = [
        math.log(_BEFORE_ANY_CHECK.pdf(shift))
        + sum(
            count * math.log(_chance(odds + shift if right else -odds - shift))
            for (odds, right), count in outcomes.items()
        )
        for shift in _SHIFTS
    ]
    best = max(logs)
    weights = [math.exp(each - best) for each in logs]
    total, mean, square = sum(weights), 0.0, 0.0
    for shift, weight in zip(_SHIFTS, weights, strict=True):
        chances = [(_chance(odds + shift), count) for odds, count in counts.items()]
        right = sum(count * p for p, count in chances)
        mean += weight / total * right
        square += weight / total * (right**2 + sum(count * p * (1 - p) for p, count in chances))
    margin = _Z_95 * math.sqrt(max(square - mean**2, 0))
    return Estimate(mean, max(mean - margin, 0), min(mean + margin, counts.total()))


def _odds(confidence: float) -> float:
    """Rounded, so that there are few different ones."""
    p = min(max(confidence, _LEAST), _MOST)
    return round(math.log(p / (1 - p)), 1)


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
