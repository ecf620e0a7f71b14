"""A rough guess, without any model, at whether an English spelling sounds like a native name."""

import re
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Indel

from bootstrapping.text.english import fold_english
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.units import romanise, units

# Consonants that languages trade for one another share a class. Vowels only keep them apart.
_CLASSES = {"p": "bfpvw", "s": "cgjkqsxz", "t": "dt", "n": "mn", "r": "lr", "-": "aeiouy", "": "h "}
_TO_CLASS = {ord(letter): name for name, letters in _CLASSES.items() for letter in letters}
# The same without f, v and w, which often stand for vowels, as in Hebrew, Arabic and Greek.
_TO_CLASS_WITHOUT_V = _TO_CLASS | dict.fromkeys(map(ord, "fvw"), "")
# One sound, as in Tchaikovsky and Dzhudzhev.
_affricate = re.compile("[dt](?=[cjsz])")

_ALIKE_ABOVE, _UNMATCHED_SHARE = 0.5, 1 / 3
# Fewer say too little: Lee is written without its L in Korean, and Roh with an N.
_FEWEST_CONSONANTS = 4
_ANY_LANGUAGE = Orthography()


def romanised(native: str) -> str:
    return "".join(map(romanise, units(_ANY_LANGUAGE.key(native))))


def likeness(native: str, english: str) -> float:
    """From 0 to 1, letter by letter: a stricter measure than sounds_alike."""
    return Indel.normalized_similarity(romanised(native), fold_english(english))


def sounds_alike(native: str, english: str) -> bool:
    """Whether the consonants agree well enough for a transliteration."""
    found = _consonants_of(romanised(native), english)
    return any(Indel.normalized_similarity(*both) > _ALIKE_ABOVE for both in found)


def is_another_name(romanisation: str, english: str) -> bool:
    """Whether they clearly differ: a third of their consonants find no match in the other."""
    return bool(romanisation and fold_english(english)) and all(
        len(one + other) >= _FEWEST_CONSONANTS
        and Indel.normalized_distance(one, other) >= _UNMATCHED_SHARE
        for one, other in _consonants_of(romanisation, english)
    )


def _consonants_of(romanisation: str, english: str) -> Iterator[tuple[str, str]]:
    one, other = (_affricate.sub("", text) for text in (romanisation, fold_english(english)))
    for classes in (_TO_CLASS, _TO_CLASS_WITHOUT_V):
        yield _consonants(one, classes), _consonants(other, classes)


def _consonants(spelling: str, classes: dict[int, str]) -> str:
    return "".join(name for name, _ in groupby(spelling.translate(classes)) if name != "-")
