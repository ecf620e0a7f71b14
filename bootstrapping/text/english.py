"""English names as the model sees them, and as people write them."""

import re

import regex
from anyascii import anyascii

from bootstrapping.text.cleaning import APOSTROPHES, JOINERS, clean
from bootstrapping.text.words import as_written

_silent = re.compile(f"[{APOSTROPHES}{JOINERS}]")
_latin_letter = regex.compile(r"\p{Latin}")
_not_letters = regex.compile(r"[^\p{L}\p{M}]+")
_after_apostrophe = regex.compile(rf"(?<=(?:\w\w|\b[^\WODL])[{APOSTROPHES}])\w")
_word = re.compile("[a-z]+")


def fold_english(text: str) -> str:
    """Words of a-z joined by one space; empty when the text has no Latin letter."""
    if text.isascii() and text.isalpha():
        return text.lower()
    if not _latin_letter.search(text):
        return ""
    # Symbols go first, or anyascii would spell them out.
    letters = _not_letters.sub(" ", _silent.sub("", clean(text)))
    return " ".join(_word.findall(_silent.sub("", anyascii(letters)).lower()))


def as_name(lower: str) -> str:
    """How "aram" is written as a name. "o'brien" gets two capitals, and "sa'd" one."""
    return lower.title() if lower.isalpha() else _after_apostrophe.sub(_lower, lower.title())


def _lower(letter: regex.Match[str]) -> str:
    return letter[0].lower()


def english_as_written(name: str) -> str:
    """Equal for spellings that differ only in case, accents and apostrophes."""
    return as_written(name, fold_english)
