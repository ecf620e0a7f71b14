"""A rough guess, without any model, at whether an English spelling sounds like a native name."""

from itertools import groupby

from rapidfuzz.distance import Indel

from bootstrapping.text.english import fold_english
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.units import romanise, units

# Consonants that languages trade for one another share a class. Vowels and glides say too little.
_CLASSES = {"p": "bfpvw", "s": "cgjkqsxz", "t": "dt", "n": "mn", "r": "lr", "": "aeiouhy "}
_TO_CLASS = {ord(letter): name for name, letters in _CLASSES.items() for letter in letters}
# The same without f, v and w, which often stand for vowels, as in Hebrew, Arabic and Greek.
_TO_CLASS_WITHOUT_V = _TO_CLASS | dict.fromkeys(map(ord, "fvw"), "")

_ALIKE_ABOVE = 0.5
_ANY_LANGUAGE = Orthography()


def romanised(native: str) -> str:
    return "".join(map(romanise, units(_ANY_LANGUAGE.key(native))))


def likeness(native: str, english: str) -> float:
    """From 0 to 1, letter by letter: a stricter measure than sounds_alike."""
    return Indel.normalized_similarity(romanised(native), fold_english(english))


def sounds_alike(native: str, english: str) -> bool:
    """Whether the consonants agree well enough for a transliteration."""
    spellings = romanised(native), fold_english(english)
    return any(
        Indel.normalized_similarity(*(_consonants(text, classes) for text in spellings))
        > _ALIKE_ABOVE
        for classes in (_TO_CLASS, _TO_CLASS_WITHOUT_V)
    )


def _consonants(spelling: str, classes: dict[int, str]) -> str:
    return "".join(name for name, _ in groupby(spelling.translate(classes)))
