"""Which characters count as the same letter. A project's alphabet overrides every rule here."""

import unicodedata
from collections.abc import Callable, Collection
from functools import cache, lru_cache

from bootstrapping.text.cleaning import APOSTROPHES, GERSHAYIM, JOINERS
from bootstrapping.text.english import fold_english
from bootstrapping.text.scripts import HAN, LATIN, script_of
from bootstrapping.text.words import is_word_character

ENGLISH_LANGUAGE = "en"


def _span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


# Marks that writers may leave out, each with the languages that cannot do without them.
OPTIONAL_MARKS = {
    _span(0x0591, 0x05BD) + "\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7": {"yi", "ydd"},  # Hebrew
    _span(0x064B, 0x0652) + "\u0670": {"ks", "ff", "ha", "wo"},  # Arabic
    _span(0x0730, 0x074A): {"aii", "cld", "syr", "tru"},  # Syriac
    "\u0300\u0301": set(),  # stress, as dictionaries print it
}

# One letter, as different keyboards type it.
KEYBOARD_VARIANTS = ("\u064a\u06cc", "\u0643\u06a9", "\u0647\u06c1", "\u0629\u06c3")

# Letters of their own in Arabic, and a way to type another one in Persian and Urdu.
_STAND_INS = {"\u0649": "\u06cc"}

_LIGATURES = {"և": "եւ", "װ": "וו", "ױ": "וי", "ײ": "יי"}

# Spellings of one sound that take several letters. The capitals of և are ԵՎ.
SEQUENCES = {"եւ": "եվ"}

# Capitals drop the accents of Greek, so a name is the same without them.
_GREEK_ACCENTS = dict.fromkeys(map(ord, "\u0300\u0301\u0313\u0342"))
_WIDE_AND_NARROW = range(0xFF01, 0xFFEF)


class Translation(dict[int, str]):
    """A table for str.translate that works out each character when it is first met."""

    def __init__(self, translate: Callable[[str], str]) -> None:
        self._translate = translate

    def __missing__(self, code: int) -> str:
        self[code] = self._translate(chr(code))
        return self[code]


class Folding(Translation):
    def __init__(self, language: str, alphabet: Collection[str]) -> None:
        super().__init__(self._fold_any_width)
        self._language = language.replace("_", "-").partition("-")[0].lower()
        self._alphabet = frozenset(letter.lower() for letter in alphabet)

    def _fold_any_width(self, characters: str) -> str:
        if ord(characters) in _WIDE_AND_NARROW:
            characters = unicodedata.normalize("NFKC", characters)
        return unicodedata.normalize("NFC", "".join(map(self._fold, characters)))

    def _fold(self, character: str) -> str:
        if self._language == ENGLISH_LANGUAGE and (
            character in APOSTROPHES or script_of(character) == LATIN
        ):
            return fold_english(character)
        if character in APOSTROPHES:
            return "'"
        if character in JOINERS + GERSHAYIM or self._is_optional(character):
            return ""
        if character.isdecimal():
            return str(unicodedata.decimal(character))
        if unicodedata.category(character)[0] == "N":
            return unicodedata.normalize("NFKC", character).lower().replace("⁄", " ")
        if not is_word_character(character):
            return " "
        letter = character.lower()
        usual = self._usual_form(letter)
        if usual != letter and {letter, usual} <= self._alphabet:
            return letter
        return usual.casefold()

    def _is_optional(self, character: str) -> bool:
        return any(
            character in marks and self._language not in languages
            for marks, languages in OPTIONAL_MARKS.items()
        ) and not any(character in letter for letter in self._alphabet)

    def _usual_form(self, letter: str) -> str:
        for variants in KEYBOARD_VARIANTS:
            if letter in variants:
                listed = (variant for variant in variants if variant in self._alphabet)
                return next(listed, variants[0])
        if _STAND_INS.get(letter) in self._alphabet:
            return self._usual_form(_STAND_INS[letter]) if letter not in self._alphabet else letter
        script = script_of(letter[0])
        if script == "Grek":
            bare = unicodedata.normalize("NFD", letter).translate(_GREEK_ACCENTS)
            return unicodedata.normalize("NFC", bare)
        if script == HAN and self._language != "ja":
            return simplified(letter)
        return _LIGATURES.get(letter, letter)


@lru_cache(1 << 16)
def simplified(character: str) -> str:
    # Twice, since a few simplified characters are also traditional ones with a simpler form.
    convert = han_converter("t2s")
    return convert(convert(character))


@cache
def han_converter(conversion: str) -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(conversion).convert
    return convert
