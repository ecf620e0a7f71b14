"""A mention's words, with the forms in which each may stand in a title."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import regex

from bootstrapping.linking.index import MOST_WORDS
from bootstrapping.model import Model
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.english import fold_english
from bootstrapping.whole_names.initials import letters_named

_SPELLINGS_OF_A_LETTER, _MOST_LETTERS = 4, 5
_initials = regex.compile(rf"(?<![^\s(])((?:[\p{{L}}\p{{M}}]{{1,4}}\.){{2,{_MOST_LETTERS}}})")


class MentionWord(NamedTuple):
    key: str  # empty for initials
    known: list[str]  # spellings that need no model


def words_of(mention: str, model: Model) -> list[MentionWord]:
    return list(_words(mention[:MAX_NAME_LENGTH], model))[:MOST_WORDS]


def _words(mention: str, model: Model) -> Iterator[MentionWord]:
    for place, part in enumerate(_initials.split(mention)):
        keys = model.key(part).split()
        if place % 2 and (acronyms := _acronyms(keys, model)):
            yield MentionWord("", acronyms)
            continue
        for key in keys:
            # What people gave for a word counts too, and a word in Latin letters stands for itself.
            given = model.memory.given.get(key, () if model.reads(key) else (key,))
            yield MentionWord(key, [fold_english(spelling).replace(" ", "") for spelling in given])


def _acronyms(keys: list[str], model: Model) -> list[str]:
    """Letters that are spelt out between full stops: "si. ef. ar." is CFR."""
    guesses = model.decoder.guess(keys)
    spelt = (
        [guess.spelling for guess in guesses.get(key, [])[:_SPELLINGS_OF_A_LETTER]] for key in keys
    )
    return sorted(map("".join, product(*map(letters_named, spelt))))
