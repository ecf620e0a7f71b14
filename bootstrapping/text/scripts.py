"""Which script a text is written in. Scripts are named by their ISO 15924 codes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

import regex

from bootstrapping.text.words import split_words

LATIN = "Latn"
HAN = "Hani"
WITH_HAN = (HAN, "Jpan", "Kore")
# These scripts write a syllable with one sign, and have too many signs to learn one by one.
SYLLABIC = {HAN, "Kana", "Hira", "Yiii", "Cher", "Cans", "Vaii"}

# Tried first, so that the usual scripts never wait for gflanguages to load.
_USUAL = (
    "Latn Cyrl Arab Hani Deva Hebr Armn Grek Hang Ethi Guru Taml Beng Thai Kana Hira Geor Gujr "
    "Telu Knda Mlym Orya Sinh Mymr Khmr Laoo Tibt Thaa"
)
# Codes that stand for a mix of Unicode's scripts, or for a style of one.
_PARTS = {
    "Jpan": ("Hira", "Kana", HAN),
    "Kore": ("Hang", HAN),
    "Hans": (HAN,),
    "Hant": (HAN,),
    "Aran": ("Arab",),
}
_WRITTEN_AS = {"Hira": "Jpan", "Kana": "Jpan", "Hang": "Kore"}
_RIGHT_TO_LEFT = "Adlm Arab Aran Gara Hebr Mand Mend Nkoo Rohg Samr Syrc Thaa Yezi"
_UNSPACED = "Bali Hani Hans Hant Hira Java Jpan Kana Khmr Lana Laoo Mymr Thai Tibt Yiii"

_letter_of_a_script = regex.compile(
    r"[[\p{L}\p{M}]--[\p{Script=Common}\p{Script=Inherited}]]", regex.VERSION1
)


@cache
def _script_names() -> dict[str, str]:
    import gflanguages

    names = {code: script.name for code, script in gflanguages.LoadScripts().items()}
    return names | {HAN: "Han"}


def parts_of(script: str) -> tuple[str, ...]:
    """The scripts of Unicode that the code stands for."""
    return _PARTS.get(script, (script,))


@cache
def _letters_of(script: str) -> regex.Pattern[str]:
    properties = "".join(rf"\p{{Script={part}}}" for part in parts_of(script))
    try:
        return regex.compile(f"[{properties}]+")
    except regex.error:  # ISO 15924 also names scripts that Unicode has not encoded
        return regex.compile("(?!)")


def _known_scripts() -> Iterator[str]:
    yield from _USUAL.split()
    yield from _script_names()


@cache
def script_of(character: str) -> str | None:
    """None for digits, punctuation and the marks that scripts share."""
    if not _letter_of_a_script.match(character):
        return None
    return next((code for code in _known_scripts() if _letters_of(code).match(character)), None)


def main_script(texts: Iterable[str]) -> str | None:
    """The script of most letters, or None without any."""
    letters: Counter[str] = Counter()
    for character, count in Counter("".join(texts)).items():
        if script := script_of(character):
            letters[_WRITTEN_AS.get(script, script)] += count
    for mix in ("Jpan", "Kore"):
        # A stray kana in a Chinese list does not make it Japanese.
        if letters[mix] * 10 > letters[HAN]:
            letters[mix] += letters.pop(HAN, 0)
    return letters.most_common(1)[0][0] if letters else None


def in_script(text: str, script: str) -> bool:
    """Whether the text has letters, and at least half of them belong to the script."""
    own_letters = _letters_of(script)
    if own_letters.fullmatch(text):
        return script_of(text[0]) is not None
    letters = "".join(filter(script_of, text))
    return bool(letters) and 2 * len(own_letters.sub("", letters)) <= len(letters)


def mixed_script_letters(text: str) -> list[str]:
    """Letters from another script than the rest of their word, such as the Latin h of Зhанна."""
    strays: list[str] = []
    for word in split_words(text):
        if script := main_script([word]):
            strays += filter(script_of, _letters_of(script).sub("", word))
    return list(dict.fromkeys(strays))


def script_name(code: str) -> str:
    return _script_names().get(code, code)


def direction(script: str | None) -> Literal["ltr", "rtl"]:
    return "rtl" if script in _RIGHT_TO_LEFT.split() else "ltr"


def is_unspaced(script: str | None) -> bool:
    """Whether running text in this script leaves no spaces between words."""
    return script in _UNSPACED.split()
