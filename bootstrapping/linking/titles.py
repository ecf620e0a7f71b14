"""The words of an English title."""

import re
import zlib

from bootstrapping.dictionary.word_list import MAX_ENTRY_LETTERS
from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import fold_english
from bootstrapping.text.numerals import in_digits, is_roman

MOST_WORDS = 12  # of a title or a mention
# What English lists put around a person's name.
_HONORIFICS = """
    mr mrs ms miss mx dr doctor doktor prof professor profesor sir dame lady lord hon rev fr jr sr
    esq phd md gen general col colonel maj major capt captain lt sgt eng adv sheikh shaikh haji
    hajji imam mullah maulavi rabbi sri shri smt
"""
HONORIFICS = frozenset(_HONORIFICS.split())

_qualifier = re.compile(r"\s*\([^()]*\)$")  # as in "Chicago (band)"
_number = re.compile(r"(\d+)")
_plain, _letters = re.compile(r"[A-Za-z ,.()-]*"), re.compile("[a-z]+")
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = ["x" * tens + ones for tens in range(4) for ones in _ONES]


def words_in(text: str) -> list[str]:
    """Folded words and numbers. Leading zeros say nothing about a number."""
    if text.isascii() and text.isalpha():  # most are, and a long list has many
        return [text[:MAX_ENTRY_LETTERS].lower()]
    if _plain.fullmatch(text):
        return [word[:MAX_ENTRY_LETTERS] for word in _letters.findall(text.lower())]
    words = []
    for place, piece in enumerate(_number.split(text)):
        words += [in_digits(piece).lstrip("0") or "0"] if place % 2 else fold_english(piece).split()
    return [word[:MAX_ENTRY_LETTERS] for word in words]


def without_qualifier(title: str) -> str:
    return _qualifier.sub("", title) or title if title.endswith(")") else title


def exact_key(title: str) -> str:
    """Equal for titles that differ only in case and a qualifier."""
    bare = without_qualifier(title).replace("_", " ")
    return (" ".join(bare.split()) if _plain.fullmatch(bare) else clean(bare)).casefold()


def exact_hash(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace"))


def is_number(word: str) -> bool:
    """A single letter may as well be an initial."""
    return word.isdecimal() or (len(word) > 1 and is_roman(word.upper(), among_capitals=True))


def other_numerals(word: str) -> list[str]:
    """Henry 8 is Henry VIII, and back."""
    if word.isdecimal():
        return _ROMAN[int(word) : int(word) + 1] if int(word) else []
    return [str(_ROMAN.index(word))] if word in _ROMAN else []
