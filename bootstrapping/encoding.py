"""Numbers for the units that native words are made of."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from bootstrapping.compiled import Array
from bootstrapping.sounds import VOWELS
from bootstrapping.spellings import LETTERS, MAX_UNITS, Words
from bootstrapping.text.scripts import script_of
from bootstrapping.text.units import romanise, unit_label, units

BOUNDARY = 0
# A letter that training never met is read as its romanisation, through the units a to z.
STAND_INS = len(LETTERS)

# These scripts write a syllable with one sign, and have too many signs to learn one by one.
_SYLLABIC_SCRIPTS = {"Hani", "Kana", "Hira", "Yiii", "Cher", "Cans", "Vaii"}
_SURELY_WHOLE = MAX_UNITS // 4
_ANY_UNIT = chr(1)  # for a word whose letters are all both unknown and silent
_syllable = re.compile(f"([^{VOWELS}]*)([{VOWELS}].*)")


@cache
def _parts(character: str) -> tuple[str, ...]:
    """A character's units: itself, or the onset and rhyme of its reading, as "k-" and "-ang"."""
    if script_of(character) in _SYLLABIC_SCRIPTS and (
        reading := _syllable.fullmatch(romanise(character))
    ):
        onset, rhyme = reading.groups()
        return (f"{onset}-", f"-{rhyme}") if onset else (f"-{rhyme}",)
    return (character,)


class _Translation(dict[int, str]):
    """A table for str.translate that fills itself."""

    def __init__(self, translate: Callable[[str], str]) -> None:
        self._translate = translate

    def __missing__(self, code: int) -> str:
        self[code] = self._translate(chr(code))
        return self[code]


class Encoding:
    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self.units = ["", *LETTERS, *known]
        self.romanised = ["".join(map(romanise, unit)) for unit in self.units]
        self._numbers = {unit: number for number, unit in enumerate(self.units)}
        self._to_units = _Translation(self._units_of)
        self._to_sources = _Translation(lambda letter: letter * len(self._units_of(letter)))

    @classmethod
    def covering(cls, *word_lists: Iterable[str]) -> "Encoding":
        """A later list only adds numbers, so a vocabulary leaves the seeds' units as they were."""
        known: list[str] = []
        for words in word_lists:
            found = {part for letter in set(units(" ".join(words))) for part in _parts(letter)}
            known += sorted(found - {" ", *LETTERS, *known})
        return cls(known)

    def __len__(self) -> int:
        return len(self.units)

    def label(self, unit: int) -> str:
        return unit_label(self.units[unit])

    def encode(self, words: Sequence[str]) -> Words:
        """Words as match keys. Units past MAX_UNITS are cut off: see `pieces`."""
        split = list(map(units, words))
        numbers = [word.translate(self._to_units) or _ANY_UNIT for word in split]
        sources = [word.translate(self._to_sources) for word in split]
        lengths = np.minimum(np.fromiter(map(len, numbers), np.int32, len(words)), MAX_UNITS)
        width = int(lengths.max(initial=1))
        return Words(_code_points(numbers, width), _code_points(sources, width), lengths)

    def pieces(self, word: str) -> list[str]:
        """The word, or if no model could take it whole, its halves."""
        if len(word) <= _SURELY_WHOLE or len(units(word).translate(self._to_units)) <= MAX_UNITS:
            return [word]
        return self.pieces(word[: len(word) // 2]) + self.pieces(word[len(word) // 2 :])

    def _units_of(self, character: str) -> str:
        return "".join(
            chr(self._numbers[unit])
            for part in _parts(character)
            for unit in ([part] if part in self._numbers else "".join(map(romanise, part)))
        )


def _code_points(texts: list[str], width: int) -> Array:
    return np.array(texts, dtype=f"U{width}").view(np.int32).reshape(len(texts), width)
