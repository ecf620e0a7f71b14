"""Kneser-Ney models of (unit, chunk) pairs, and of the training spellings alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from bootstrapping.generators.base import CancelCheck
from bootstrapping.learners.kneser_ney import (
    NGrams,
    Sequences,
    fit_ngrams,
    score_sequences,
    stored_ngrams,
)
from bootstrapping.runtime.jit import Array, compiled, int64, mix
from bootstrapping.symbols.batches import END, SYMBOLS, Examples, Spellings, Words
from bootstrapping.symbols.unit_ids import Encoding


@dataclass(frozen=True)
class JointGenerator:
    """Reads from the end of the word, which ranks better than reading from its start."""

    model: NGrams

    feature: ClassVar = "runs of letter pairs"
    order: ClassVar = 4

    @staticmethod
    def sequences(words: Words, spellings: Spellings) -> Sequences:
        return Sequences(*_pairs_backwards(words, spellings))

    @classmethod
    def fit(
        cls, encoding: Encoding, examples: Examples, seed: int, check_cancelled: CancelCheck
    ) -> Self:
        sequences = cls.sequences(examples.words, examples.spellings)
        return cls(fit_ngrams(sequences, examples.weights, cls.order))

    def score(self, words: Words, spellings: Spellings) -> Array:
        return score_sequences(self.model, self.sequences(words, spellings))

    def arrays(self) -> dict[str, Array]:
        return self.model._asdict()

    @classmethod
    def from_arrays(cls, encoding: Encoding, arrays: Mapping[str, Array]) -> Self:
        return cls(stored_ngrams(arrays, cls.order))


class SpellingGenerator(JointGenerator):
    """Captures a convention that English names lack, such as doubled vowels. For names it gets a
    negative weight instead, and takes out what the joint model counts a second time."""

    feature = "like the given spellings"
    order = 5

    @staticmethod
    def sequences(words: Words, spellings: Spellings) -> Sequences:
        text, lengths = spellings.text, spellings.lengths()
        tokens = text[np.arange(text.shape[1]) <= lengths[:, None]].astype(np.int64)
        starts = np.concatenate(([0], np.cumsum(lengths + 1)))
        return Sequences(starts, tokens, np.full(len(tokens), 1 / SYMBOLS, np.float32))


@compiled
def _pairs_backwards(words: Words, spellings: Spellings) -> tuple[Array, Array, Array]:
    """A token for each unit and for each gap that is not empty."""
    text, cuts = spellings.text, spellings.cuts
    starts = np.zeros(len(text) + 1, np.int64)
    room = 2 * (words.lengths[spellings.word] + 1).sum()
    tokens, base = np.empty(room, np.int64), np.empty(room, np.float32)
    count = 0
    for row, word in enumerate(spellings.word):
        for slot in range(2 * words.lengths[word], -1, -1):
            start = cuts[row, slot - 1] if slot else np.uint8(0)
            if slot % 2 == 0 and start == cuts[row, slot]:
                continue
            token, chance = mix(0, words.units[word, slot // 2] if slot % 2 else 0), 0.005
            for position in range(start, cuts[row, slot]):
                token = mix(token, int64(text[row, position]))
                chance *= 0.2
            tokens[count], base[count] = token, chance
            count += 1
        tokens[count], base[count] = END, 0.1
        count += 1
        starts[row + 1] = count
    return starts, tokens[:count], base[:count]
