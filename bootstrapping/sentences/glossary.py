"""A glossary from a file."""

from itertools import filterfalse
from os import PathLike
from pathlib import Path
from typing import Self

from bootstrapping import names
from bootstrapping.files.decoding import read_lines
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.reading import Reading, Skipped
from bootstrapping.names.glossary import Term
from bootstrapping.text.scripts import LATIN, in_script

_BETWEEN_CELLS = " | "
_NOT_NATIVE = ("the native name is not in", "both names are in Latin")


class Glossary(names.Glossary):
    @classmethod
    def load(cls, path: str | PathLike[str], script: str | None = None) -> Self:
        return cls(read_glossary(Path(path).read_bytes(), str(path), script=script).items)


def read_glossary(data: bytes, name: str, *, script: str | None = None) -> Reading[Term]:
    """Any pair file. Of an export, only the pairs that may train a model are taken."""
    pairs = read_pairs(data, name, script=script)
    reading, terms = Reading[Term]([], [], pairs.notes), []
    for pair in pairs.items:
        term = Term(pair.native, pair.english)
        if not pair.is_trusted:
            reading.skip(pair.row, list(term), f"its state is {pair.state}")
        elif not term.key:
            reading.skip(pair.row, list(term), "the English name has no Latin letters")
        else:
            terms.append((pair.row, term))
    in_latin = [skipped for skipped in pairs.skipped if _stays_in_latin(skipped)]
    if in_latin:
        first = pairs.items[0]
        line = "".join(read_lines(data, name, script)[0][first.row - 1 : first.row])
        step = -1 if 0 <= line.find(first.english) < line.find(first.native) else 1
        terms += [(each.row, Term(*each.text.split(_BETWEEN_CELLS)[::step])) for each in in_latin]
    reading.items = [term for _, term in sorted(terms, key=lambda each: each[0])]
    reading.skipped += filterfalse(_stays_in_latin, pairs.skipped)
    reading.skipped.sort(key=lambda skipped: skipped.row)
    reading.require_items(name, "terms")
    return reading


def _stays_in_latin(skipped: Skipped) -> bool:
    """BBC is no pair to learn from, but it is a term."""
    cells = skipped.text.split(_BETWEEN_CELLS)
    is_latin = len(cells) == 2 and all(in_script(cell, LATIN) for cell in cells)
    return is_latin and skipped.reason.startswith(_NOT_NATIVE)
