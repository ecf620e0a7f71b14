"""Typed text that does not have the form of one name, in English or in any script."""

import regex

from bootstrapping.protocol.warnings import Concern
from bootstrapping.text.cleaning import APOSTROPHES
from bootstrapping.text.scripts import SYLLABIC, script_of
from bootstrapping.text.units import units

# The comma of "King, Jr." is part of the name.
_between_spellings = regex.compile(r"[,،、，፣](?! ?(?:[JS]r|[IVX]+)\b)|[/\\|;؛；／()（）]| or ")
# Katakana joins the parts of a name with ＝.
_sign = regex.compile(
    rf'[[\p{{Nd}}\p{{No}}\p{{S}}!"#%&*:?@_{{}}\[\]؟？！]--[{APOSTROPHES}|＝]]', regex.VERSION1
)
_loose_jamo = regex.compile("[\u1100-\u11ff\u3131-\u318e]")
_letter = regex.compile(r"[\p{L}\p{M}]")


def spellings_in(text: str) -> list[str]:
    """Of "Esperian, Esperiane", both."""
    return [part.strip() for part in _between_spellings.split(text) if _letter.search(part)]


def misshapen(text: str) -> list[Concern]:
    """Of clean text."""
    found = []
    is_several = len(spellings_in(text)) > 1
    if is_several:
        found.append(Concern("several_spellings", f"{text} looks like several spellings."))
    signs = _sign.findall(text) + ([] if is_several else _between_spellings.findall(text))
    if signs:
        found.append(Concern("digits_or_signs", f"{text} holds more than letters.", _list(signs)))
    if jamo := _loose_jamo.findall(text):
        found.append(Concern("loose_jamo", f"{text} has an unfinished syllable.", _list(jamo)))
    elif _is_one_letter(text):
        found.append(Concern("one_letter", f"{text} is a single letter."))
    return found


def _is_one_letter(text: str) -> bool:
    """A whole syllable, such as 김 or 王, is often a name."""
    letters = "".join(_letter.findall(text))
    return len(units(letters)) == 1 and script_of(letters[0]) not in SYLLABIC


def _list(characters: list[str]) -> str:
    return " ".join(dict.fromkeys(characters))
