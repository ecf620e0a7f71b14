"""Pair files: two names a row, or an export with each pair's standing, in any of its formats."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from bootstrapping.files.columns import cell, require_script, require_undamaged
from bootstrapping.files.decoding import is_markup, read_lines
from bootstrapping.files.json_lines import is_json, read_json_lines
from bootstrapping.files.numbers import parse_number
from bootstrapping.files.pair_layout import DETAILS, Layout, find_layout
from bootstrapping.files.reading import (
    COMMENT,
    DAMAGED,
    HEADING,
    TOO_LONG,
    Reading,
    Record,
    is_comment,
    is_damaged,
)
from bootstrapping.files.sides import find_sides
from bootstrapping.files.table import Table, write_row
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.english import fold_english
from bootstrapping.text.scripts import LATIN, in_script, main_script, script_name
from bootstrapping.text.words import has_letter

MAX_PAIRS = 2_000_000

FULL_HEADER = ("native", "english", "state", "origin", "confidence", "type", "gold")
GOLD = "yes"
TRUSTED_STATES = ("typed", "checked", "bulk")

_SIDES = ("native", "english")
_FIELDS = frozenset({*_SIDES, *DETAILS})
_SAMPLE = 500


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
    gold: str = ""

    @property
    def is_trusted(self) -> bool:
        """Whether the pair may train a model. A plain file's pairs have no state, and all do."""
        return not self.state or self.state in TRUSTED_STATES

    @property
    def is_rejected(self) -> bool:
        return self.state == "rejected"

    @property
    def is_gold(self) -> bool:
        return self.gold.lower() == GOLD


class _UnusableRow(Exception):
    """Its message is the reason for skipping the row."""


def read_pairs(
    data: bytes, name: str, *, script: str | None = None, target: str | None = LATIN
) -> Reading[PairRow]:
    """Clean pairs in the file's order. Without a script, any but Latin marks the native side.

    `target` is the script of the name that goes in the `english` field. With None, that is the
    column in Latin letters, or the second column if there is none.
    """
    lines, notes = read_lines(data, name, script, MAX_PAIRS)
    if is_markup(lines):
        from bootstrapping.files.news_xml import read_news_xml

        records = read_news_xml(lines, name, MAX_PAIRS)
        reading = _read_named_fields(records, name, script, target)
    elif is_json(lines):
        reading = _read_named_fields(list(read_json_lines(lines, name)), name, script, target)
    else:
        reading = _read_table(Table(lines), name, script, target)
    reading.notes[:0] = notes
    reading.require_items(name, "pairs")
    return reading


def read_records(
    records: Iterable[Record], script: str | None, *, target: str = LATIN, is_export: bool = False
) -> Reading[PairRow]:
    """An export's names are taken as they are: their authors have overruled our warnings."""
    reading = Reading[PairRow]()
    turned = 0
    for record in records:
        try:
            pair = _read_record(record, script, target, is_export)
        except _UnusableRow as reason:
            reading.skip(record.row, record.shown or list(record.fields.values()), str(reason))
        else:
            reading.items.append(pair)
            turned += pair.native != clean(record.fields["native"])
    if turned:
        reading.notes.append(
            f"Rows with their two names the other way round, now turned: {turned}."
        )
    return reading


def write_pairs(rows: Iterable[PairRow], *, full: bool = False) -> Iterator[str]:
    """Lines, each with its line break. Only the full form keeps more than the two names."""
    if not full:
        yield from (write_row((pair.native, pair.english)) for pair in rows)
        return
    pairs = list(rows)
    header = full_header(pairs)
    yield write_row(header)
    for pair in pairs:
        values = (getattr(pair, column) for column in header)
        yield write_row("" if value is None else str(value) for value in values)


def full_header(pairs: Iterable[PairRow]) -> tuple[str, ...]:
    return (*FULL_HEADER, "group") if any(pair.group for pair in pairs) else FULL_HEADER


def _read_table(
    table: Table, name: str, script: str | None, target: str | None
) -> Reading[PairRow]:
    require_undamaged(table, name)
    layout = find_layout(table, name, script, target)
    is_tsv = table.delimiter == "\t"
    records = (_table_record(number, cells, layout, is_tsv) for number, cells in table.rows())
    reading = read_records(records, layout.script, target=layout.target, is_export=layout.is_export)
    reading.notes[:0] = layout.notes
    return reading


def _table_record(number: int, cells: list[str], layout: Layout, is_tsv: bool) -> Record:
    fields = {role: cell(cells, column) for role, column in layout.columns.items()}
    # A name may start as a comment does. A comment may hold a comma, but hardly a tab.
    is_pair = layout.is_export or (is_tsv and fields["native"] and fields["english"])
    fault = ""
    if number <= layout.last_heading:
        fault = HEADING
    elif is_comment(cells) and not is_pair:
        fault = COMMENT
    elif layout.width and any(cells[layout.width :]):
        fault = "more cells than the other rows; put quotes around a name with a comma"
    elif layout.is_export and layout.columns["state"] >= len(cells):
        fault = "the row ends before its state"
    return Record(number, fields, fault, cells)


def _read_named_fields(
    records: list[Record], name: str, script: str | None, target: str | None
) -> Reading[PairRow]:
    sample = [record.fields for record in records[:: len(records) // _SAMPLE + 1]]
    names = [[fields[side] for fields in sample if fields.get(side)] for side in _SIDES]
    if sides := find_sides(dict(enumerate(names)), script, target, name):
        script, target = sides.script, sides.target
        if sides.english < sides.native:
            records = list(map(_turned, records))
    else:
        target = LATIN
        if not script and all(main_script([text]) in (LATIN, None) for text in chain(*names)):
            script = LATIN
    is_export = any("state" in record.fields for record in records)
    reading = read_records(records, script, target=target, is_export=is_export)
    if script and reading.items:
        spread = reading.items[:: len(reading.items) // _SAMPLE + 1]
        require_script([pair.native for pair in spread], script, name)
    return reading


def _turned(record: Record) -> Record:
    other = dict(zip(_SIDES, reversed(_SIDES), strict=True))
    return record._replace(fields={other.get(k, k): text for k, text in record.fields.items()})


def _read_record(record: Record, script: str | None, target: str, is_export: bool) -> PairRow:
    if record.fault:
        raise _UnusableRow(record.fault)
    fields = {role: text for role, text in record.fields.items() if role in _FIELDS}
    if max(map(len, fields.values()), default=0) > MAX_NAME_LENGTH:
        raise _UnusableRow(TOO_LONG)
    fields = {role: clean(text) for role, text in fields.items()}
    native, english = fields.pop("native", ""), fields.pop("english", "")
    if not native or not english:
        raise _UnusableRow("only one of the two names is given")
    if not is_export:
        if script != target and in_script(native, target) and not in_script(english, target):
            native, english = english, native
        _check_names(native, english, script, target)
    confidence = _confidence(fields.pop("confidence", ""))
    # Among labelled pairs, one that has lost its label must not pass for checked.
    state = fields.pop("state", "").lower() or ("unchecked" if is_export else "")
    return PairRow(native, english, row=record.row, state=state, confidence=confidence, **fields)


def _check_names(native: str, english: str, script: str | None, target: str) -> None:
    if is_damaged(native) or is_damaged(english):
        raise _UnusableRow(DAMAGED)
    if not has_letter(native):
        raise _UnusableRow("the native name has no letters")
    if target == LATIN and not fold_english(english):
        raise _UnusableRow("the English name has no Latin letters")
    if target != LATIN and not in_script(english, target):
        raise _UnusableRow(f"the second name is not in the {script_name(target)} script")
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
