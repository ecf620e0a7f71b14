"""Numbers for the units that words are made of, beside the alphabet that they are spelt in."""

from collections.abc import Iterable, Sequence

import numpy as np
from anyascii import anyascii

from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import LETTERS, MAX_UNITS, Words
from bootstrapping.symbols.direction import Direction
from bootstrapping.text.folding import ENGLISH_LANGUAGE, Translation
from bootstrapping.text.readings import Pronunciation
from bootstrapping.text.scripts import HAN, script_of
from bootstrapping.text.units import romanise, unit_label, units

BOUNDARY = 0

_SURELY_WHOLE = MAX_UNITS // 4
_ANY_UNIT = chr(1)  # for a word whose letters are all both unknown and silent
_SMALL_KANA = "ァィゥェォャュョ"  # they change the syllable before them, and are none themselves


def _split(character: str, pronunciation: Pronunciation) -> tuple[str, ...]:
    """A character's units: itself, or the onset and rhyme of its reading, as "k-" and "-ang"."""
    if pronunciation.dialect == "japanese" and character in _SMALL_KANA:
        return (character,)
    if syllable := pronunciation.syllable(character):
        onset, rhyme = syllable[0], "".join(syllable[1:])
        return (f"{onset}-", f"-{rhyme}") if onset else (f"-{rhyme}",)
    return (character,)


class Encoding:
    def __init__(self, direction: Direction, known: Sequence[str]) -> None:
        self.direction, self.alphabet = direction, direction.alphabet
        self.symbols = len(self.alphabet.signs) + 1
        self.known = list(known)
        # A letter that training never met is read as its romanisation, through the units a to z.
        self.units = ["", *LETTERS, *known]
        self.romanised = ["".join(map(romanise, unit)) for unit in self.units]
        self._numbers = {unit: number for number, unit in enumerate(self.units)}
        self._to_units = Translation(self._units_of)
        self._to_sources = Translation(lambda letter: letter * len(self._units_of(letter)))

    @classmethod
    def covering(cls, direction: Direction, *word_lists: Iterable[str]) -> "Encoding":
        """A later list only adds numbers, so a vocabulary leaves the seeds' units as they were."""
        known: list[str] = []
        for words in word_lists:
            letters = set(units(direction.pronunciation.spoken_all(words)))
            found = {part for each in letters for part in _split(each, direction.pronunciation)}
            known += sorted(found - {" ", "\n", *LETTERS, *known})
        return cls(direction, known)

    def __len__(self) -> int:
        return len(self.units)

    @property
    def reads_english(self) -> bool:
        return self.direction.orthography.language == ENGLISH_LANGUAGE

    def label(self, unit: int) -> str:
        return unit_label(self.units[unit])

    def romanise(self, numbers: str) -> str:
        return numbers.translate(self.romanised)

    def expected_chunks(self) -> list[dict[str, float]]:
        """For the gap and then each unit, how it may be written before any example is seen."""
        alphabet = self.alphabet
        return [alphabet.expected_gaps(), *map(alphabet.expected_chunks, self.romanised[1:])]

    def encode(self, words: Sequence[str]) -> Words:
        """Words as match keys. Units past MAX_UNITS are cut off: see `pieces`."""
        split = self._letters(words).split("\n") if words else []
        numbers = [word.translate(self._to_units) or _ANY_UNIT for word in split]
        sources = [word.translate(self._to_sources) for word in split]
        return self.from_numbers(numbers, sources)

    @staticmethod
    def from_numbers(numbers: list[str], sources: list[str] | None = None) -> Words:
        lengths = np.minimum(np.fromiter(map(len, numbers), np.int32, len(numbers)), MAX_UNITS)
        width = int(lengths.max(initial=1))
        return Words(_code_points(numbers, width), _code_points(sources or numbers, width), lengths)

    def numbers(self, word: str) -> str:
        """The word's units, as one character for each unit's number."""
        return self._letters([word]).translate(self._to_units)

    def unknown(self, words: Sequence[str]) -> dict[str, set[str]]:
        """By word, any letters that training never met and that have no romanisation either."""
        letters = set(self._letters(words)) - {"\n"}
        unknown = {letter for letter in letters if not self._to_units[ord(letter)]}
        found = ((word, unknown & set(self._letters([word]))) for word in words if unknown)
        return {word: some for word, some in found if some}

    def unreadable(self, words: Sequence[str]) -> set[str]:
        """An unknown mark or soft sign may well be silent. Any other letter must not be lost."""
        return {
            word
            for word, letters in self.unknown(words).items()
            if any(c.isalpha() and (script_of(c) == HAN or not anyascii(c)) for c in letters)
        }

    def pieces(self, word: str) -> list[str]:
        """The word, or if no model could take it whole, its halves."""
        if len(word) <= _SURELY_WHOLE or len(self.numbers(word)) <= MAX_UNITS:
            return [word]
        return self.pieces(word[: len(word) // 2]) + self.pieces(word[len(word) // 2 :])

    def _letters(self, words: Iterable[str]) -> str:
        """A line for each word."""
        return units(self.direction.pronunciation.spoken_all(words))

    def _units_of(self, character: str) -> str:
        if character in self._numbers:
            return chr(self._numbers[character])
        said = self.direction.pronunciation.of
        return "".join(
            chr(self._numbers[unit])
            for part in _split(character, self.direction.pronunciation)
            for unit in ([part] if part in self._numbers else "".join(map(said, part)))
        )


def _code_points(texts: list[str], width: int) -> Array:
    return np.array(texts, dtype=f"U{width}").view(np.int32).reshape(len(texts), width)
