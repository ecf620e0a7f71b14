"""Pair files: native⇥english, or the full export with a header and each pair's standing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bootstrapping.errors import InputError
from bootstrapping.files.columns import cell, require_undamaged
from bootstrapping.files.decoding import read_lines
from bootstrapping.files.numbers import parse_number
from bootstrapping.files.pair_layout import Layout, find_layout
from bootstrapping.files.reading import COMMENT, DAMAGED, HEADING, TOO_LONG, Reading, is_damaged
from bootstrapping.files.table import Table, write_row
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.english import fold_english
from bootstrapping.text.scripts import LATIN, in_script, script_name
from bootstrapping.text.words import has_letter

MAX_PAIRS = 2_000_000

FULL_HEADER = ("native", "english", "state", "origin", "confidence", "type")
TRUSTED_STATES = ("typed", "checked", "bulk")


@dataclass(frozen=True)
class PairRow:
    native: str
    english: str
    row: int = 0
    state: str = ""
    origin: str = ""
    confidence: float | None = None
    type: str = ""
    group: str = ""

    @property
    def is_trusted(self) -> bool:
        """Whether the pair may train a model. A plain file's pairs have no state, and all do."""
        return not self.state or self.state in TRUSTED_STATES

    @property
    def is_rejected(self) -> bool:
        return self.state == "rejected"


class _UnusableRow(Exception):
    """Its message is the reason for skipping the row."""


def read_pairs(data: bytes, name: str, *, script: str | None = None) -> Reading[PairRow]:
    """Clean pairs in the file's order. Without a script, any but Latin marks the native side."""
    lines, notes = read_lines(data, name, script)
    if len(lines) - lines.count("") > MAX_PAIRS:
        raise InputError(f"{name} has more than {MAX_PAIRS:,} rows. Use a part of it.")
    table = Table(lines)
    require_undamaged(table, name)
    layout = find_layout(table, name, script)
    reading = Reading[PairRow](notes=notes + layout.notes)
    turned = 0
    for number, cells in table.rows():
        if number <= layout.last_heading:
            reading.skip(number, cells, HEADING)
            continue
        try:
            pair = _read_row(number, cells, layout)
        except _UnusableRow as reason:
            reading.skip(number, cells, str(reason))
        else:
            reading.items.append(pair)
            turned += pair.native != clean(cell(cells, layout.columns["native"]))
    if turned:
        reading.notes.append(
            f"Rows with their two names the other way round, now turned: {turned}."
        )
    reading.require_items(name, "pairs")
    return reading


def write_pairs(rows: Iterable[PairRow], *, full: bool = False) -> Iterator[str]:
    """Lines, each with its line break. Only the full form keeps more than the two names."""
    if not full:
        yield from (write_row((pair.native, pair.english)) for pair in rows)
        return
    pairs = list(rows)
    header = (*FULL_HEADER, "group") if any(pair.group for pair in pairs) else FULL_HEADER
    yield write_row(header)
    for pair in pairs:
        values = (getattr(pair, column) for column in header)
        yield write_row("" if value is None else str(value) for value in values)


def _read_row(number: int, cells: list[str], layout: Layout) -> PairRow:
    fields = {role: cell(cells, column) for role, column in layout.columns.items()}
    if max(map(len, fields.values())) > MAX_NAME_LENGTH:
        raise _UnusableRow(TOO_LONG)
    fields = {role: clean(text) for role, text in fields.items()}
    native, english = fields.pop("native"), fields.pop("english")
    if cells[0].startswith(("# ", "##")) and not layout.is_export:
        raise _UnusableRow(COMMENT)
    if not native or not english:
        raise _UnusableRow("only one of the two names is given")
    if layout.width and any(cells[layout.width :]):
        raise _UnusableRow("more cells than the other rows; put quotes around a name with a comma")
    if layout.is_export:
        # Its names are taken as they are: their authors have already overruled our warnings.
        if layout.columns["state"] >= len(cells):
            raise _UnusableRow("the row ends before its state")
    else:
        if layout.script != LATIN and in_script(native, LATIN) and not in_script(english, LATIN):
            native, english = english, native
        _check_names(native, english, layout.script)
    confidence = _confidence(fields.pop("confidence", ""))
    state = fields.pop("state", "").lower()
    return PairRow(native, english, row=number, state=state, confidence=confidence, **fields)


def _check_names(native: str, english: str, script: str | None) -> None:
    if is_damaged(native) or is_damaged(english):
        raise _UnusableRow(DAMAGED)
    if not has_letter(native):
        raise _UnusableRow("the native name has no letters")
    if not fold_english(english):
        raise _UnusableRow("the English name has no Latin letters")
    if script and not in_script(native, script):
        raise _UnusableRow(f"the native name is not in the {script_name(script)} script")
    if not script and native.isascii():
        raise _UnusableRow("both names are in Latin letters")


def _confidence(text: str) -> float | None:
    if not text:
        return None
    number = parse_number(text, grouped=False)
    if number is None or number > 1:
        raise _UnusableRow(f'the confidence "{text[:20]}" is not a number from 0 to 1')
    return number
