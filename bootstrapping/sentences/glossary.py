"""A glossary from a file."""

from os import PathLike
from pathlib import Path
from typing import Self

from bootstrapping import names
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.reading import Reading
from bootstrapping.names.glossary import Term


class Glossary(names.Glossary):
    @classmethod
    def load(cls, path: str | PathLike[str], script: str | None = None) -> Self:
        return cls(read_glossary(Path(path).read_bytes(), str(path), script=script).items)


def read_glossary(
    data: bytes, name: str, *, script: str | None = None, choices: Choices = NO_CHOICES
) -> Reading[Term]:
    """Any pair file. Of an export, only the pairs that may train a model are taken."""
    pairs = read_pairs(data, name, script=script, choices=choices, keeps_latin=True)
    reading = Reading[Term]([], pairs.skipped, pairs.notes, pairs.unlisted)
    for pair in pairs.items:
        term = Term(pair.native, pair.english)
        if not pair.is_trusted:
            reading.skip(pair.row, list(term), f"its state is {pair.state}")
        elif not term.key:
            reading.skip(pair.row, list(term), "the English name has no Latin letters")
        else:
            reading.items.append(term)
    reading.skipped.sort(key=lambda skipped: skipped.row)
    reading.require_items(name, "terms")
    return reading
