"""A plain romanisation of a word, letter by letter."""

import regex

from bootstrapping.text.readings import Pronunciation
from bootstrapping.text.scripts import HAN, script_of
from bootstrapping.text.units import romanise, units

# In an Indic script a consonant has the vowel a, unless a sign says otherwise.
_bare_consonant = regex.compile(
    r"\p{InSC=Consonant}\p{InSC=Nukta}?+"
    r"(?![\p{InSC=Vowel_Dependent}\p{InSC=Virama}\p{InSC=Pure_Killer}\p{InSC=Invisible_Stacker}])"
)
# These scripts' languages do not say it at the end of a word.
_silent_at_the_end = regex.compile(r"(?<=..[\p{Deva}\p{Beng}\p{Guru}\p{Gujr}])a$")


def plainly_romanised(key: str, pronunciation: Pronunciation) -> str:
    letters = _bare_consonant.sub(r"\g<0>a", units(pronunciation.spoken(key)))
    return "".join(
        pronunciation.of(unit) if script_of(unit) == HAN else romanise(unit)
        for unit in _silent_at_the_end.sub("", letters)
    )
