"""Doubts about an answer, to raise before it is saved. The informant can overrule each."""

from dataclasses import dataclass
from typing import Literal

from bootstrapping.text.likeness import is_another_name, romanised
from bootstrapping.text.scripts import (
    HAN,
    LATIN,
    in_script,
    main_script,
    mixed_script_letters,
    script_name,
    script_of,
)

Code = Literal[
    "wrong_script",
    "mixed_script",
    "swapped",
    "not_english",
    "translation",
    "typo",
    "duplicate",
    "several_spellings",
    "digits_or_signs",
    "one_letter",
    "loose_jamo",
]


@dataclass(frozen=True)
class Concern:
    code: Code
    detail: str  # a sentence for the informant
    letters: str = ""  # to point out, since they are easy to miss


def concerns(native: str, english: str, script: str) -> list[Concern]:
    """An empty side raises no concern, so one name can be checked alone."""
    native_fits = not native.strip() or in_script(native, script)
    english_fits = not english.strip() or in_script(english, LATIN)
    if not native_fits and in_script(native, LATIN) and in_script(english, script):
        return [Concern("swapped", "The two names seem to be in each other's boxes.")]
    found = []
    if not native_fits:
        found.append(Concern("wrong_script", _wrong_script(native, script)))
    if not english_fits:
        found.append(Concern("not_english", f"{english} is not written in English letters."))
    for text, fits in ((native, native_fits), (english, english_fits)):
        if fits and (strays := mixed_script_letters(text)):
            found.append(Concern("mixed_script", _mixed_script(text, strays), " ".join(strays)))
    if not found and _seems_translated(native, english):
        detail = f"{english} does not sound like {native}. Is it a translation?"
        found.append(Concern("translation", detail))
    return found


def _wrong_script(native: str, script: str) -> str:
    if typed := main_script([native]):
        return f"{native} is in {script_name(typed)} letters, not {script_name(script)}."
    return f"{native} has no {script_name(script)} letters."


def _mixed_script(text: str, strays: list[str]) -> str:
    named = (f"{script_name(script_of(letter) or '')} {letter}" for letter in strays)
    return f"{text} mixes alphabets: it has a {', a '.join(named)}."


def _seems_translated(native: str, english: str) -> bool:
    # How a Han character sounds depends on the language, and the romaniser knows only Mandarin.
    if any(script_of(character) == HAN for character in native):
        return False
    return is_another_name(romanised(native), english)
