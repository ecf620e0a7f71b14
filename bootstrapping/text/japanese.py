"""How Japanese words are read, by Sudachi's dictionary. A kanji's reading depends on its word."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from typing import Any

from bootstrapping.text.scripts import HAN, script_of

_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_kana = re.compile("[ァ-ヺー]+")
_kana_repeat = re.compile("([ぁ-ヺ])([ゝヽ]|([ゞヾ]))")
_VOICING = "\u3099"
_KANJI_REPEAT = "々"

# A stretch of a word, and its reading in katakana.
Reading = tuple[str, str]

_lock = threading.Lock()  # a tokenizer serves one thread at a time


@cache
def _sudachi() -> tuple[Any, Any]:
    from sudachipy import Dictionary, SplitMode

    dictionary = Dictionary(dict="small")
    return dictionary, dictionary.tokenizer(SplitMode.A)


@lru_cache(1 << 14)
def kana_readings(text: str) -> tuple[str, ...]:
    """Every reading that the dictionary lists for a word or character."""
    with _lock:
        found = [entry.reading_form() for entry in _sudachi()[0].lookup(text)]
    return tuple(dict.fromkeys(filter(_kana.fullmatch, found)))


@lru_cache(1 << 16)
def read_word(word: str) -> tuple[Reading, ...]:
    """The word's morphemes. A character that the dictionary lacks is read as itself."""
    if HAN not in map(script_of, word):
        return ((word, _without_repeats(word)),)
    with _lock:
        morphemes = [(each.surface(), each.reading_form()) for each in _sudachi()[1].tokenize(word)]
    readings: list[Reading] = []
    for text, reading in morphemes:
        if _kana.fullmatch(reading):
            readings.append((text, reading))
            continue
        for character in text:
            repeated = readings[-1][1] if readings and character == _KANJI_REPEAT else ""
            readings.append((character, repeated or (*kana_readings(character), character)[0]))
    return tuple(readings)


def by_character(text: str, reading: str) -> list[Reading]:
    """A morpheme's reading shared out among its characters, as far as their own readings fit."""
    if text[1:]:
        for own in _own_readings(text[0]):
            if reading.startswith(own) and reading != own:
                return [(text[0], own), *by_character(text[1:], reading.removeprefix(own))]
        for own in _own_readings(text[-1]):
            if reading.endswith(own) and reading != own:
                return [*by_character(text[:-1], reading.removesuffix(own)), (text[-1], own)]
    return [(text, reading)]


def _own_readings(character: str) -> list[str]:
    if script_of(character) != HAN:
        return [character.translate(_KATAKANA)]
    return sorted(kana_readings(character), key=len, reverse=True)


def _without_repeats(word: str) -> str:
    """みすゞ is ミスズ."""

    def repeated(found: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFD", found[1])[0]
        return found[1] + unicodedata.normalize("NFC", plain + (_VOICING if found[3] else ""))

    return _kana_repeat.sub(repeated, word).translate(_KATAKANA)
