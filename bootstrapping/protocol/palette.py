"""The keys offered to someone who has no keyboard for their script."""

from collections.abc import Iterable
from dataclasses import dataclass

from bootstrapping.text.cleaning import GERESH, GERSHAYIM
from bootstrapping.text.languages import language
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import HAN, in_script
from bootstrapping.text.units import is_ethiopic, unit_label
from bootstrapping.text.words import TSHEG

# An Ethiopic consonant has a row of eight code points, one for each vowel order.
_ORDERS = 8
# What names hold besides letters and hyphens, by script or by language.
_SIGNS = {
    "Hebr": GERESH + GERSHAYIM,
    "Cyrl": "’",
    "Jpan": "・",
    "Tibt": TSHEG,
    "Sinh": "\u200d",
    **dict.fromkeys([HAN, "Hans", "Hant"], "·"),
    **dict.fromkeys(["fa", "prs-Arab"], "\u200c"),
}
_UNSEEN = {"\u200c": "ZWNJ", "\u200d": "ZWJ"}


@dataclass(frozen=True)
class Key:
    """With no text, a gap that keeps a row's keys in their columns."""

    text: str = ""

    @property
    def label(self) -> str:
        return _UNSEEN.get(self.text) or unit_label(self.text)


@dataclass(frozen=True)
class Palette:
    keys: list[Key]
    has_vowel_orders: bool


def palette(orthography: Orthography, script: str, met: Iterable[str] = ()) -> Palette:
    """The alphabet, the rest of the language's letters, and others `met` in the project's words."""
    known = language(orthography.language)
    usual = (*known.alphabet, *known.spare_letters) if known and known.script == script else ()
    listed = dict.fromkeys([*orthography.alphabet, *usual])
    others = [letter for letter in met if letter not in listed and in_script(letter, script)]
    letters = list(dict.fromkeys([*listed, *others]))
    signs = _SIGNS.get(script, "") + _SIGNS.get(orthography.language, "") + "-"
    rows = _in_rows(letters, whole=others)
    rest = [letter for letter in letters if not is_ethiopic(letter)]
    return Palette([Key(text) for text in (*rows, *rest, *signs)], bool(rows))


def _in_rows(letters: list[str], whole: list[str]) -> list[str]:
    """Words are known by their rows alone, so those in `whole` come with every order."""
    starts = sorted({ord(letter) // _ORDERS * _ORDERS for letter in filter(is_ethiopic, letters)})
    return [
        syllable if syllable in letters or (chr(start) in whole and syllable.isalpha()) else ""
        for start in starts
        for syllable in map(chr, range(start, start + _ORDERS))
    ]
