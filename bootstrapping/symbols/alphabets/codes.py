"""Give each character of a script a code of a few signs, so that any script fits 63 symbols.

A symbol is a sound: a letter, or the onset, vowel or coda of a syllable. Characters that come to
the same sounds, as Chinese homophones do, are told apart by a mark after all but the commonest.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bootstrapping.symbols.batches import SIGNS
from bootstrapping.symbols.graphemes import kinship
from bootstrapping.text.readings import Pronunciation
from bootstrapping.text.units import ETHIOPIC, HANGUL, is_ethiopic, romanise, unit_label, units

_FEWEST_MARKS = 4
_SILENT_PARTS = "\u110b\ue005"  # Hangul's empty onset, and Ethiopic's sixth order


class Sound(NamedTuple):
    role: str  # a letter, onset or vowel can begin a character; an ending or a mark cannot
    label: str
    romanised: str


def make_codes(
    counts: Counter[str], pronunciation: Pronunciation
) -> tuple[list[Sound], dict[str, str]]:
    """From how often each character occurs: each sign's sound, and each character's signs."""
    parts = {character: _sounds_of(character, pronunciation) for character in sorted(counts)}
    uses = Counter[Sound]()
    for character, some in parts.items():
        uses.update(dict.fromkeys(some, counts[character]))
    commonest_of_role = {sound.role: sound for sound, _ in reversed(uses.most_common())}
    ranked = dict.fromkeys([*commonest_of_role.values(), *dict(uses.most_common())])
    sounds = sorted(list(ranked)[: len(SIGNS) - _FEWEST_MARKS])
    signs = dict(zip(sounds, SIGNS, strict=False))
    for character in _unseen_syllables(counts):
        if signs.keys() >= set(some := _sounds_of(character, pronunciation)):
            parts[character] = some
    for rare in uses.keys() - signs.keys():
        peers = [sound for sound in sounds if sound.role == rare.role]
        signs[rare] = signs[max(peers, key=lambda peer: kinship(peer.romanised, rare.romanised))]

    alike = defaultdict[str, list[str]](list)
    commonest_first = sorted(parts, key=lambda character: -counts[character])
    for character in commonest_first:
        alike["".join(map(signs.__getitem__, parts[character]))].append(character)
    marks = SIGNS[len(sounds) :][: max(map(len, alike.values())) - 1]
    codes = {
        character: code + _numeral(place, marks)
        for code, characters in alike.items()
        for place, character in enumerate(characters)
    }
    codes = {character: codes[character] for character in commonest_first}
    return sounds + [Sound("mark", f"#{n + 2}", "") for n in range(len(marks))], codes


def _sounds_of(character: str, pronunciation: Pronunciation) -> list[Sound]:
    if ord(character) in HANGUL or is_ethiopic(character):
        roles = ("letter", "ending") if is_ethiopic(character) else ("onset", "vowel", "ending")
        return [
            Sound(role, unit_label(unit), romanise(unit))
            for role, unit in zip(roles, units(character), strict=False)
            if unit not in _SILENT_PARTS
        ]
    if syllable := pronunciation.syllable(character):
        named = zip(("onset", "vowel", "ending"), syllable, strict=True)
        return [
            Sound(role, part, part.replace("v", "u") if role == "vowel" else part)
            for role, part in named
            if part
        ]
    return [Sound("letter", unit_label(character), pronunciation.of(character))]


def _unseen_syllables(counts: Counter[str]) -> Iterable[str]:
    """Hangul and Ethiopic build syllables from parts, so names hold some that no example has."""
    for block in (HANGUL, ETHIOPIC):
        if any(ord(character) in block for character in counts):
            yield from (c for c in map(chr, block) if unicodedata.category(c) == "Lo")


def _numeral(number: int, digits: str) -> str:
    """Nothing for 0, then each digit, then each two digits, and so on."""
    if not number:
        return ""
    rest, last = divmod(number - 1, len(digits))
    return _numeral(rest, digits) + digits[last]
