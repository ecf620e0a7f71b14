"""The protocol's first task: for each letter, a name that starts with it and one that has it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bootstrapping.text.folding import simplified
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import HAN, script_of
from bootstrapping.text.units import unit_label
from bootstrapping.text.words import split_words

# As many letters as an informant can cover in the first hour.
LETTERS_FROM_VOCABULARY = 80

# Marks never start a word either; Unicode knows which those are.
_NEVER_INITIAL = frozenset(
    "ךםןףץ"  # Hebrew final forms
    "ьъςւ"
    "ةىؤئءںھےۃ"
    "ൺൻർൽൾൿৎ"  # consonants that close a syllable
    "ะาำະາຳ"  # Thai and Lao vowels that follow their consonant
    "ァィゥェォッャュョー"
    "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"  # a syllable starts with ㅇ at least
)
# Bulgarian, Uyghur and Sorani do start words with these.
_INITIAL_IN = {"bg": "ъ", "ug": "ئھ", "ckb": "ئھ"}


@dataclass(frozen=True)
class Slot:
    letter: str
    position: Literal["initial", "inside"]


def letters_to_cover(
    orthography: Orthography, vocabulary: Iterable[tuple[str, int]] = ()
) -> list[str]:
    """The alphabet's letters, rows or jamo. For Han, or with no alphabet, the vocabulary's."""
    listed = [letter for entry in orthography.alphabet for letter in orthography.letters(entry)]
    if all(script_of(letter[0]) == HAN for letter in listed):
        listed = _commonest_letters(orthography, vocabulary) or listed
    return list(dict.fromkeys(listed))


def slots(orthography: Orthography, letters: Iterable[str]) -> list[Slot]:
    found = []
    for letter in letters:
        if _can_start_a_word(orthography, letter):
            found.append(Slot(letter, "initial"))
        found.append(Slot(letter, "inside"))
    return found


def filled_slots(orthography: Orthography, name: str) -> set[Slot]:
    """Every word of a name has its own initial."""
    filled = set()
    for word in split_words(name):
        for index, letter in enumerate(orthography.letters(word)):
            forms = {letter, simplified(letter)} if script_of(letter[0]) == HAN else {letter}
            filled |= {Slot(form, "inside" if index else "initial") for form in forms}
    return filled


def letter_label(letter: str) -> str:
    return unit_label(letter)


def _can_start_a_word(orthography: Orthography, letter: str) -> bool:
    if letter in _INITIAL_IN.get(orthography.language, ""):
        return True
    return letter not in _NEVER_INITIAL and not unicodedata.category(letter[0]).startswith("M")


def _commonest_letters(
    orthography: Orthography, vocabulary: Iterable[tuple[str, int]]
) -> list[str]:
    # Each distinct word counts once: weighted by use, grammar words would crowd out those of names.
    characters = Counter("".join(word for word, _ in vocabulary))
    letters: Counter[str] = Counter()
    for character, count in characters.items():
        letters.update(dict.fromkeys(orthography.letters(character), count))
    # One question serves for both 馬 and 马: the form that the vocabulary prefers.
    distinct: dict[str, str] = {}
    for letter, _ in letters.most_common():
        distinct.setdefault(orthography.key(letter), letter)
    return list(distinct.values())[:LETTERS_FROM_VOCABULARY]
