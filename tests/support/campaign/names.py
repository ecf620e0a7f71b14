"""As many Armenian-looking names as are wanted: English words, letter for letter."""

import random
import re
from functools import cache
from itertools import islice

import wordfreq
from anyascii import anyascii

from bootstrapping.dictionary.gazetteer.places import cities

# Several letters share one, so that a model is often in doubt, as it is with real names.
LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "աբկդեֆգհիջկլմնոպկրստովվկիս")


def in_armenian(english: str) -> str:
    return re.sub("[^a-z]", "", english.lower()).translate(LETTERS).title()


def in_latin(native: str) -> str:
    return _names().get(native) or re.sub("[^a-z]", "", anyascii(native).lower()).title()


def pairs(start: int, count: int) -> list[tuple[str, str]]:
    chosen = list(islice(_names().items(), start, start + count))
    if len(chosen) < count:
        raise ValueError(f"there are only {len(_names()):,} names")
    return chosen


def pair_file(start: int, count: int) -> bytes:
    return "".join(f"{native}\t{english}\n" for native, english in pairs(start, count)).encode()


def word_file(start: int, count: int) -> bytes:
    return "".join(f"{native}\n" for native, _ in pairs(start, count)).encode()


@cache
def _names() -> dict[str, str]:
    """From the lists that the built-in dictionary has too, so that there is plenty to mine."""
    places = (word for city in cities() for word in city.english.lower().split())
    words = {*places, *wordfreq.iter_wordlist("en", "large")}
    names = sorted(w.title() for w in words if w.isascii() and w.isalpha() and 3 < len(w) < 13)
    random.Random(0).shuffle(names)
    return {in_armenian(name): name for name in names}
