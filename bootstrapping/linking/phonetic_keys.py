"""Rough forms of a spelling, for finding the words that sound like it."""

import re
from collections.abc import Sequence

import numpy as np

from bootstrapping.linking.packed import Texts
from bootstrapping.runtime.jit import Array, compiled, int64, mix
from bootstrapping.symbols.batches import END, LETTERS, SIGNS
from bootstrapping.symbols.graphemes import GLIDES, VOWELS, alternatives

_KEY_MASK = (1 << 31) - 1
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
_TO_CLASS = str.maketrans("bfpvcgjkqsxzdt", "bbbbkkkkkkkkdd")
_fancy = re.compile("|".join(_PLAINER))
_doubled = re.compile(r"([a-z])\1+")
# [symbol]: consonants that languages trade for one another share a class. Vowels have none.
_CLASSES = np.array(
    [
        0,
        *(
            0 if sign in VOWELS + GLIDES else SIGNS.index(sign.translate(_TO_CLASS)) + 1
            for sign in SIGNS
        ),
    ]
)


def plain(words: Sequence[str]) -> list[str]:
    """Without doubled letters, and with one way to write each sound."""
    lines = _fancy.sub(lambda fancy: _PLAINER[fancy[0]], "\n".join(words))
    return _doubled.sub(r"\1", lines).split("\n") if words else []


@compiled
def sound_keys(texts: Texts, slipping: int) -> tuple[Array, Array]:
    """Rows of the plain texts, each with a key: for its letters, and for its consonants' classes.

    The first `slipping` texts, if they are long, also get a key for each consonant left out.
    """
    room = 2 * len(texts.starts) + (texts.stops[:slipping] - texts.starts[:slipping]).sum()
    rows, keys = np.empty(room, np.int32), np.empty(room, np.int32)
    skeleton = np.empty((texts.stops - texts.starts).max() if room else 0, np.int64)
    count = 0
    for row in range(len(texts.starts)):
        key, last, size = 1, 0, 0
        for symbol in texts.symbols[texts.starts[row] : texts.stops[row]]:
            if symbol != last:  # words that were joined may double a letter
                key, last = mix(key, int64(symbol)), symbol
            if _CLASSES[symbol] and not (size and skeleton[size - 1] == _CLASSES[symbol]):
                skeleton[size] = _CLASSES[symbol]
                size += 1
        rows[count], keys[count] = row, (key >> 20) & _KEY_MASK
        count += 1
        slips = size if row < slipping and size >= _SHORTEST_WITH_A_SLIP else 0
        for left_out in range(-1, slips):
            key = 2
            for at in range(size):
                if at != left_out:
                    key = mix(key, skeleton[at])
            rows[count], keys[count] = row, (key >> 20) & _KEY_MASK
            count += 1
    return rows[:count], keys[:count]


def edit_costs() -> Array:
    """[symbol, symbol]: the cost of writing one letter for another, or with END, of dropping it."""
    costs = np.ones((len(SIGNS) + 1, len(SIGNS) + 1), np.float32)
    for one, letter in enumerate(LETTERS, 1):
        costs[one, END] = costs[END, one] = 0.5 if letter in VOWELS + "hw" else 1
        for two, other in enumerate(LETTERS, 1):
            if alternatives(letter).get(other, 0) > 0.08 or {letter, other} <= set(VOWELS):
                costs[one, two] = costs[two, one] = 0.4
    costs[LETTERS.index("c") + 1, LETTERS.index("k") + 1] = 0.1
    np.fill_diagonal(costs, 0)
    return np.minimum(costs, costs.T)
