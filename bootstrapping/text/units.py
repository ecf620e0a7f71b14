"""The model's view of a word: one code point a unit, with sparse syllables taken apart."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

DOTTED_CIRCLE = "\u25cc"

# Ethiopic syllables lie in rows of eight: the row is the consonant, the remainder the vowel.
ETHIOPIC = range(0x1200, 0x1358)
HANGUL = range(ord("가"), ord("힣") + 1)
_BARE_CONSONANT = 5
# Unicode has no code points for these vowels, so private ones stand in. No match key holds any.
_FIRST_VOWEL = 0xE000
_VOWEL_LABELS = ("ä", "u", "i", "a", "e", "ə", "o", "wa")
_VOWEL_SPELLINGS = ("e", "u", "i", "a", "e", "", "o", "wa")

_SPLIT = {code: chr(code - code % 8) + chr(_FIRST_VOWEL + code % 8) for code in ETHIOPIC}
_SPLIT |= {code: chr(code + 0x60) for code in range(ord("ぁ"), ord("ゖ") + 1)}  # to katakana

# A nukta makes another consonant, but Unicode's normal forms keep it apart from its letter.
_NUKTA_LETTERS = {
    unicodedata.normalize("NFD", letter): letter
    for letter in "\u0958\u0959\u095a\u095b\u095c\u095d\u095e\u095f\u09dc\u09dd\u09df"
    "\u0a33\u0a36\u0a59\u0a5a\u0a5b\u0a5e\u0b5c\u0b5d"
}

_needs_work = re.compile("[\u1200-\u1357ぁ-ゖ가-힣\u093c\u09bc\u0a3c\u0b3c]")
_hangul = re.compile("[가-힣]+")
_nukta_letter = re.compile("|".join(_NUKTA_LETTERS))


def units(key_word: str) -> str:
    if not _needs_work.search(key_word):
        return key_word
    word = _hangul.sub(lambda syllables: unicodedata.normalize("NFD", syllables[0]), key_word)
    return with_nukta_letters(word).translate(_SPLIT)


def with_nukta_letters(text: str) -> str:
    return _nukta_letter.sub(lambda letter: _NUKTA_LETTERS[letter[0]], text)


@cache
def romanise(unit: str) -> str:
    """A guess at a unit's spelling in a-z. Only a weak prior: what people answer outweighs it."""
    if (vowel := _ethiopic_vowel(unit)) is not None:
        return _VOWEL_SPELLINGS[vowel]
    if is_ethiopic(unit):
        consonant = anyascii(chr(ord(_row(unit)) + _BARE_CONSONANT))
        return re.sub("[^a-z]|[aeiou]", "", consonant.lower())
    return re.sub("[^a-z]", "", anyascii(unit).lower())


def unit_label(unit: str) -> str:
    """A unit or letter as it can be shown on its own."""
    if (vowel := _ethiopic_vowel(unit)) is not None:
        return f"-{_VOWEL_LABELS[vowel]}"
    if unit and unicodedata.category(unit[0]).startswith("M"):
        return DOTTED_CIRCLE + unit
    return unicodedata.normalize("NFC", "".join(map(_standalone_jamo, unit)))


def syllable_letters(character: str) -> str:
    """What a character counts as for coverage: its row, its jamo, its katakana, or itself."""
    if is_ethiopic(character):
        return _row(character)
    return "".join(map(_standalone_jamo, units(character)))


def is_ethiopic(unit: str) -> bool:
    return len(unit) == 1 and ord(unit) in ETHIOPIC


def _row(syllable: str) -> str:
    return _SPLIT[ord(syllable)][0]


def _ethiopic_vowel(unit: str) -> int | None:
    order = ord(unit) - _FIRST_VOWEL if len(unit) == 1 else -1
    return order if 0 <= order < len(_VOWEL_LABELS) else None


@cache
def _standalone_jamo(character: str) -> str:
    """The jamo as a Korean keyboard shows it, the same at the start and the end of a syllable."""
    name = re.fullmatch(r"HANGUL \w+SEONG (.+)", unicodedata.name(character, ""))
    try:
        return unicodedata.lookup(f"HANGUL LETTER {name[1]}") if name else character
    except KeyError:  # archaic jamo
        return character
