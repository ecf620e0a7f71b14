"""The built-in dictionary of a model that writes the language's own script."""

from collections import Counter
from functools import lru_cache

from bootstrapping.dictionary import built_in
from bootstrapping.dictionary.gazetteer.people import people
from bootstrapping.dictionary.gazetteer.places import towns
from bootstrapping.dictionary.word_list import WordList
from bootstrapping.training.starter.language import can_write, language_named

WORDS = "words of the language"
_MOST_WORDS = 300_000


@lru_cache(maxsize=2)
def native_lists(tag: str) -> tuple[WordList, ...]:
    language = language_named(tag)
    is_written = can_write(language)
    places = Counter[str]()
    for town in towns(language.script):
        places[town.native] += built_in.count_of(town.population)
    lists = (
        (WORDS, _words(language.code.partition("-")[0]), built_in.WORDFREQ_CREDIT),
        (built_in.PLACES, places, built_in.PLACES_CREDIT),
        (built_in.PEOPLE, dict.fromkeys(people(language.script), 1), built_in.PEOPLE_CREDIT),
    )
    return tuple(
        WordList(name, own, credit)
        for name, counts, credit in lists
        if (own := {word: count for word, count in counts.items() if is_written(word)})
    )


def _words(language: str) -> dict[str, int]:
    """wordfreq has about twenty languages outside the Latin script."""
    import wordfreq

    path = wordfreq.available_languages().get(language)
    counts: dict[str, int] = {}
    for centibels, words in enumerate(wordfreq.read_cBpack(path) if path else ()):
        if len(counts) < _MOST_WORDS:
            count = round(wordfreq.cB_to_freq(-centibels) * built_in.WORDS_PER_COUNT)
            counts |= {word: count for word in words if not word.isascii()}
    return counts
