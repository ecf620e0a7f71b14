"""A small real project to try Onoma on: Armenian names of cities and of people."""

import random
from dataclasses import dataclass

from bootstrapping.dictionary.gazetteer.people import own_people
from bootstrapping.dictionary.gazetteer.places import City, cities
from bootstrapping.text.likeness import likeness
from bootstrapping.text.scripts import script_of

_LANGUAGE = "hy"
# Armenian has its script to itself, so a name in that script needs no language tag.
_SCRIPT = "Armn"
_PAIRS = 150
# GeoNames also lists former names and translations, which are far from the English name.
_MIN_LIKENESS = 0.6


@dataclass
class Demo:
    language: str
    pairs: list[tuple[str, str]]
    vocabulary: list[tuple[str, int]]  # other cities, the largest first
    people: list[str]  # given names and family names


def demo() -> Demo:
    """The same on every call. A word's count is its city's population in thousands."""
    named: dict[str, City] = {}
    for city in sorted(cities(), key=lambda city: (-city.population, city.english)):
        if native := _native_name(city):
            named.setdefault(native, city)
    transliterated = [
        (native, city.english)
        for native, city in named.items()
        if city.english.isascii()
        and city.english.isalpha()
        and likeness(native, city.english) >= _MIN_LIKENESS
    ]
    pairs = random.Random(0).sample(transliterated, _PAIRS)
    given = {native for native, _ in pairs}
    vocabulary = [(n, city.population // 1000 + 1) for n, city in named.items() if n not in given]
    return Demo(_LANGUAGE, pairs, vocabulary, own_people(_LANGUAGE, _SCRIPT))


def _native_name(city: City) -> str | None:
    """Of the city's one-word Armenian names, the nearest to the English one."""
    names = [
        name
        for name in city.other_names
        if not name.isascii() and name.istitle() and all(script_of(c) == _SCRIPT for c in name)
    ]
    return max(names, key=lambda name: likeness(name, city.english), default=None)
