"""A mention's words, with the forms in which each may stand in a title."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import regex

from bootstrapping.linking.index import MOST_WORDS
from bootstrapping.model import Model
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.english import fold_english

# The English names of the letters, as other languages tend to spell them.
_LETTER_NAMES = """
    a:a,e,ei,ey,ay b:bi,be,bee c:si,se,see,ci d:di,de,dee e:i,e,ee f:ef,af,aif g:ji,gi,je,ge
    h:ech,ach,aich,eich i:ai,ay,i,aai j:je,jay,jai k:ke,ka,kay,kai l:el,al,ail m:em,am,aim
    n:en,an,ain o:o p:pi,pe,pee q:kyu,kiu,ku r:ar,er,aar s:es,as,ais t:ti,te,tee u:yu,u v:vi,ve,vee
    w:dablyu,dabliu x:eks,aiks y:way,wai,vai z:zed,zi,jed
"""
_NAMED = {entry[0]: set(entry[2:].split(",")) for entry in _LETTER_NAMES.split()}

_SPELLINGS_OF_A_LETTER, _MOST_LETTERS = 4, 5
_initials = regex.compile(rf"(?<![^\s(])((?:[\p{{L}}\p{{M}}]{{1,4}}\.){{2,{_MOST_LETTERS}}})")


class Word(NamedTuple):
    key: str  # empty for initials
    known: list[str]  # spellings that need no model


def words_of(mention: str, model: Model) -> list[Word]:
    return list(_words(mention[:MAX_NAME_LENGTH], model))[:MOST_WORDS]


def _words(mention: str, model: Model) -> Iterator[Word]:
    for place, part in enumerate(_initials.split(mention)):
        keys = model.key(part).split()
        if place % 2 and (acronyms := _acronyms(keys, model)):
            yield Word("", acronyms)
            continue
        for key in keys:
            # What people gave for a word counts too, and a word in Latin letters stands for itself.
            given = model.memory.given.get(key, () if model.reads(key) else (key,))
            yield Word(key, [fold_english(spelling).replace(" ", "") for spelling in given])


def _acronyms(keys: list[str], model: Model) -> list[str]:
    """Letters that are spelt out between full stops: "si. ef. ar." is CFR."""
    spelt = ({guess[0] for guess in some[:_SPELLINGS_OF_A_LETTER]} for some in model.guess(keys))
    letters = [[letter for letter, names in _NAMED.items() if names & some] for some in spelt]
    return sorted(map("".join, product(*letters)))
