"""English spellings: the signs a to z stand for themselves."""

import numpy as np

from bootstrapping import sounds
from bootstrapping.alphabets.base import Alphabet
from bootstrapping.compiled import Array
from bootstrapping.spellings import LETTERS, SYMBOLS, from_symbols
from bootstrapping.text.english import as_name, fold_english
from bootstrapping.text.scripts import LATIN


class _English:
    script = LATIN
    signs = LETTERS
    vowels = sounds.VOWELS
    glides = sounds.GLIDES
    forms: Array = np.zeros((1, SYMBOLS), np.int16)
    identity = ""

    key = fold = staticmethod(fold_english)
    as_name = staticmethod(as_name)
    read = staticmethod(from_symbols)
    expected_chunks = staticmethod(sounds.expected_chunks)
    expected_gaps = staticmethod(sounds.expected_gaps)
    alternatives = staticmethod(sounds.alternatives)

    def spell(self, word: str) -> str:
        return word if word.isalpha() and word.islower() else ""

    def split(self, signs: str) -> list[str]:
        return list(signs)

    def as_typed(self, spelling: str) -> str:
        return spelling

    def label(self, chunk: str) -> str:
        return chunk


ENGLISH: Alphabet = _English()
