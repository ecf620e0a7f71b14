"""What a country or a city is called on the other side of a model."""

from functools import cache

from bootstrapping.dictionary.gazetteer import locales
from bootstrapping.dictionary.gazetteer.places import countries, time_zone_cities, towns
from bootstrapping.model import Model
from bootstrapping.names.glossary import english_key
from bootstrapping.names.known import gazetteer


def usual_name(name: str, model: Model) -> str:
    """Empty if our dependencies have none."""
    if model.is_reverse:
        language = model.direction.parsers[1].orthography.language
        native = _native_names(model.target_script, language).get(english_key(name), "")
        return native and model.alphabet.as_typed(native)
    place = gazetteer(model.script, model.direction.orthography).places.get(model.key(name))
    return place.english if place else ""


def is_a_town(english: str, model: Model) -> bool:
    key = english_key(english)
    return any(each in _towns(model.target_script) for each in (key, f"{key} city"))


@cache
def _native_names(script: str, language: str) -> dict[str, str]:
    """Only for a language that is certain: Russian has no names for a Bulgarian text."""
    tags = locales.locales(script, language)
    if len({locales.language_of(tag) for tag in tags}) != 1:
        return {}
    places = (*time_zone_cities(tags[0]), *locales.continents(tags[0]), *countries(tags[0]))
    return {english_key(p.english.split(" (")[0]): p.native.split(" (")[0] for p in places}


@cache
def _towns(script: str) -> frozenset[str]:
    return frozenset(map(english_key, {town.english for town in towns(script)}))
