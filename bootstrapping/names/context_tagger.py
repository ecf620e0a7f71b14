"""What a word's neighbours say of it, here and wherever else it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from bootstrapping.learners.bags import columns_of
from bootstrapping.runtime.archive import Arrays, Document
from bootstrapping.runtime.jit import Array
from bootstrapping.tagging.spans import OUTSIDE
from bootstrapping.tagging.tagger import Tagger

PERSON_TAG, PLACE_TAG = "B-PER", "B-LOC"
# Without the word itself, or the tagger would only learn to repeat its labels.
NEIGHBOURS = (-1, 1, -2, 2)
_FURTHEST = 6.0  # in log odds, that one sentence is believed


@dataclass(frozen=True)
class ContextTagger:
    """Its odds are [word, 2]: of a name, and of a place against a person. 0 says nothing."""

    tagger: Tagger
    usual: Array  # the odds of any word that it learnt from
    bases: Mapping[str, int] = field(default_factory=dict)
    # [base, 3]: the sums of the odds over the project's text, and the number of uses.
    totals: Array = field(default_factory=lambda: np.zeros((0, 3), np.float32))

    def odds(self, lines: Sequence[Sequence[str]]) -> Array:
        scores = self.tagger.log_probabilities(lines)
        by_tag = dict(zip(self.tagger.labeller.labels, scores.T, strict=True))
        outside = by_tag.pop(OUTSIDE)
        name = np.logaddexp.reduce(list(by_tag.values()))
        place = by_tag[PLACE_TAG] - by_tag[PERSON_TAG] if len(by_tag) > 1 else 0 * name
        odds = np.column_stack([name - outside, place]) - self.usual
        return np.asarray(np.clip(odds, -_FURTHEST, _FURTHEST))

    def pooled(self, bases: Sequence[str], odds: Array) -> Array:
        """For each word, the mean over its base's uses here and in the project's text."""
        rows, totals = _totals(bases, odds)
        for base, row in rows.items():
            if base in self.bases:
                totals[row] += self.totals[self.bases[base]]
        # One use more, which says nothing, keeps a rare word modest.
        return np.asarray((totals[:, :-1] / (totals[:, -1:] + 1))[[rows[base] for base in bases]])

    def remembering(self, bases: Sequence[str], odds: Array) -> Self:
        rows, totals = _totals(bases, odds)
        return replace(self, bases=rows, totals=totals)

    def parts(self) -> tuple[Document, Arrays]:
        document, arrays = self.tagger.parts()
        own = {"usual": self.usual, "totals": self.totals}
        return document | {"bases": list(self.bases)}, arrays | own

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        tagger = Tagger.from_parts(document, arrays)
        return cls(tagger, arrays["usual"], columns_of(document["bases"]), arrays["totals"])


def _totals(bases: Sequence[str], odds: Array) -> tuple[dict[str, int], Array]:
    rows = columns_of(bases)
    totals = np.zeros((len(rows), 3), np.float32)
    np.add.at(totals, [rows[base] for base in bases], np.column_stack([odds, np.ones(len(odds))]))
    return rows, totals
