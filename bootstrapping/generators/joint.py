"""Kneser-Ney models of (unit, chunk) pairs, read in both directions, and of the spellings alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from bootstrapping.compiled import Array, compiled, mix
from bootstrapping.encoding import Encoding
from bootstrapping.generators.base import Pulse, prefixed, within
from bootstrapping.learners.ngrams import NGrams, Sequences, fit_ngrams, score_sequences
from bootstrapping.spellings import END, SYMBOLS, Examples, Spellings, Words
from bootstrapping.tuning import T

_ORDERS = (T.get("jo", 4), T.get("jo", 4), T.get("so", 5))


@dataclass(frozen=True)
class JointGenerator:
    models: tuple[NGrams, ...]

    features = ("letter pairs, forwards", "letter pairs, backwards", "like the given spellings")

    @classmethod
    def fit(cls, encoding: Encoding, examples: Examples, seed: int, pulse: Pulse) -> Self:
        views = _views(examples.words, examples.spellings)
        return cls(tuple(map(fit_ngrams, views, [examples.weights] * len(views), _ORDERS)))

    def score(self, words: Words, spellings: Spellings) -> Array:
        return np.stack(list(map(score_sequences, self.models, _views(words, spellings))), axis=1)

    def arrays(self) -> dict[str, Array]:
        arrays: dict[str, Array] = {}
        for number, model in enumerate(self.models):
            arrays |= prefixed(str(number), model._asdict())
        return arrays

    @classmethod
    def from_arrays(cls, encoding: Encoding, arrays: Mapping[str, Array]) -> Self:
        return cls(tuple(NGrams(**within(str(n), arrays)) for n in range(len(cls.features))))


def _views(words: Words, spellings: Spellings) -> list[Sequences]:
    return [
        Sequences(*_pairs(words, spellings, False)),
        Sequences(*_pairs(words, spellings, True)),
        Sequences(*_letters(spellings.text)),
    ]


@compiled
def _pairs(words: Words, spellings: Spellings, backwards: bool) -> tuple[Array, Array, Array]:
    """A token for each unit and for each gap that is not empty."""
    text, cuts = spellings.text, spellings.cuts
    starts = np.zeros(len(text) + 1, np.int64)
    room = 2 * (words.lengths[spellings.word] + 1).sum()
    tokens, base = np.empty(room, np.int64), np.empty(room, np.float32)
    count = 0
    for row, word in enumerate(spellings.word):
        slots = 2 * words.lengths[word] + 1
        for step in range(slots):
            slot = slots - 1 - step if backwards else step
            start = cuts[row, slot - 1] if slot else np.uint8(0)
            if slot % 2 == 0 and start == cuts[row, slot]:
                continue
            token, chance = np.int64(words.units[word, slot // 2] if slot % 2 else 0), 0.005
            for position in range(start, cuts[row, slot]):
                token = mix(token, np.int64(text[row, position]))
                chance *= 0.2
            tokens[count], base[count] = token, chance
            count += 1
        tokens[count], base[count] = END, 0.1
        count += 1
        starts[row + 1] = count
    return starts, tokens[:count], base[:count]


def _letters(text: Array) -> tuple[Array, Array, Array]:
    lengths = np.count_nonzero(text, axis=1)
    tokens = text[np.arange(text.shape[1]) <= lengths[:, None]].astype(np.int64)
    starts = np.concatenate(([0], np.cumsum(lengths + 1)))
    return starts, tokens, np.full(len(tokens), 1 / SYMBOLS, np.float32)
