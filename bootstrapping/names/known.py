"""The places, people and everyday words that our dependencies know in a language, by match key."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from anyascii import anyascii

from bootstrapping.dictionary.gazetteer import locales
from bootstrapping.dictionary.gazetteer.people import people
from bootstrapping.dictionary.gazetteer.places import Place, countries, time_zone_cities, towns
from bootstrapping.names.english import is_english_name
from bootstrapping.names.letters import LetterModel
from bootstrapping.text.likeness import likeness, sounds_alike
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script
from bootstrapping.text.units import units

# Log odds that a word which is spelt so is a name. A short word gets a share of them.
_COUNTRY, _REGION, _PERSON = 5.5, 4.5, 2.3
_TOWN, _TOWN_AT_HOME, _TIME_ZONE_CITY = 0.7, 1.8, 0.8
_EVERYDAY = -2.5
_NO_PLACE = 4.0
WELL_KNOWN = 2.0
_SMALL_TOWN = 10_000  # each tenfold of this adds one
_CITY = 500_000
_SURNAMES_WITH_AN_ENDING, _MANY_LANGUAGES = 12, 5
_FAMOUS, _ALIKE = 200, 0.6
_PLACES_FOR_LETTERS = 5_000


class KnownPlace(NamedTuple):
    odds: float
    english: str  # empty where the name may be a former one, or another town's
    is_country: bool


@dataclass(frozen=True, eq=False)
class Gazetteer:
    places: Mapping[str, KnownPlace]
    people: Set[str]
    everyday: Set[str]
    sample: Mapping[str, str]  # some words of the language, as they are written
    shares: Mapping[str, float]  # of a text that its commonest words take

    def __contains__(self, key: str) -> bool:
        return key in self.places or key in self.people

    def is_country(self, key: str) -> bool:
        return key in self.places and self.places[key].is_country

    def odds(self, key: str) -> float:
        """What the lists say for a name, or against one."""
        place = self.places.get(key)
        odds = max(place.odds if place else 0, _PERSON * length_of(key) * (key in self.people))
        return odds + _EVERYDAY * (key in self.everyday and not self.is_country(key))

    def place_odds(self, key: str) -> float:
        """What the lists say for a place, against a person."""
        is_person = key in self.people or (len(key) > 4 and key.endswith(self.surname_endings))
        return (self.places[key].odds if key in self.places else 0) - _NO_PLACE * is_person

    @cached_property
    def letters(self) -> LetterModel:
        famous = sorted(self.places, key=lambda key: -self.places[key].odds)[:_PLACES_FOR_LETTERS]
        return LetterModel(sorted({w for key in (*famous, *self.people) for w in key.split()}))

    @cached_property
    def surname_endings(self) -> tuple[str, ...]:
        """Such as -yan and -ov, which make another name of Petros or Ivan."""
        made = Counter(
            key[-length:]
            for key in self.people
            for length in (2, 3, 4)
            if key[:-length] in self.people and key[length + 2 :]
        )
        return tuple(ending for ending, names in made.items() if names >= _SURNAMES_WITH_AN_ENDING)

    @cached_property
    def first_words(self) -> Set[str]:
        return first_words(self.places)

    @cached_property
    def by_stem(self) -> Mapping[str, str]:
        names = sorted((self.odds(key), key) for key in (*self.places, *self.people))
        return by_stem(key for odds, key in names if odds >= WELL_KNOWN)


def by_stem(keys: Iterable[str]) -> dict[str, str]:
    """An ending may take away a name's last letter, or the one before: Москв-е, Павл-а."""
    keys = list(keys)
    return {key[:-2] + key[-1]: key for key in keys} | {key[:-1]: key for key in keys}


def first_words(keys: Iterable[str]) -> set[str]:
    """Of the names that have several."""
    return {key.partition(" ")[0] for key in keys if " " in key}


