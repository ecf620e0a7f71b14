"""Which word to ask about: one that is unlike those answered, in doubt, and common."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel, Prefix

from bootstrapping.text.units import units

# As many spellings as a person is shown at once.
SHOWN = 5
_LONGEST_PATTERN = 2
_NEAR_DUPLICATE = 0.85
# Two words with a stem this long are taken for forms of one name.
_STEM_LETTERS, _STEM_SHARE = 5, 0.7
# What a miss costs in keystrokes, beyond the one tap of a hit.
_COST_OF_A_MISS = 5


class VocabularyWord(NamedTuple):
    key: str
    native: str
    uses: int = 1


@lru_cache(maxsize=50_000)
def patterns(key: str) -> frozenset[str]:
    """A word's letters and short runs of them, its edges included."""
    edged = f"^{units(key)}$"
    sizes = range(1, _LONGEST_PATTERN + 1)
    runs = (edged[start : start + size] for size in sizes for start in range(len(edged) - size + 1))
    return frozenset(runs) - {"^", "$"}


def count_patterns(keys: Iterable[str]) -> Counter[str]:
    return Counter(chain.from_iterable(map(patterns, keys)))


@dataclass(frozen=True)
class CoverageSampler:
    """How often each pattern occurs in the language, beside the words asked so far."""

    in_language: Counter[str]
    asked: Sequence[str]
    in_asked: Counter[str]

    @classmethod
    def of(cls, in_language: Counter[str], asked: Sequence[str]) -> "CoverageSampler":
        return cls(in_language, asked, count_patterns(asked))

    def worth(self, word: VocabularyWord) -> float:
        """High for patterns that are common but seldom answered, and a little for a common word.

        It is a mean, since a sum would favour the longest words, which are dear and untypical.
        """
        found = patterns(word.key)
        news = (math.sqrt(1 + self.in_language[p]) / (1 + self.in_asked[p]) for p in found)
        return math.fsum(news) / len(found) * (1 + math.log10(max(word.uses, 1)) / 10)

    def shortlist(self, words: Iterable[VocabularyWord], size: int) -> list[VocabularyWord]:
        """The worthiest words. Near-duplicates are left out for as long as there are others."""
        ranked = sorted(words, key=self.worth, reverse=True)
        fresh: list[VocabularyWord] = []
        for word in ranked:
            if not is_near_duplicate(word.key, [*self.asked, *(other.key for other in fresh)]):
                fresh.append(word)
            if len(fresh) == size:
                break
        return fresh or ranked[:size]


def uncertainty(confidences: Sequence[float]) -> float:
    """The chance that a tap corrects the model, for each keystroke that the answer will cost."""
    among_shown = math.fsum(confidences[:SHOWN])
    runner_up = math.fsum(confidences[1:SHOWN])
    return (runner_up + 0.01) / (1 + _COST_OF_A_MISS * (1 - among_shown))


def is_near_duplicate(key: str, others: Sequence[str]) -> bool:
    """Whether one of the others is nearly this word, or the same stem with another ending."""
    alike = process.extractOne(
        key, others, scorer=Indel.normalized_similarity, score_cutoff=_NEAR_DUPLICATE
    )
    stem = max(_STEM_LETTERS, math.ceil(_STEM_SHARE * len(key)))
    return bool(
        alike or process.extractOne(key, others, scorer=Prefix.similarity, score_cutoff=stem)
    )
