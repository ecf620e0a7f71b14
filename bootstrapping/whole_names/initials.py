"""Initials. A language writes B. with its own letter (Б.), by its name (बी.), or leaves it."""

import unicodedata
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from bootstrapping.text.parts import Kind, Part
from bootstrapping.text.scripts import LATIN, WITH_HAN, direction
from bootstrapping.text.units import romanise, units

LETTER, NAME, KEPT = "letter", "name", "kept"

# The English names of the letters: first as each sounds, with long vowels doubled, and then as
# other languages tend to spell it.
_LETTER_NAMES = """
    a:e,a,ei,ey,ay,ae b:bii,bi,bee,be c:sii,si,see,se,ci d:dii,di,dee,de e:ii,i,ee,e f:ef,af,aif
    g:jii,ji,jee,gi,je,ge h:ech,ach,aich,eich i:aaii,ai,aai,ay,i,aaee j:je,jay,jai k:ke,ka,kay,kai
    l:el,al,ail m:em,am,aim n:en,an,ain o:o p:pii,pi,pee,pe q:kyuu,kyu,kyoo,kiu,ku r:aar,ar,er
    s:es,as,ais t:tii,ti,tee,te u:yuu,yu,yoo,u v:vii,vi,vee,ve w:dablyuu,dablyu,dablyoo,dabliu
    x:eks,aiks y:vaaii,vaai,way,wai,vai z:zed,zi,jed
"""
NAMES = {entry[0]: entry[2:].split(",") for entry in _LETTER_NAMES.split()}


def is_initial(part: Part) -> bool:
    """One letter, with a full stop or as a capital."""
    return part.kind is Kind.WORD and len(part.key) == 1 and bool(part.dot or part.text.isupper())


def style_of(spelling: Part) -> str:
    """Of an English initial in another script."""
    if spelling.kind is Kind.CARRIED:
        return KEPT
    return LETTER if len(spelling.key) == 1 or spelling.text.istitle() else NAME


def usual_style(script: str) -> str:
    """Alphabets and abjads use a letter. Other scripts have no letter for a bare consonant."""
    if script in WITH_HAN:
        return KEPT
    is_alphabet = script in (LATIN, "Cyrl", "Grek", "Armn", "Geor") or direction(script) == "rtl"
    return LETTER if is_alphabet else NAME


def letters_named(spellings: Iterable[str]) -> list[str]:
    """The letters that these spellings of a word may be the name of, the likeliest first."""
    found = (
        letter
        for spelling in spellings
        for _, letter in sorted(
            (names.index(spelling), letter) for letter, names in NAMES.items() if spelling in names
        )
    )
    return list(dict.fromkeys(found))


def nearest_name(letter: str, guesses: Iterable[tuple[str, float]]) -> str:
    """Of these native spellings and their confidences, the one that sounds most like its name."""

    def fit(guess: tuple[str, float]) -> tuple[int, float]:
        return -Indel.distance("".join(map(_sound, units(guess[0]))), NAMES[letter][0]), guess[1]

    return max(guesses, key=fit)[0]


def _sound(unit: str) -> str:
    """The romaniser does not tell long vowels from short ones, and Unicode's names do."""
    vowel = unicodedata.name(unit, "").rpartition(" ")[2].lower()
    return vowel if vowel in ("aa", "ii", "uu") else romanise(unit)