@lru_cache(maxsize=4)
def gazetteer(script: str, orthography: Orthography) -> Gazetteer:
    tags, key = locales.locales(script, orthography.language), orthography.key

    def keys(words: Iterable[str]) -> set[str]:
        return {key(word) for word in set(words) if in_script(word, script)}

    places = _places(script, tags, orthography)
    sample = {key(word): word for tag in tags[:1] for word in locales.sample_words(tag, script)}
    everyday = keys(word for tag in tags for word in locales.everyday_words(tag))
    languages = [(key(own), en) for tag in tags[:1] for own, en in locales.language_names(tag)]
    endings = _adjective_endings(languages, places)
    lands = {name: place for name, place in places.items() if place.is_country}
    adjectives = {name + ending for name in lands for ending in endings} & sample.keys()
    everyday |= {word for word in adjectives if not sample[word][0].isupper()}
    named = {place.english for place in lands.values()}
    regions = _regions(languages, endings).items()
    places |= {name: region for name, region in regions if region.english not in named} | lands
    common = locales.common_words(tags[0]) if tags else {}
    shares = {key(word): share for word, share in common.items() if in_script(word, script)}
    return Gazetteer(places, keys(people(script)), everyday, sample, shares)


def _places(script: str, tags: list[str], orthography: Orthography) -> dict[str, KnownPlace]:
    key, home = orthography.key, set(map(locales.home_country, tags))
    best: dict[str, tuple[float, Place]] = {}
    for town in sorted(towns(script), key=lambda town: town.population):
        name, size = key(town.native), math.log10(max(town.population / _SMALL_TOWN, 1))
        odds = (_TOWN + size + _TOWN_AT_HOME * (town.country in home)) * length_of(name)
        if name not in best or odds >= best[name][0]:
            best[name] = odds, town
    places = {
        name: KnownPlace(odds, anyascii(town.english) if _is_its_name(town) else "", False)
        for name, (odds, town) in best.items()
    }
    for name, city in {key(c.native): c for tag in tags for c in time_zone_cities(tag)}.items():
        town_odds, spelling, _ = places.get(name, (0.0, "", False))
        # A zone may keep a city's former name, and GeoNames has "New York City".
        spelling = city.english if spelling in ("", f"{city.english} City") else spelling
        places[name] = KnownPlace(town_odds + _TIME_ZONE_CITY * length_of(name), spelling, False)
    for tag in reversed(tags):
        for land in (*countries(tag), *locales.continents(tag)):
            name = key(land.native.partition("(")[0])
            places[name] = KnownPlace(_COUNTRY * length_of(name), land.english.split(" (")[0], True)
    places.pop("", None)
    # Writers differ over the spaces in a name.
    return {name.replace(" ", ""): place for name, place in places.items()} | places


def _is_its_name(town: Place) -> bool:
    """And neither a former name, nor a short word that may be anything."""
    is_telling = length_of(town.native) > 0.5 and sounds_alike(town.native, town.english)
    return town.population >= _CITY or is_telling


def _adjective_endings(
    languages: Iterable[tuple[str, str]], places: Mapping[str, KnownPlace]
) -> list[str]:
    """Those that make a language's name of a country's, as -ese does."""
    made = Counter(
        name[cut:]
        for name, _ in languages
        for cut in range(1, len(name))
        if name[:cut] in places and places[name[:cut]].is_country
    )
    return [ending for ending, count in made.items() if count >= _MANY_LANGUAGES]


def _regions(languages: Iterable[tuple[str, str]], endings: list[str]) -> dict[str, KnownPlace]:
    """No list has regions, but some have given their name to a language: Punjab, Tibet."""
    return {
        stem: KnownPlace(_REGION * length_of(stem), region, False)
        for name, english in languages
        for stem in (name.removesuffix(ending) for ending in endings if name.endswith(ending))
        for region in (english[:-cut] for cut in (3, 2, 1))
        if region[4:].isalpha()
        and is_english_name(region, _FAMOUS)
        and likeness(stem, region) > _ALIKE
    }


def length_of(key: str) -> float:
    """From 0 to 1. Nearly any two or three letters are a name somewhere."""
    return min(max((min(len(units(key)), 1.5 * len(key)) - 1.5) / 4, 0), 1)
