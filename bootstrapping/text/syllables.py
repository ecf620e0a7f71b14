"""English syllables by the rules of Bhalla, Joshi and Mathur (2013)."""

import re

_CONSONANT = "(?:[^aeiouy]|y(?=[aeiou]))"
# Consonants that are said together open a syllable together.
_ONSET = rf"(?:[bcdgjkprstwz]h|[nt]y(?=[aeiou])|(?P<twin>[^aeiouy])(?P=twin)|{_CONSONANT})"
_VOWELS = "(?:i(?=[eo])|[aeiou]+(?:y(?![aeiou]))?|y(?![aeiou]))"
_WHOLE = "(?:tion|sion|ment)(?![aeiouy])"

_syllable = re.compile(
    rf"(?:{_WHOLE}|{_CONSONANT}*(?>{_VOWELS})){_CONSONANT}*?(?={_ONSET}?{_VOWELS}|$)|.+"
)


def syllables(word: str) -> list[str]:
    """Of a word in a-z: "mohit" gives "mo" and "hit"."""
    return [syllable[0] for syllable in _syllable.finditer(word)]
