"""The smallest stretches of a word that could stand on either side of a space."""

import regex

from bootstrapping.text.cleaning import APOSTROPHES, JOINERS
from bootstrapping.text.words import TSHEG

# Thai and Lao write some vowels before their consonant. A stacker puts the next one below.
_cluster = regex.compile(
    r"\p{Logical_Order_Exception}*."
    r"(?:\p{InSC=Invisible_Stacker}\p{L}|[\p{M}\p{InSC=Vowel_Dependent}"
    rf"{APOSTROPHES}{JOINERS}{TSHEG}--\p{{Logical_Order_Exception}}])*",
    regex.VERSION1 | regex.DOTALL,
)


def clusters(word: str) -> list[str]:
    """A letter with its marks: แม่เหียะ is แม่, เหี and ยะ."""
    return _cluster.findall(word)
