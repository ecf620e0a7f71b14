"""English spellings: the signs a to z stand for themselves."""

import numpy as np

from bootstrapping.runtime.jit import Array
from bootstrapping.symbols import graphemes
from bootstrapping.symbols.alphabets.base import Alphabet
from bootstrapping.symbols.batches import LETTERS, SYMBOLS, from_symbols
from bootstrapping.text.english import as_name, fold_english
from bootstrapping.text.scripts import LATIN


class _English:
    script = LATIN
    signs = LETTERS
    vowels = graphemes.VOWELS
    glides = graphemes.GLIDES
    forms: Array = np.zeros((1, SYMBOLS), np.int16)
    identity = ""

    key = fold = staticmethod(fold_english)
    as_name = staticmethod(as_name)
    read = staticmethod(from_symbols)
    expected_chunks = staticmethod(graphemes.expected_chunks)
    expected_gaps = staticmethod(graphemes.expected_gaps)
    alternatives = staticmethod(graphemes.alternatives)

    def spell(self, word: str) -> str:
        return word if word.isalpha() and word.islower() else ""

    def split(self, signs: str) -> list[str]:
        return list(signs)

    def as_typed(self, spelling: str) -> str:
        return spelling

    def label(self, chunk: str) -> str:
        return chunk


ENGLISH: Alphabet = _English()
