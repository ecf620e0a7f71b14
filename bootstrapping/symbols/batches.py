"""Batches of words and of their spellings, as the arrays that every generator works on.

A word of n units has 2n + 1 slots: a gap, the first unit, a gap, ..., the last unit, a gap. Each
slot yields a chunk of the spelling, perhaps an empty one. Gaps yield what the script leaves
unwritten, such as the vowels of Hebrew, and all letters share what is learnt about them.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bootstrapping.runtime.jit import Array

LETTERS = "abcdefghijklmnopqrstuvwxyz"
# One sign for each symbol of an alphabet. English takes the first 26; the trie has room for these.
SIGNS = LETTERS + LETTERS.upper() + "0123456789_"
END = 0  # the symbol after a spelling's last letter; letters count from 1
SYMBOLS = len(LETTERS) + 1  # in English
SYMBOL_BITS = 6  # a chunk is packed into one number, its first letter lowest
SYMBOL_MASK = (1 << SYMBOL_BITS) - 1
MAX_UNITS = 40
MAX_LETTERS = 120

_TO_SYMBOLS = bytes.maketrans(SIGNS.encode(), bytes(range(1, len(SIGNS) + 1)))
_CODE_POINTS = np.array([0, *map(ord, SIGNS)], np.uint32)


class Words(NamedTuple):
    units: Array  # [word, position], 0 past the end
    sources: Array  # [word, position]: the code point that each unit came from
    lengths: Array  # [word]

    def take(self, rows: Array | slice) -> "Words":
        return Words(self.units[rows], self.sources[rows], self.lengths[rows])


class Spellings(NamedTuple):
    word: Array  # [spelling]: its row in the Words, in rising order
    text: Array  # [spelling, position], END past the end
    cuts: Array  # [spelling, slot]: where the slot's chunk ends

    def take(self, rows: Array) -> "Spellings":
        return Spellings(*(array.take(rows, axis=0) for array in self))

    def lengths(self) -> Array:
        return self.cuts[:, -1].astype(np.int64)

    def strings(self) -> list[str]:
        return from_symbols(self.text)

    def chunks(self, row: int) -> list[str]:
        (text,) = from_symbols(self.text[row : row + 1])
        return [text[start:end] for start, end in pairwise([0, *self.cuts[row].tolist()])]

    def starts(self, words: int) -> Array:
        """Word w has the rows from starts[w] up to starts[w + 1]."""
        return np.searchsorted(self.word, np.arange(words + 1))


class Examples(NamedTuple):
    """Aligned pairs to learn from."""

    words: Words
    spellings: Spellings
    weights: Array  # [spelling]

    def take(self, rows: Array) -> "Examples":
        return Examples(self.words, self.spellings.take(rows), self.weights[rows])


def to_symbols(texts: Sequence[str] | Array, width: int = 0) -> Array:
    """One row a text, with at least one END after each."""
    width = width or max(map(len, texts), default=0) + 1
    padded = np.array(texts, dtype=f"S{width}").tobytes().translate(_TO_SYMBOLS)
    return np.frombuffer(bytearray(padded), np.uint8).reshape(len(texts), width)


def from_symbols(text: Array) -> list[str]:
    strings: list[str] = _CODE_POINTS[text].view(f"U{text.shape[1]}").ravel().tolist()
    return strings


@lru_cache(1 << 14)
def pack(chunk: str) -> int:
    return sum((SIGNS.index(letter) + 1) << SYMBOL_BITS * i for i, letter in enumerate(chunk))


@lru_cache(1 << 14)
def unpack(chunk: int) -> str:
    return SIGNS[(chunk & SYMBOL_MASK) - 1] + unpack(chunk >> SYMBOL_BITS) if chunk else ""


def chunks_of(spellings: Spellings) -> Array:
    """[spelling, slot]: each slot's chunk, packed."""
    ends = spellings.cuts.astype(np.int32)
    sizes = np.diff(ends, axis=1, prepend=0)
    chunks = np.zeros(ends.shape, np.int32)
    for back in range(1, int(sizes.max(initial=0)) + 1):
        symbols = np.take_along_axis(spellings.text, np.maximum(ends - back, 0), axis=1)
        chunks = np.where(sizes >= back, chunks << SYMBOL_BITS | symbols, chunks)
    return chunks
