"""Reading an uploaded file: what it would bring, and the table that shows how it was read."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

from annotator.models import Project, Upload
from annotator.services.datasets import test_set
from annotator.services.text import glossary
from bootstrapping.errors import InputError
from bootstrapping.files.choices import Choices
from bootstrapping.files.contents import ENGLISH_NAMES, PAIRS, TITLES, VOCABULARY, Contents
from bootstrapping.files.delimited import TextTable
from bootstrapping.files.layout import Layout, lay_out
from bootstrapping.files.pairs import PairRow, stream_pairs
from bootstrapping.files.reading import Reading
from bootstrapping.files.table import Row
from bootstrapping.files.titles import titles_of
from bootstrapping.files.words import english_names_of, vocabulary_of
from bootstrapping.runtime.parallel import batched

SAMPLE_SIZE = 10
SKIPPED_SAMPLE_SIZE = 50
SHOWN_ROWS = 6
SHOWN_CHARACTERS = 80
# Each has a field in the form, and Django takes a thousand.
SHOWN_COLUMNS = 900
PACKED_AT_ONCE = 20_000


@dataclass(frozen=True)
class Preview:
    fields: dict[str, Any]  # of its Upload
    parts: list[bytes]
    table: dict[str, Any] | None = None
    problem: InputError | None = None
    text: bytes = b""  # if it is running text


def read(project: Project, kind: str, name: str, data: bytes, choices: Choices) -> Preview:
    layout = None
    try:
        layout = lay_out(data, name, contents_of(project, kind), choices)
        taken = packed(kind, *_reading(project, kind, layout))
    except InputError as problem:
        table = shown(layout) | {"problem": str(problem)}
        return replace(packed(kind, Reading(), []), table=table, problem=problem)
    text = bytearray()
    for line in layout.table.lines() if layout.is_text else ():
        text += f"{line}\n".encode()
    return replace(taken, table=shown(layout), text=bytes(text))


def contents_of(project: Project, kind: str) -> Contents:
    if kind in (Upload.Kind.PAIRS, Upload.Kind.TEST, Upload.Kind.GLOSSARY):
        return PAIRS.written(project.script)
    if kind == Upload.Kind.VOCABULARY:
        return VOCABULARY.written(project.script)
    return TITLES if kind == Upload.Kind.TITLES else ENGLISH_NAMES


def packed(kind: str, reading: Reading[Any], items: Iterable[Any]) -> Preview:
    """Packs the items as they come. Only then is the reading complete."""
    sample: list[Any] = []
    parts, taken = [], 0
    for batch in batched(map(_plain, items), PACKED_AT_ONCE):
        sample += batch[: SAMPLE_SIZE - len(sample)]
        taken += len(batch)
        parts.append(Upload.pack(batch))
    fields = {
        "kind": kind,
        "taken": taken,
        "skipped": reading.reasons.total(),
        "packed_items": parts[0] if parts else Upload.pack([]),
        "report": {
            "sample": sample,
            "skipped": [asdict(row) for row in reading.skipped[:SKIPPED_SAMPLE_SIZE]],
            "reasons": reading.reasons.most_common(SAMPLE_SIZE),
            "notes": reading.notes,
        },
    }
    return Preview(fields, parts[1:])


def shown(layout: Layout | None) -> dict[str, Any]:
    """What a page needs, as JSON. Without a layout, the file's letters could not be read."""
    if layout is None:
        return {"is_delimited": True}
    table = layout.table
    roles = {index: role for role, some in layout.roles.items() for index in some}
    columns = layout.columns[:SHOWN_COLUMNS]
    if columns:
        above = sum(row.number <= layout.header_row for row in table.sample)
        rows, width = table.sample[: above + SHOWN_ROWS], len(columns)
    else:
        lines = ((n, line) for n, line in enumerate(table.lines(), 1) if line.strip())
        rows, width = [Row(n, [line]) for n, line in islice(lines, SHOWN_ROWS)], 1
    return {
        "is_delimited": isinstance(table, TextTable),
        "is_text": layout.is_text,
        "sheet": table.sheet,
        "sheets": list(table.sheets),
        "has_keys": bool(table.keys),
        "header_row": layout.header_row,
        "columns": [
            {
                "letter": c.letter,
                "heading": c.heading[:SHOWN_CHARACTERS],
                "role": roles.get(c.index),
            }
            for c in columns
        ],
        "rows": [
            {"number": row.number, "cells": [_shortened(row.cell(at)) for at in range(width)]}
            for row in rows
        ],
    }


def _reading(project: Project, kind: str, layout: Layout) -> tuple[Reading[Any], Iterable[Any]]:
    if not layout.contents.holds_pairs:
        readers = {Upload.Kind.VOCABULARY: vocabulary_of, Upload.Kind.TITLES: titles_of}
        words: Any = readers.get(Upload.Kind(kind), english_names_of)
        listed = words(layout)
        return listed, listed.items
    reading = Reading[PairRow]()
    pairs = stream_pairs(layout, reading, keeps_latin=kind == Upload.Kind.GLOSSARY)
    if kind == Upload.Kind.PAIRS:
        return reading, pairs
    is_test = kind == Upload.Kind.TEST
    most = test_set.MAX_PAIRS if is_test else glossary.MAX_TERMS
    accepted = list(islice(_accepted(pairs, reading), most + 1))
    if not accepted:
        raise InputError(f"{layout.table.place} holds no accepted pairs.")
    if len(accepted) > most:
        what, unit = ("A test set", "pairs") if is_test else ("A glossary", "terms")
        raise InputError(f"{what} holds at most {most:,} {unit}, and this file has more.")
    if is_test:
        _check_test(project, accepted, reading)
    return reading, accepted


def _accepted(pairs: Iterable[PairRow], reading: Reading[PairRow]) -> Iterator[PairRow]:
    """A full export also lists spellings that are wrong, or that nobody has judged."""
    for pair in pairs:
        if pair.is_trusted:
            yield pair
        else:
            reading.skip(pair.row, [pair.native, pair.english], "not an accepted pair")


def _check_test(project: Project, pairs: list[PairRow], reading: Reading[PairRow]) -> None:
    test_set.check_room(project, len(pairs))
    keys = {project.orthography.key(pair.native) for pair in pairs}
    if known := project.pairs.filter(key__in=keys).count_names():
        reading.notes.append(
            f"{known:,} of these names are among the pairs, and will be left out of training."
        )


def _plain(item: Any) -> Any:
    if not isinstance(item, PairRow):
        return item
    return {name: value for name, value in vars(item).items() if value not in ("", None)}


def _shortened(text: str) -> str:
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…"
