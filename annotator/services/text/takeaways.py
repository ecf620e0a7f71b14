"""A result of Try it, as text to copy or to download. It travels in its page, and is not kept."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from annotator.services.inference.transliteration import Candidate
from bootstrapping.files.table import write_row

if TYPE_CHECKING:
    from bootstrapping.names import MarkedName
    from bootstrapping.sentences import Rendering


class Takeaway(NamedTuple):
    what: str  # as its buttons name it
    filename: str
    text: str

    @property
    def url(self) -> str:
        return "data:application/octet-stream," + quote(self.text, safe="")


def of_spellings(name: str, answers: Iterable[Candidate]) -> list[Takeaway]:
    rows = ((name, each.text, each.confidence, each.sources) for each in answers)
    return [_table("spellings", ("name", "spelling", "confidence", "sources"), rows)]


def of_titles(name: str, titles: Iterable[tuple[str, float]]) -> list[Takeaway]:
    return [_table("titles", ("name", "title", "score"), ((name, *each) for each in titles))]


def of_marks(names: Iterable[MarkedName], *, has_titles: bool) -> list[Takeaway]:
    header = ("name", "base", "type", "spelling", "confidence", "sources")
    rows = (
        (n.text, n.base, n.type, n.spelling, n.confidence, n.sources, *(t for t, _ in n.titles))
        for n in names
    )
    return [_table("names", (*header, "title") if has_titles else header, rows)]


def of_rendering(rendering: Rendering) -> list[Takeaway]:
    rows = (
        (name.text, name.type, best.spelling, best.confidence, best.sources)
        for name in rendering.names
        for best in name.spellings[:1]
    )
    return [
        Takeaway("text", "text.txt", rendering.rewritten),
        _table("names", ("name", "type", "spelling", "confidence", "sources"), rows),
    ]


def _table(what: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Takeaway:
    lines = dict.fromkeys(write_row(map(_cell, row)) for row in (header, *rows))
    return Takeaway(what, f"{what}.tsv", "".join(lines))


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(value)
    return f"{value:.4f}" if isinstance(value, float) else " ".join(str(value).split())
