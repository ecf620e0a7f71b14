"""Whether two names are one name in two alphabets, or two names for one thing."""

import re
from itertools import groupby

from rapidfuzz.distance import Indel

from bootstrapping.text.english import fold_english

# Consonants that languages trade for one another share a class. Vowels only keep them apart.
_CLASSES = {"p": "bfpvw", "s": "cgjkqsxz", "t": "dt", "n": "mn", "r": "lr", "-": "aeiouy", "": "h "}
_TO_CLASS = {ord(letter): name for name, letters in _CLASSES.items() for letter in letters}
# The same without f, v and w, which often stand for vowels, as in Hebrew, Arabic and Greek.
_TO_CLASS_WITHOUT_V = _TO_CLASS | dict.fromkeys(map(ord, "fvw"), "")
# One sound, as in Tchaikovsky and Dzhudzhev.
_affricate = re.compile("[dt](?=[cjsz])")
# Fewer say too little: Lee is written without its L in Korean, and Roh with an N.
_FEWEST_CONSONANTS = 4
_UNMATCHED_SHARE = 1 / 3


def is_another_name(romanised: str, english: str) -> bool:
    """Whether a third of the two names' consonants find no match in the other."""
    spellings = [_affricate.sub("", text) for text in (romanised, fold_english(english))]
    return all(spellings) and all(
        _differ(*(_consonants(text, classes) for text in spellings))
        for classes in (_TO_CLASS, _TO_CLASS_WITHOUT_V)
    )


def _differ(one: str, other: str) -> bool:
    size = len(one) + len(other)
    return size >= _FEWEST_CONSONANTS and Indel.distance(one, other) / size >= _UNMATCHED_SHARE


def _consonants(spelling: str, classes: dict[int, str]) -> str:
    return "".join(name for name, _ in groupby(spelling.translate(classes)) if name != "-")
