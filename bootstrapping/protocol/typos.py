"""Slips of the finger in an English spelling."""

import re
from collections.abc import Sequence

from bootstrapping.text.english import fold_english

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# Neighbours that are also two ways to spell one sound say nothing.
_NEIGHBOURS = {
    frozenset(row[start : start + 2]) for row in _KEY_ROWS for start in range(len(row) - 1)
} - set(map(frozenset, ["ui", "io", "yu", "nm", "vb", "zx", "xc", "gh"]))
# A letter three times over, or a Shift held too long.
_ODD = re.compile(r"([a-z])\1\1|\b[A-Z]{2}[a-z]{2}")
_LIKELY = 0.25


def looks_mistyped(english: str, expected: Sequence[tuple[str, float]] = ()) -> bool:
    """`expected` holds a model's spellings of the same name, with their confidences."""
    if _ODD.search(english):
        return True
    typed = fold_english(english)
    known = {fold_english(spelling): confidence for spelling, confidence in expected}
    return typed not in known and any(
        _is_one_slip(typed, spelling) for spelling in known if known[spelling] >= _LIKELY
    )


def _is_one_slip(typed: str, meant: str) -> bool:
    """Two letters changed places, or a key was missed for the one beside it."""
    if len(typed) != len(meant):
        return False
    places = [place for place in range(len(typed)) if typed[place] != meant[place]]
    first, last = places[0], places[-1]
    if first == last:
        return frozenset(typed[first] + meant[first]) in _NEIGHBOURS
    return last == first + 1 and typed[first] + typed[last] == meant[last] + meant[first]
