"""Tell two kinds of word apart by their letters and short runs of them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from bootstrapping.text.units import units

_LONGEST_RUN = 3
_PRIOR_WORDS = 3.0  # each run starts as if this many words of a kind had it at its overall rate
_LEAST_WEIGHT = 0.1


@dataclass(frozen=True)
class WordClassifier:
    weights: Mapping[str, float]  # log odds for the first kind

    @classmethod
    def fit(cls, first: Sequence[str], second: Sequence[str]) -> "WordClassifier":
        """Of match keys."""
        one, other = (Counter(chain.from_iterable(map(_runs, some))) for some in (first, second))
        weights = {}
        for run in sorted(one.keys() | other.keys()):
            usual = _PRIOR_WORDS / min(len(first), len(second))
            weight = math.log((one[run] / len(first) + usual) / (other[run] / len(second) + usual))
            if abs(weight) > _LEAST_WEIGHT:
                weights[run] = round(weight, 2)
        return cls(weights)

    def score(self, word: str) -> float:
        """Above 0 for the first kind. It is a mean, since the runs of a word overlap."""
        runs = _runs(word)
        return math.fsum(self.weights.get(run, 0.0) for run in runs) / len(runs)


def separability(first: Iterable[str], second: Iterable[str]) -> float:
    """How often a held-out word of one list can be told from one of the other. Chance is 0.5."""
    one, other = sorted(set(first)), sorted(set(second))
    if min(len(one), len(other)) < 2:
        return 0.5
    wins = []
    for half in (0, 1):
        classifier = WordClassifier.fit(one[half::2], other[half::2])
        a, b = (np.sort([*map(classifier.score, some[1 - half :: 2])]) for some in (one, other))
        beaten = np.searchsorted(b, a, "left") + np.searchsorted(b, a, "right")
        wins.append(beaten.mean() / (2 * len(b)))
    return float(np.mean(wins))


def _runs(word: str) -> set[str]:
    edged = f"^{units(word)}$"
    sizes = range(1, _LONGEST_RUN + 1)
    return {edged[at : at + size] for size in sizes for at in range(len(edged) - size + 1)}
