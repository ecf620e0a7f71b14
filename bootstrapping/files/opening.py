"""Tells the formats apart, and opens each as a table."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from bootstrapping.errors import InputError
from bootstrapping.files.cells import written_in
from bootstrapping.files.choices import SEPARATORS, Choices
from bootstrapping.files.contents import Contents
from bootstrapping.files.decoding import MAX_STREAMED_LINE, Source
from bootstrapping.files.delimited import OPENING_LINES, TextTable
from bootstrapping.files.json_lines import is_json, read_json_lines, require_json_lines
from bootstrapping.files.table import RecordTable, Table

_markup = re.compile(r"\s*<(\?xml|!--|!doctype|html|[\w:]*Transliteration)", re.IGNORECASE)


def open_tables(data: bytes, name: str, contents: Contents, choices: Choices) -> list[Table]:
    """One table, or one for each sheet that may be meant. Text is never held whole."""

    def source() -> Source:
        return Source(io.BytesIO(data), name, choices.encoding, contents.script)

    def lines() -> Iterator[str]:
        return chain.from_iterable(source().batches())

    if source().is_workbook:
        return _sheets(source(), contents, choices)
    source().check(contents.max_rows)
    blank = next(number for number, line in enumerate(lines()) if line.strip(" \t\r\n"))
    opening = list(islice(lines(), blank + OPENING_LINES))
    if contents.holds_pairs and _is_markup(opening):
        from bootstrapping.files.news_xml import read_news_xml

        return [RecordTable(name, lambda: read_news_xml(lines(), name, contents.max_rows))]
    if contents.holds_pairs and is_json(opening):
        require_json_lines(opening, name)
        return [RecordTable(name, lambda: read_json_lines(lines()))]
    _require_list(opening, name)
    return [_text_table(source(), lines, opening, contents, choices)]


def open_stream(stream: BinaryIO, name: str, contents: Contents, choices: Choices) -> list[Table]:
    """The same for rows that are read once, as they arrive."""
    script = contents.script
    source = Source(stream, name, choices.encoding, script)
    if source.is_workbook:  # its table of contents comes last
        return _sheets(source, contents, choices)
    batches, opening = source.batches(MAX_STREAMED_LINE), list[str]()
    for batch in batches:
        opening += batch
        # A header may arrive alone, and shows too little.
        is_enough = not script or any(written_in(line, script) for line in batch)
        if is_enough or len(opening) > OPENING_LINES:
            break
    if not "".join(opening).strip():
        raise InputError(f"{name} is empty.")
    _require_list(opening, name)
    rest = chain.from_iterable(batches)
    table = _text_table(source, lambda: chain(opening, rest), opening, contents, choices)
    table.sample = table.first_sample()
    return [table]


def _sheets(source: Source, contents: Contents, choices: Choices) -> list[Table]:
    from bootstrapping.files.workbook import read_workbook

    return read_workbook(source.read(), source.name, choices.sheet, is_exact=contents.is_exact)


def _text_table(
    source: Source,
    lines: Callable[[], Iterator[str]],
    opening: list[str],
    contents: Contents,
    choices: Choices,
) -> TextTable:
    separator = SEPARATORS[choices.separator] if choices.separator else None
    is_exact, has_counts = contents.is_exact, "count" in contents.roles
    return TextTable(source, lines, opening, separator, is_exact=is_exact, has_counts=has_counts)


def _is_markup(lines: list[str]) -> bool:
    return _markup.match(next(filter(str.strip, lines), "")) is not None


def _require_list(lines: list[str], name: str) -> None:
    """Or its brackets and keys would be taken for parts of names."""
    if is_json(lines) or _is_markup(lines):
        raise InputError(f"{name} is JSON, XML or HTML. Give one name a line, or a table.")
