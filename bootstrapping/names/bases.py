"""A name without what its sentence has added: Մոսկվայում is Մոսկվա, and በጀርመን is ጀርመን."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.names.english import match_english
from bootstrapping.names.known import WELL_KNOWN
from bootstrapping.names.saved import Saved
from bootstrapping.names.usage import LONGEST_PREFIX, LONGEST_SUFFIX, Usage
from bootstrapping.text.units import units

_SHORTEST_BASE = 3  # in units
_SHORTEST_STEM = 4  # in letters, of a name that an ending changes
_USUAL_AFFIX = 0.003  # rarer ones are tried only on what is surely a name
_RARE_SUFFIX, _RAREST_AFFIX = 3e-4, 1e-5
_INSIDE_A_NAME = 2.0  # log odds against an ending on any word of a name but its last

# What speaks for a base, in log odds. They were set on development text in three scripts.
WEIGHTS = {
    "spelt like a name": 0.5,
    "its affixes": 0.8,
    "saved": 6.0,
    "well known": 1.0,
    "in a list": 1.3,
    "an English name": 2.0,
    "a famous name": 2.5,
    "occurs bare": 1.5,
    "takes affixes": 0.7,
    "its stem changed": -3.0,
}


class Cut(NamedTuple):
    prefix: str
    base: str  # a match key
    suffix: str
    log_chance: float  # that a name takes these affixes


class Reading(NamedTuple):
    cut: Cut
    clues: Mapping[str, float]  # about the base
    score: float


def cuts(key: str, usage: Usage, saved: Saved, *, is_name: bool) -> Iterator[Cut]:
    """The ways to read a word or a phrase."""
    yield Cut("", key, "", 0.0)
    if key in saved or (key in usage.known.everyday and not is_name):
        return
    for start in range(LONGEST_PREFIX + 1):
        for stop in range(len(key), max(start, len(key) - LONGEST_SUFFIX - 1), -1):
            prefix, base, suffix = key[:start], key[start:stop], key[stop:]
            if base == key or base[0] == " " or " " in suffix + base[-1]:
                continue
            chances = [usage.chance(a) for a in (f"{prefix}-", f"-{suffix}") if a != "-"]
            if min(chances) < _RAREST_AFFIX or len(units(base)) < _SHORTEST_BASE:
                continue
            cost, is_usual = sum(map(math.log, chances)), min(chances) >= _USUAL_AFFIX
            is_known = base in usage.known and (
                is_name or not suffix or chances[-1] >= _RARE_SUFFIX
            )
            if is_usual or (is_name and not prefix) or is_known or base in saved:
                yield Cut(prefix, base, suffix, cost)
            if suffix and len(base) >= _SHORTEST_STEM and (is_usual or is_name):
                whole = saved.with_stem(base) or usage.known.by_stem.get(base)
                if whole and not key.startswith(whole, start):
                    yield Cut(prefix, whole, suffix, cost)


def read(words: Sequence[tuple[str, bool]], usage: Usage, saved: Saved) -> list[list[Reading]]:
    """For each key, and whether it has a capital: its readings, the likeliest first."""
    found = [list(cuts(key, usage, saved, is_name=has_capital)) for key, has_capital in words]
    bases = list({cut.base: None for some in found for cut in some})
    clues = dict(zip(bases, _clues(bases, usage, saved), strict=True))

    def reading(key: str, cut: Cut) -> Reading:
        own = clues[cut.base] | {
            "its affixes": cut.log_chance,
            "occurs bare": cut.base != key and cut.base in usage and not usage.is_small(cut.base),
            "its stem changed": cut.base not in key,
        }
        return Reading(cut, own, sum(weight * own[clue] for clue, weight in WEIGHTS.items()))

    return [
        sorted((reading(key, cut) for cut in some), key=lambda each: -each.score)
        for (key, _), some in zip(words, found, strict=True)
    ]


def before_another_word(readings: Sequence[Reading]) -> Reading:
    """Most languages inflect only the last word of a name."""
    return max(readings, key=lambda each: each.score - _INSIDE_A_NAME * bool(each.cut.suffix))


def _clues(bases: list[str], usage: Usage, saved: Saved) -> Iterator[dict[str, float]]:
    known = usage.known
    as_name = known.letters.log_probabilities(bases)
    columns = (as_name, usage.letters.log_probabilities(bases), *match_english(bases, saved.model))
    for base, row in zip(bases, np.column_stack(columns).tolist(), strict=True):
        like_names, like_words, name, famous, place, ordinary = row
        yield {
            "spelt like a name": like_names,
            "spelt unlike other words": min(max(like_names - like_words, -10), 6),
            "saved": base in saved or saved.is_inside_a_name(base),
            "well known": max(known.odds(base) - WELL_KNOWN, 0),
            "in a list": base in known,
            "an English name": name,
            "a famous name": famous,
            "an English place": place,
            "an ordinary English word": ordinary,
            "takes affixes": math.log1p(usage.forms(base)),
        }
