"""Initials. A language writes B. with its own letter (Б.), by its name (बी.), or leaves it."""

from collections.abc import Iterable

from bootstrapping.text.scripts import LATIN, WITH_HAN, direction
from bootstrapping.whole_names.parts import Kind, Part

LETTER, NAME, KEPT = "letter", "name", "kept"

# The English names of the letters as other languages tend to spell them, the plainest first.
_LETTER_NAMES = """
    a:e,a,ei,ey,ay,ae b:bee,bi,be c:see,si,se,ci d:dee,di,de e:ee,i,e f:ef,af,aif g:jee,ji,gi,je,ge
    h:ech,ach,aich,eich i:aai,ai,ay,i,aaee j:je,jay,jai k:ke,ka,kay,kai l:el,al,ail m:em,am,aim
    n:en,an,ain o:o p:pee,pi,pe q:kyoo,kyu,kiu,ku r:aar,ar,er s:es,as,ais t:tee,ti,te u:yoo,yu,u
    v:vee,vi,ve w:dablyoo,dablyu,dabliu x:eks,aiks y:vaai,way,wai,vai z:zed,zi,jed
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
