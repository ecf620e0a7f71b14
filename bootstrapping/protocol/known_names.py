"""Names that a volunteer is likely to have heard, best known first."""

import math
import re
from collections.abc import Sequence

from anyascii import anyascii

from bootstrapping.dictionary.gazetteer.places import City, all_countries
from bootstrapping.protocol.own_names import names_of
from bootstrapping.text.languages import Language

# Given names and surnames from many languages, as English writes them.
_PEOPLE = """
John Mary Michael Elizabeth George Anna David Sarah William Maria James Catherine Thomas Helen
Richard Julia Charles Victoria Robert Margaret Joseph Sophia Peter Charlotte Alexander Jennifer
Christopher Jessica Andrew Barbara Philip Rachel Henry Susan Edward Emma Paul Laura Daniel Alice
Matthew Diana Stephen Olivia Anthony Christine Benjamin Natasha Jack Michelle Harry Angela Arthur
Ruth Felix Zoe Max Judith Oscar Grace Hugh Jacqueline Keith Yvonne Bruce Wendy Roy Joyce Douglas
Heather Kevin Chloe Ralph Audrey Louis Phoebe Quentin Bridget Xavier Nicole Smith Johnson Brown
Taylor Wilson Jackson White Thompson Wright Clark Lewis Walker Young King Hughes Edwards Murphy
Campbell Stewart Phillips Cooper Knight Fox Lloyd Shaw Brooks Kennedy Lincoln Roosevelt Churchill
Shakespeare Newton Darwin Einstein Mozart Beethoven Bach Chopin Picasso Chaplin Disney Edison
Dickens Hemingway Tolstoy Chekhov Pushkin Gagarin Tchaikovsky Napoleon Columbus Galileo Mandela
Gandhi Nehru Obama Thatcher Freud Marx Nobel Curie Kafka Presley Lennon Monroe Hitchcock Spielberg
Maradona Messi Ronaldo Beckham Zidane Federer Schumacher Schmidt Wagner Garcia Rodriguez Fernandez
Carlos Pierre Giovanni Vladimir Ivan Olga Muhammad Fatima Ahmed Aisha Omar Khalid Yusuf Ibrahim
Krishna Priya Singh Suzuki Tanaka Wang Zhang Kim
"""

_short_name = re.compile("[A-Z][a-z']{2,}([ -][A-Z][a-z']+)?")
_CAPITALS, _LARGE_COUNTRY, _LOCAL_PLACES = 100, 4_000_000, 150
# Where less of the people speak it, a country's towns are foreign to most speakers.
_LEAST_PERCENT = 50
# How much less a town is known outside the home country, or with no name in the speaker's letters.
_FURTHER_AWAY, _UNNAMED = 0.05, 0.3


def people() -> list[str]:
    return _PEOPLE.split()


def world_places(cities: Sequence[City]) -> list[str]:
    """Large countries and famous capitals, in turn."""
    countries = sorted(all_countries(), key=lambda country: -country.population)
    large = [country.english for country in countries if country.population > _LARGE_COUNTRY]
    seats = {(country.code, country.capital) for country in countries}
    capitals = [city for city in cities if (city.country, anyascii(city.english)) in seats]
    famous = [city.english for city in sorted(capitals, key=_fame, reverse=True)[:_CAPITALS]]
    return _short([name for _, name in sorted([*enumerate(large), *enumerate(famous)])])


def local_places(
    cities: Sequence[City], countries: Sequence[str], language: Language | None
) -> list[str]:
    """Towns of the first country, and of those others where most people speak the language."""
    near = [country for country in countries[1:] if _is_spoken_in(country, language)]
    weights = dict.fromkeys(near, _FURTHER_AWAY) | dict.fromkeys(countries[:1], 1.0)
    names = names_of(language) if language else bool

    def renown(city: City) -> float:
        return _fame(city) * weights[city.country] * (1 if names(city) else _UNNAMED)

    local = sorted((city for city in cities if city.country in weights), key=renown, reverse=True)
    return _short([city.english for city in local[:_LOCAL_PLACES]])


def _fame(city: City) -> float:
    """A town that many languages have a name for is better known than a suburb of its size."""
    return (1 + len(city.other_names)) * math.sqrt(city.population)


def _is_spoken_in(country: str, language: Language | None) -> bool:
    """By Unicode's CLDR. A country that the lead has added to the language's counts too."""
    from babel.languages import get_territory_language_info

    if language is None or country not in language.countries:
        return True
    spoken = get_territory_language_info(country)
    tags = language.code.replace("-", "_"), f"{language.code}_{language.script}"
    return any(
        float(spoken[tag]["population_percent"] or 0) >= _LEAST_PERCENT
        for tag in tags
        if tag in spoken
    )


def _short(names: Sequence[str]) -> list[str]:
    """Without accents, as English newspapers have them: GeoNames writes Thessaloníki."""
    return list(filter(_short_name.fullmatch, map(anyascii, names)))
