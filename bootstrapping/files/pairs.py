"""Pair files: two names a row, or an export with each pair's standing, in any of its formats."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bootstrapping.files.cells import has_no_value, written_in
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.contents import PAIRS, TRUSTED_STATES
from bootstrapping.files.delimited import TextTable
from bootstrapping.files.layout import Layout, lay_out
from bootstrapping.files.numbers import parse_number
from bootstrapping.files.reading import (
    COMMENT,
    DAMAGED,
    HEADING,
    NO_VALUE,
    TOO_LONG,
    Reading,
    is_comment,
    is_damaged,
)
from bootstrapping.files.table import Record, write_row
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.english import fold_english
from bootstrapping.text.scripts import LATIN, script_name
from bootstrapping.text.words import has_letter

FULL_HEADER = ("native", "english", "state", "origin", "confidence", "type", "gold")
GOLD = "yes"

# "Ali / Aly" and "Alex/Sasha", but not the abbreviation G/Mariam.
_alternatives = re.compile(r"\w( / ?| ?/ )\w")
_slashed = re.compile(r"[^\W\d]{3}/[^\W\d]{3}")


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


class _Rules(NamedTuple):
    script: str | None
    target: str = LATIN
    # An export's names are taken as they are: their authors have overruled our warnings.
    is_export: bool = False
    keeps_latin: bool = False


class _UnusableRow(Exception):
    """Its message is the reason for skipping the row."""


def read_pairs(
    data: bytes,
    name: str,
    *,
    script: str | None = None,
    target: str | None = LATIN,
    choices: Choices = NO_CHOICES,
    keeps_latin: bool = False,
) -> Reading[PairRow]:
    """Clean pairs in the file's order. Without a script, any but Latin marks the native side.

    `target` is the script of the name that goes in the `english` field. With None, that is the
    column in Latin letters, or the second column if there is none. With `keeps_latin`, a native
    name may be in Latin letters, as BBC is in a glossary.
    """
    reading = Reading[PairRow]()
    layout = lay_out(data, name, PAIRS.written(script, target), choices)
    reading.items += stream_pairs(layout, reading, keeps_latin=keeps_latin)
    return reading


def stream_pairs(
    layout: Layout, reading: Reading[PairRow], *, keeps_latin: bool = False
) -> Iterator[PairRow]:
    """One at a time, so that a large file is never held. The reading gets all but the pairs."""
    contents, roles = layout.require().contents, layout.roles
    script, target = contents.script, contents.target or layout.script("english")
    reading.notes += layout.notes()
    if not script and (target != LATIN or layout.script("native") == LATIN):
        script = layout.script("native")
    if script == target == LATIN:
        native = layout.columns[roles["native"][0]]
        reading.notes.append(f"Both names are in Latin letters; {native} was taken as native.")
    is_empty = True
    rules = _Rules(script, target, bool(roles.get("state")), keeps_latin)
    for pair in _pairs(_records(layout), reading, rules):
        is_empty = False
        yield pair
    if is_empty:
        raise reading.nothing_found(layout.table.place, "pairs")


def read_records(records: Iterable[Record], script: str | None) -> Reading[PairRow]:
    reading = Reading[PairRow]()
    reading.items += _pairs(records, reading, _Rules(script))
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


def holds_alternatives(name: str, spelling: str) -> bool:
    """A slash that both have may be part of the name."""
    both = f"{name}\n{spelling}"
    if "/" not in both:
        return False
    is_one_sided = ("/" in name) != ("/" in spelling)
    return bool(_alternatives.search(both) or (is_one_sided and _slashed.search(both)))


def _records(layout: Layout) -> Iterator[Record]:
    table, state = layout.table, layout.index("state")
    columns = [(role, some[0]) for role, some in layout.roles.items() if some]
    has_commas = isinstance(table, TextTable) and table.separator != "\t"
    for row in table.rows():
        fields = {role: row.cell(column) for role, column in columns}
        fault = row.fault
        if layout.is_heading(row):
            fault = HEADING
        elif is_comment(row.cells) and state is None and not fault:
            # A name may start as a comment does. A comment may hold a comma, but hardly a tab.
            fault = COMMENT if has_commas or not (fields["native"] and fields["english"]) else ""
        # The columns that are not read may be private, so a report quotes them only if it must.
        yield Record(row.number, fields, fault, row.cells if fault else None)


def _pairs(
    records: Iterable[Record], reading: Reading[PairRow], rules: _Rules
) -> Iterator[PairRow]:
    turned = 0
    for record in records:
        try:
            pair = _read_record(record, rules)
        except _UnusableRow as reason:
            reading.skip(record.row, record.shown or list(record.fields.values()), str(reason))
        else:
            given = record.fields["native"]
            turned += pair.native != given and pair.native != clean(given)
            yield pair
    if turned:
        reading.notes.append(
            f"Rows with their two names the other way round, now turned: {turned}."
        )


def _read_record(record: Record, rules: _Rules) -> PairRow:
    script, target, is_export, keeps_latin = rules
    if record.fault:
        raise _UnusableRow(record.fault)
    fields = {role: text for role, text in record.fields.items() if role in PAIRS.roles}
    if max(map(len, fields.values()), default=0) > MAX_NAME_LENGTH:
        raise _UnusableRow(TOO_LONG)
    fields = {role: clean(text) for role, text in fields.items()}
    native, english = fields.pop("native", ""), fields.pop("english", "")
    if not native or not english:
        raise _UnusableRow("only one of the two names is given")
    if not is_export:
        if _is_turned(native, english, script, target):
            native, english = english, native
        is_kept = keeps_latin and written_in(native, LATIN)
        _check_names(native, english, LATIN if is_kept else script, target)
    confidence = _confidence(fields.pop("confidence", ""))
    # Among labelled pairs, one that has lost its label must not pass for checked.
    state = fields.pop("state", "").lower() or ("unchecked" if is_export else "")
    return PairRow(native, english, row=record.row, state=state, confidence=confidence, **fields)


def _is_turned(native: str, english: str, script: str | None, target: str) -> bool:
    if script and written_in(native, script):
        return False
    return written_in(native, target) and not written_in(english, target)


def _check_names(native: str, english: str, script: str | None, target: str) -> None:
    if has_no_value(native) or has_no_value(english):
        raise _UnusableRow(NO_VALUE)
    if holds_alternatives(native, english):
        raise _UnusableRow("more than one name in a cell; give each a row of its own")
    if is_damaged(native) or is_damaged(english):
        raise _UnusableRow(DAMAGED)
    if not has_letter(native):
        raise _UnusableRow("the native name has no letters")
    if target == LATIN and not fold_english(english):
        raise _UnusableRow("the English name has no Latin letters")
    if target != LATIN and not written_in(english, target):
        raise _UnusableRow(f"the second name is not in the {script_name(target)} script")
    if script and not written_in(native, script):
        raise _UnusableRow(f"the native name is not in the {script_name(script)} script")
    if not script and native.isascii():
        raise _UnusableRow("both names are in Latin letters")


def _confidence(text: str) -> float | None:
    if not text:
        return None
    number = parse_number(text, grouped=False)
    if number is None or number > 1:
        raise _UnusableRow("the confidence is not a number from 0 to 1")
    return number
