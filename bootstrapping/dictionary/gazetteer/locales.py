"""What Unicode's CLDR, gflanguages and wordfreq show of a language, besides its places."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import version
from itertools import islice
from typing import Any

from bootstrapping.dictionary.gazetteer.places import Place
from bootstrapping.runtime.cache import cached_json
from bootstrapping.text.scripts import in_script, main_script
from bootstrapping.text.words import tokens

_CONTINENTS = ("002", "003", "005", "009", "019", "142", "150")
_ENOUGH_COUNTRIES = 100
_COMMON_WORDS = 25_000
_EVERYDAY = ("months", "days", "day_periods", "date_fields", "unit_display_names", "languages")
_OTHER_WORDS = ("unit_patterns", "meta_zones", "currency_names", "currency_names_plural")


def locales(script: str, language: str) -> list[str]:
    """The language if CLDR knows it well. Otherwise all in its script, the likeliest first."""
    import langcodes

    own = langcodes.Language.get(language).language if langcodes.tag_is_valid(language) else ""
    largest = langcodes.Language.make(script=script).maximize().language
    found = [tag for tag, (example, _) in _survey().items() if in_script(example, script)]
    found.sort(key=lambda tag: (language_of(tag) != own, language_of(tag) != largest))
    known = [tag for tag in found if language_of(tag) == own]
    return known if any(_survey()[tag][1] >= _ENOUGH_COUNTRIES for tag in known) else found


def home_country(tag: str) -> str:
    import langcodes

    return langcodes.Language.get(tag).maximize().territory or ""


def continents(tag: str) -> list[Place]:
    own, english = _data(tag)["territories"], _data("en")["territories"]
    return [Place(own[code], english[code], code, 0) for code in _CONTINENTS if code in own]


def language_names(tag: str) -> list[tuple[str, str]]:
    """As (native, English)."""
    english = _data("en")["languages"]
    return [(name, english.get(code, "")) for code, name in _data(tag)["languages"].items()]


def everyday_words(tag: str) -> set[str]:
    """Months, days, units and languages. They sound foreign or have capitals, as names do."""
    return set(_words(tag, _EVERYDAY))


def sample_words(tag: str, script: str) -> list[str]:
    """A few thousand words of the language, some of them inflected, for where there is no text."""
    described = _languages().get(f"{language_of(tag)}_{script}")
    samples = [text for _, text in described.sample_text.ListFields()] if described else []
    prose = tokens(" ".join(text for text in samples if isinstance(text, str)))
    return [*prose, *_words(tag, (*_EVERYDAY, *_OTHER_WORDS))]


def common_words(tag: str) -> dict[str, float]:
    """With their shares of a text, in lower case. wordfreq has them for a few languages."""
    import wordfreq

    language = language_of(tag)
    if language not in wordfreq.available_languages("small"):
        return {}
    return dict(islice(wordfreq.get_frequency_dict(language, "small").items(), _COMMON_WORDS))


def language_of(tag: str) -> str:
    return tag.partition("_")[0]


@cache
def _languages() -> Any:
    import gflanguages

    return gflanguages.LoadLanguages()


def _words(tag: str, fields: tuple[str, ...]) -> Iterator[str]:
    def texts(value: object) -> Iterator[str]:
        if isinstance(value, str):
            yield value
        elif isinstance(value, Mapping):
            for inner in value.values():
                yield from texts(inner)

    return tokens(" ".join(text for field in fields for text in texts(_data(tag).get(field))))


def _data(tag: str) -> dict[str, Any]:
    from babel import localedata

    return localedata.load(tag)


@cache
def _survey() -> dict[str, tuple[str, int]]:
    """For each language outside the Latin script: a word of it, and how many lands it names."""

    def build() -> dict[str, tuple[str, int]]:
        from babel import localedata, parse_locale

        tags = sorted(t for t in localedata.locale_identifiers() if not parse_locale(t)[1])
        names = {tag: list(_data(tag).get("territories", {}).values()) for tag in tags}
        return {
            tag: ("".join(some[:20]), len(some))
            for tag, some in names.items()
            if main_script(some) not in (None, "Latn")
        }

    return dict(cached_json("locales-1", version("babel"), build))
