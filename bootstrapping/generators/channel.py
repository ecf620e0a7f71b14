"""The other direction: how likely is the native word, given the spelling?

A spelling usually decides its native form far more firmly than the other way round. The model
reads the spelling letter by letter, and at each either writes a unit or moves on.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from bootstrapping.alignment.inventory import inventory, sound_classes
from bootstrapping.generators.base import CancelCheck, prefixed, within
from bootstrapping.learners.maxent import (
    Classifier,
    fit_classifier,
    make_labels,
    parse_templates,
    score_answers,
    stored_classifier,
)
from bootstrapping.runtime.jit import Array, compiled
from bootstrapping.runtime.validation import require_array
from bootstrapping.symbols.batches import SIGNS, Examples, Spellings, Words
from bootstrapping.symbols.unit_ids import Encoding

_MOVE_ON = 0
# l1 is the letter on the left and L1 its class; `last` is the unit written last and LAST its class.
# A group is a letter, either before or after its first unit has been written.
_COLUMNS = "group CLASS l1 l2 r1 r2 L1 L2 R1 R2 last LAST"
_TEMPLATES = parse_templates(
    _COLUMNS,
    own="last, l1, r1, l1 r1, r1 r2, l2 l1, L1 R1 LAST, r1 R2, last r1, L2 L1 R1 R2",
    shared="CLASS last, CLASS L1 R1 R2 LAST, CLASS r1 R2, CLASS l1 LAST",
)
_SMOOTHING = 0.3
_MIN_SHARE = 1e-3
_FLOOR = -9.0


@dataclass(frozen=True)
class ChannelGenerator:
    classifier: Classifier
    classes: Array  # [unit]
    sign_classes: Array  # [symbol]

    feature: ClassVar = "spelt back into the script"

    @classmethod
    def fit(
        cls, encoding: Encoding, examples: Examples, seed: int, check_cancelled: CancelCheck
    ) -> Self:
        shares = inventory(encoding, examples)
        classes = sound_classes(encoding, shares)
        sign_classes = _sign_classes(encoding)
        rows, contexts, answers = _decisions(
            examples.words, examples.spellings, classes, sign_classes
        )
        weights = examples.weights[rows]
        counts = np.zeros((2 * encoding.symbols, len(encoding)))
        np.add.at(counts, (contexts[:, 0], answers), weights)
        uses = counts.sum(axis=0) + 0.5
        counts[:, _MOVE_ON] += 0.5
        first = 1 if encoding.reads_english else len(encoding) - len(encoding.known)
        for unit, chunks in enumerate(shares[first:], first):
            for chunk, share in chunks.items():
                if chunk:
                    counts[2 * (SIGNS.index(chunk[0]) + 1), unit] += _SMOOTHING * share * uses[unit]
        common = counts >= _MIN_SHARE * counts.sum(axis=1, keepdims=True)
        labels = make_labels(
            [
                {unit: (group[unit], classes[unit]) for unit in np.flatnonzero(kept).tolist()}
                for group, kept in zip(counts.tolist(), common, strict=True)
            ]
        )
        classifier = fit_classifier(
            labels, _TEMPLATES, contexts, answers, weights, passes=3, rate=0.15
        )
        return cls(classifier, classes, sign_classes)

    def score(self, words: Words, spellings: Spellings) -> Array:
        rows, contexts, answers = _decisions(words, spellings, self.classes, self.sign_classes)
        scores = score_answers(self.classifier, contexts, answers, _FLOOR)
        return np.bincount(rows, scores, len(spellings.word))

    def arrays(self) -> dict[str, Array]:
        return prefixed("classifier", self.classifier._asdict()) | {"classes": self.classes}

    @classmethod
    def from_arrays(cls, encoding: Encoding, arrays: Mapping[str, Array]) -> Self:
        classifier = stored_classifier(within("classifier", arrays), 2 * encoding.symbols, _COLUMNS)
        require_array(arrays["classes"], np.int32, len(encoding))
        return cls(classifier, arrays["classes"], _sign_classes(encoding))


def _sign_classes(encoding: Encoding) -> Array:
    alphabet = encoding.alphabet
    kinds = dict.fromkeys(alphabet.glides, 2) | dict.fromkeys(alphabet.vowels, 1)
    return np.array([0, *(kinds.get(sign, 3) for sign in alphabet.signs)])


@compiled
def _decisions(
    words: Words, spellings: Spellings, classes: Array, sign_classes: Array
) -> tuple[Array, Array, Array]:
    """A unit is written at the first letter of its chunk; a silent one, at the letter before."""
    text, cuts = spellings.text, spellings.cuts
    room = words.lengths[spellings.word].sum() + cuts[:, -1].astype(np.int64).sum()
    rows, answers = np.empty(room, np.int32), np.empty(room, np.int32)
    contexts = np.empty((room, 12), np.int32)
    count = 0
    for row, word in enumerate(spellings.word):
        letters, written, last = np.int64(cuts[row, -1]), 0, 0
        for at in range(letters):
            letter, right = text[row, at], text[row, at + 1]
            left, far_left = text[row, at - 1] if at else 0, text[row, at - 2] if at > 1 else 0
            far_right = text[row, at + 2] if at + 2 < letters else 0
            begun, answer = 0, -1
            while answer != _MOVE_ON:
                answer = _MOVE_ON
                if written < words.lengths[word]:
                    start, end = np.int64(cuts[row, 2 * written]), cuts[row, 2 * written + 1]
                    if start - (start == end) <= at:
                        answer = words.units[word, written]
                        written += 1
                contexts[count, 0] = 2 * letter + begun
                contexts[count, 1] = 2 * sign_classes[letter] + begun + 8 * (letter == left)
                contexts[count, 2], contexts[count, 3] = left, far_left
                contexts[count, 4], contexts[count, 5] = right, far_right
                for column in range(2, 6):
                    contexts[count, column + 4] = sign_classes[contexts[count, column]]
                contexts[count, 10], contexts[count, 11] = last, classes[last]
                rows[count], answers[count] = row, answer
                count += 1
                if answer != _MOVE_ON:
                    begun, last = 1, answer
    return rows[:count], contexts[:count], answers[:count]
