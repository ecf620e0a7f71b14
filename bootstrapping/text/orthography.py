"""A language's way of writing: when two names are the same, and which letters a name holds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bootstrapping.text.cleaning import clean
from bootstrapping.text.folding import KEYBOARD_VARIANTS, OPTIONAL_MARKS, SEQUENCES, Folding
from bootstrapping.text.scripts import HAN, script_of
from bootstrapping.text.units import syllable_letters
from bootstrapping.text.words import TSHEG

# Raise it whenever a change gives some name another key, so that stored keys are made again.
KEY_RULES = 2
# Yiddish points about half of its names; a Hebrew or Arabic list points a stray few.
_SHARE_WITH_NEEDED_MARKS = 0.3
# Of two ways to type a letter, one this much rarer is a slip of the keyboard.
_SHARE_OF_A_SLIP = 0.2


@dataclass(frozen=True)
class Orthography:
    language: str = ""
    alphabet: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # JSON, in model files and in the database, hands the alphabet back as a list.
        object.__setattr__(self, "alphabet", tuple(self.alphabet))
        if not all(isinstance(text, str) for text in (self.language, *self.alphabet)):
            raise TypeError("A language and its letters are strings.")

    @classmethod
    def infer(cls, names: Iterable[str]) -> "Orthography":
        """Judge from the names alone which marks and letter variants tell names apart."""
        seen = [set(clean(name).lower()) for name in names]
        uses = Counter(character for characters in seen for character in characters)
        letters = {character for character in uses if script_of(character) not in (None, HAN)}
        letters |= uses.keys() & set("".join(OPTIONAL_MARKS))
        for marks in OPTIONAL_MARKS:
            marked = sum(not characters.isdisjoint(marks) for characters in seen)
            if marked < _SHARE_WITH_NEEDED_MARKS * len(seen):
                letters -= set(marks)
        for variants in KEYBOARD_VARIANTS:
            most = max(uses[variant] for variant in variants)
            letters -= {variant for variant in variants if uses[variant] < _SHARE_OF_A_SLIP * most}
        # Accented Greek vowels stay out, or names in capitals would no longer match.
        return cls(alphabet=tuple(sorted(c for c in letters if script_of(c) != "Grek")))

    def key(self, text: str) -> str:
        """The form in which two ways to type one name are equal; words joined by one space."""
        key = self._fold(clean(text))
        for sequence, usual in self._sequences:
            key = key.replace(sequence, usual)
        return " ".join(word for word in key.split() if word.strip("'")).strip(TSHEG + " ")

    def letters(self, text: str) -> list[str]:
        """The name as the letters to cover, in order, each as the alphabet lists it."""
        found = self._letter_pattern.findall(self._spell_out(text))
        return [
            self._listed.get(letter, letter)
            for letter in found
            if letter in self._listed or unicodedata.category(letter)[0] in "LM"
        ]

    def _fold(self, text: str) -> str:
        folded = text.translate(self._folding)
        if folded == text:
            return text
        # Dropping a joiner or a mark can bring together two characters that compose.
        composed = unicodedata.normalize("NFC", folded)
        return folded if composed == folded else self._fold(composed)

    def _spell_out(self, text: str) -> str:
        # Han stays as written: nobody should be asked for 马 who writes 馬.
        folded = (c if script_of(c) == HAN else self._folding[ord(c)] for c in clean(text))
        return "".join(map(syllable_letters, unicodedata.normalize("NFC", "".join(folded))))

    @cached_property
    def _folding(self) -> Folding:
        return Folding(self.language, self.alphabet)

    @cached_property
    def _sequences(self) -> list[tuple[str, str]]:
        return [pair for pair in SEQUENCES.items() if not set(pair) <= set(self.alphabet)]

    @cached_property
    def _listed(self) -> dict[str, str]:
        """The alphabet's entries by their spelt-out form. Syllables give way to their parts."""
        listed: dict[str, str] = {}
        for entry in self.alphabet:
            spelt = self._spell_out(entry).strip()
            if spelt and all(syllable_letters(character) == character for character in entry):
                listed.setdefault(spelt, entry)
        return listed

    @cached_property
    def _letter_pattern(self) -> re.Pattern[str]:
        longest_first = sorted((s for s in self._listed if len(s) > 1), key=len, reverse=True)
        return re.compile("|".join([*map(re.escape, longest_first), r"\S"]))
