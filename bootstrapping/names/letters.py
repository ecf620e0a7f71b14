"""How a word is spelt: as hashed runs of units, and by how likely its units are."""

from collections.abc import Sequence

import numpy as np

from bootstrapping.learners.bags import Matrix
from bootstrapping.learners.kneser_ney import Sequences, fit_ngrams, score_sequences
from bootstrapping.runtime.jit import Array
from bootstrapping.text.units import units

_COLUMNS = 1 << 17
_LONGEST_RUN = 4
_MAX_LETTERS = 30
_ORDER = 3
_UNITS_OF_A_SCRIPT = 80


def letter_features(keys: Sequence[str]) -> Matrix:
    """[word, run]. A word's length is one more feature."""
    marked = [f"<{units(key[:_MAX_LETTERS])}>" for key in keys]
    lengths = np.array(list(map(len, marked)), np.int64)
    codes = np.frombuffer("".join(marked).encode("utf-32-le"), np.uint32)
    words = np.repeat(np.arange(len(keys), dtype=np.int32), lengths)
    rows, columns = [np.arange(len(keys), dtype=np.int32)], [lengths.astype(np.int32)]
    hashes = np.zeros(len(codes), np.uint32)
    for extra in range(_LONGEST_RUN):
        hashes = (hashes[: len(codes) - extra] + codes[extra:]) * np.uint32(0x9E3779B1)
        hashes ^= hashes >> 15
        inside = words[: len(hashes)] == words[extra:]
        rows.append(words[extra:][inside])
        columns.append((hashes[inside] % _COLUMNS).astype(np.int32))
    places = (np.concatenate(rows), np.concatenate(columns))
    return Matrix((np.ones(len(places[0]), np.float32), places), (len(keys), _COLUMNS))


class LetterModel:
    """A language model of the units of these words."""

    def __init__(self, keys: Sequence[str]) -> None:
        keys = keys or [""]
        self._ngrams = fit_ngrams(_sequences(keys), np.ones(len(keys)), _ORDER)

    def log_probabilities(self, keys: Sequence[str]) -> Array:
        return score_sequences(self._ngrams, _sequences(keys))


def _sequences(keys: Sequence[str]) -> Sequences:
    ended = [f"{units(key[:_MAX_LETTERS])}>" for key in keys]
    codes = np.frombuffer("".join(ended).encode("utf-32-le"), np.uint32).astype(np.int64)
    base = np.full(len(codes), 1 / _UNITS_OF_A_SCRIPT, np.float32)
    return Sequences(np.cumsum([0, *map(len, ended)]), codes, base)
