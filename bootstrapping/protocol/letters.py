"""The protocol's first task: for each letter, a name that starts with it and one that has it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bootstrapping.text.folding import simplified
from bootstrapping.text.languages import language
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import HAN, script_of
from bootstrapping.text.units import unit_label
from bootstrapping.text.words import split_words

# As many letters as an informant can cover in the first hour.
LETTERS_FROM_VOCABULARY = 80
# A letter that fewer of the words have is taken for a slip.
_SHARE_OF_A_NEEDED_LETTER = 1 / 1000
_WORDS_READ = 20_000
# Nobody can think of a name for a slot that fewer of the names fill. It takes many names to tell.
_SHARE_OF_A_SLOT, _NAMES_TO_TELL, _NAMES_READ = 1 / 400, 200, 5000

# Marks never start a word either; Unicode knows which those are.
_NEVER_INITIAL = frozenset(
    "ךםןףץ"  # Hebrew final forms
    "ьъςւ"
    "ةىؤئءںھےۃ"
    "ൺൻർൽൾൿৎ"  # consonants that close a syllable
    "ะาำະາຳ"  # Thai and Lao vowels that follow their consonant
    "ァィゥェォッャュョー"
    "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"  # a syllable starts with ㅇ at least
    "ㄳㄵㄶㄺㄻㄼㄽㄾㄿㅀㅄ"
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
    """The alphabet's letters, rows or jamo, and those that the vocabulary needs besides.

    For Han, or with no alphabet, the vocabulary's commonest.
    """
    listed = [letter for entry in orthography.alphabet for letter in orthography.letters(entry)]
    if all(script_of(letter[0]) == HAN for letter in listed):
        listed = _commonest_letters(orthography, vocabulary) or listed
    else:
        listed += _unlisted_letters(orthography, [word for word, _ in vocabulary])
    return list(dict.fromkeys(listed))


def slots(orthography: Orthography, letters: Iterable[str]) -> list[Slot]:
    found = []
    for letter in letters:
        if _can_start_a_word(orthography, letter):
            found.append(Slot(letter, "initial"))
        found.append(Slot(letter, "inside"))
    return found


def slots_to_ask(
    orthography: Orthography, letters: Sequence[str], own: Sequence[str], foreign: Sequence[str]
) -> list[Slot]:
    """The easiest first: initials before the rest, and the commonest in these names first.

    Slots that the names hardly fill are left out. A letter keeps one if any name has it, or if
    the lead added it. Foreign names alone cannot tell, since they lack the language's own sounds.
    """
    names = [*own[:: 1 + len(own) // _NAMES_READ], *foreign]
    uses = Counter(slot for name in names for slot in filled_slots(orthography, name))
    least = _SHARE_OF_A_SLOT * len(names) if len(own) >= _NAMES_TO_TELL else 0
    known = language(orthography.language)
    added = set(orthography.alphabet).difference(known.alphabet) if known else set()
    asked: list[Slot] = []
    for letter in letters:
        both = slots(orthography, [letter])
        likelier = max(both, key=uses.__getitem__)
        common = [slot for slot in both if uses[slot] >= least]
        asked += common or ([likelier] if uses[likelier] or letter in added else [])
    return sorted(asked, key=lambda slot: (not uses[slot], slot.position != "initial", -uses[slot]))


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
    return letter[0] not in _NEVER_INITIAL and not unicodedata.category(letter[0]).startswith("M")


def _unlisted_letters(orthography: Orthography, words: list[str]) -> list[str]:
    if not words:
        return []
    # A letter of the language's own is missing from the alphabet because the lead took it out.
    known = language(orthography.language)
    own = [letter for letter in known.alphabet if letter not in known.loans] if known else []
    whole = Orthography(orthography.language, (*orthography.alphabet, *own))
    listed = {letter for entry in whole.alphabet for letter in whole.letters(entry)}
    scripts = {script_of(entry[0]) for entry in orthography.alphabet} - {HAN, None}
    sample = words[:: 1 + len(words) // _WORDS_READ]
    uses = Counter(letter for word in sample for letter in set(whole.letters(word)) - listed)
    least = _SHARE_OF_A_NEEDED_LETTER * len(sample)
    needed = (letter for letter, count in uses.most_common() if count >= least)
    found = [letter for letter in needed if script_of(letter[0]) in scripts]
    return sorted(found[:LETTERS_FROM_VOCABULARY])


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
