"""How Han characters are said: every reading of each, as a sound and then its tone ("le4")."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from rapidfuzz.distance import Indel

from bootstrapping.text.folding import han_converter, simplified
from bootstrapping.text.scripts import HAN, script_of
from bootstrapping.text.units import romanise

Dialect = Literal["mandarin", "cantonese"]

_CANTONESE = re.compile(r"yue\b|zh\b.*\b(hk|mo|yue)\b")
_PAIRS_TO_JUDGE = 2000
_USUAL_READINGS_LEAD = 0.25  # in likeness, where one letter of a name makes about 0.1


def dialect_of(language: str) -> Dialect:
    return "cantonese" if _CANTONESE.match(language.lower().replace("_", "-")) else "mandarin"


@cache
def readings(character: str, dialect: Dialect) -> tuple[str, ...]:
    """The usual one first; none for a character that is not Han."""
    if script_of(character) != HAN:
        return ()
    if dialect == "cantonese":
        import ToJyutping

        return tuple(ToJyutping.get_jyutping_candidates(character)[0][1])
    from pypinyin import Style, pinyin

    found = pinyin(character, Style.TONE3, True, "ignore", neutral_tone_with_five=True)
    return tuple(found[0]) if found else ()


def sound(reading: str) -> str:
    return reading.replace("ê", "e").rstrip("123456")


@cache
def nearest_reading(character: str, dialect: Dialect, letters: str) -> str:
    """A character keeps all of its readings, and has in a name the one nearest to its letters."""
    return max(
        readings(character, dialect) or (character,),
        key=lambda reading: Indel.normalized_similarity(sound(reading), letters),
    )


def sound_alike(one: str, other: str, dialect: Dialect) -> bool:
    """Whether two spellings can be said the same, tones included."""
    return len(one) == len(other) and all(
        a == b or not set(readings(a, dialect)).isdisjoint(readings(b, dialect))
        for a, b in zip(one, other, strict=True)
    )


def is_traditional(names: Sequence[str]) -> bool:
    """Whether more of the names are in traditional characters than in simplified ones."""
    to_simplified, to_traditional = han_converter("t2s"), han_converter("s2t")
    return sum(1 if to_simplified(n) != n else -(to_traditional(n) != n) for n in names) > 0


@cache
def _usual_sound(character: str, dialect: Dialect) -> str:
    return next(map(sound, readings(character, dialect)), "") or romanise(character)


@dataclass(frozen=True)
class Pronunciation:
    """One sound for each character: the one that it has in names."""

    dialect: Dialect = "mandarin"
    sounds: Mapping[str, str] = field(default_factory=dict)  # where the usual reading is not it

    @classmethod
    def fit(cls, pairs: Sequence[tuple[str, str]], language: str) -> "Pronunciation":
        """From (Chinese, romanised other side). Without a language, the pairs tell the dialect."""
        pairs = sorted(pairs)[:: len(pairs) // _PAIRS_TO_JUDGE + 1]
        usual = cls(dialect_of(language))
        if not language and is_traditional([name for name, _ in pairs]):
            usual = max(usual, cls("cantonese"), key=lambda each: each._likeness(pairs))
        holders = defaultdict[str, list[tuple[str, str]]](list)
        for pair in pairs:
            for character in set(pair[0]):
                holders[character].append(pair)
        chosen = {}
        for character, some in sorted(holders.items()):
            others = dict.fromkeys(map(sound, readings(character, usual.dialect)))
            if len(others) > 1:
                fits = {s: cls(usual.dialect, {character: s})._likeness(some) for s in others}
                fits[usual.of(character)] += _USUAL_READINGS_LEAD * len(some) ** 0.3
                if (best := max(fits, key=fits.__getitem__)) != usual.of(character):
                    chosen[character] = chosen[simplified(character)] = best
        return cls(usual.dialect, chosen)

    def of(self, character: str) -> str:
        return self.sounds.get(character) or _usual_sound(character, self.dialect)

    def _likeness(self, pairs: Sequence[tuple[str, str]]) -> float:
        return sum(Indel.normalized_similarity("".join(map(self.of, a)), b) for a, b in pairs)
