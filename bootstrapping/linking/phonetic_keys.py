"""Rough forms of a spelling, for finding the words that sound like it."""

import re
import zlib

import numpy as np

from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import END, LETTERS, SYMBOLS
from bootstrapping.symbols.graphemes import VOWELS, alternatives

SKELETON_BUCKETS = 1 << 20
_SHORTEST_WITH_A_SLIP = 5  # consonants

_PLAINER = {
    "x": "ks",
    "ph": "f",
    "ck": "k",
    "q": "k",
    "sch": "sh",
    "tch": "ch",
    "dg": "j",
    "ght": "t",
    "ce": "se",
    "ci": "si",
    "y": "i",
}
_fancy = re.compile("|".join(_PLAINER))
_doubled = re.compile(r"(.)\1+")
_CLASSES = str.maketrans("bfpvcgjkqsxzdt", "bbbbkkkkkkkkdd", VOWELS + "hwy")


def plain(word: str) -> str:
    return _doubled.sub(r"\1", _fancy.sub(lambda fancy: _PLAINER[fancy[0]], word))


def skeletons(word: str) -> set[int]:
    """Buckets for the word's classes of consonants; for a long word, also with any one left out."""
    whole = _doubled.sub(r"\1", plain(word).translate(_CLASSES)).encode()
    forms = [whole]
    if len(whole) >= _SHORTEST_WITH_A_SLIP:
        forms += [whole[:at] + whole[at + 1 :] for at in range(len(whole))]
    return {zlib.crc32(form) % SKELETON_BUCKETS for form in forms}


def edit_costs() -> Array:
    """[symbol, symbol]: the cost of writing one letter for another, or with END, of dropping it."""
    costs = np.ones((SYMBOLS, SYMBOLS), np.float32)
    for one, letter in enumerate(LETTERS, 1):
        costs[one, END] = costs[END, one] = 0.5 if letter in VOWELS + "hw" else 1
        for two, other in enumerate(LETTERS, 1):
            if alternatives(letter).get(other, 0) > 0.08 or {letter, other} <= set(VOWELS):
                costs[one, two] = costs[two, one] = 0.4
    costs[LETTERS.index("c") + 1, LETTERS.index("k") + 1] = 0.1
    np.fill_diagonal(costs, 0)
    return np.minimum(costs, costs.T)
