"""A sheet as it now stands: its last filling, what people have said since, and its corrections."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

import bootstrapping
from annotator.models import Sheet, SheetResult
from annotator.services.datasets import sheet_names
from annotator.services.inference import served_models
from annotator.services.sheets import stored
from annotator.services.sheets.stored import Place
from bootstrapping.errors import InputError
from bootstrapping.sheets import Source, Spelling, spell_names
from bootstrapping.sheets.spelling import Filling, filling_of
from bootstrapping.text.orthography import Orthography

DOUBTFUL_UNDER = 0.8
# A page spells again this many of the names that new answers bear on. A job does the rest.
CAUGHT_UP = 300
FILTERS = {"doubtful": "Doubtful", "unchecked": "Not checked", "checked": "Checked"}

_between_words = re.compile(r"[\s,.()/-]+")


class Cell(NamedTuple):
    row: int
    column: int
    name: str
    spelling: str
    confidence: float
    source: str
    # Who gave this very spelling, if anyone did: the sheet, a correction, or the project's people.
    said_by: str


IN_THE_SHEET, IN_THIS_ROW, IN_THE_PROJECT = "sheet", "row", "project"


@dataclass(frozen=True, eq=False)
class Filled:
    names: stored.Names
    by_name: Mapping[str, Spelling]
    said: Set[str]  # the names that a person has spelt whole
    corrections: Mapping[tuple[int, int], str]  # by row number and column index

    @cached_property
    def filling(self) -> Filling:
        return filling_of(self.names.rows, self.names.columns, self.by_name, self.corrections)

    @cached_property
    def unchecked(self) -> dict[Place, float]:
        """By place, the confidence of each cell that no person has spelt."""
        rows, corrections, said, by_name = (
            self.names.rows,
            self.corrections,
            self.said,
            self.by_name,
        )
        return {
            (at, number): by_name[name].confidence or 0
            for number, column in enumerate(self.names.columns)
            for at, name in enumerate(column.names)
            if name and name not in said and not column.given[at]
            if (rows[at], column.index) not in corrections
        }

    @cached_property
    def doubtful(self) -> list[Place]:
        """The least confident first."""
        unchecked = self.unchecked
        return sorted(
            (at for at, p in unchecked.items() if p < DOUBTFUL_UNDER), key=unchecked.__getitem__
        )

    @cached_property
    def confidences(self) -> Counter[float]:
        return Counter(self.unchecked.values())

    def cell(self, place: Place) -> Cell:
        at, column = place[0], self.names.columns[place[1]]
        row, name = self.names.rows[at], column.names[at]
        spelling, confidence, source = self.filling[column.index][at]
        sayers = {
            IN_THIS_ROW: (row, column.index) in self.corrections,
            IN_THE_SHEET: column.given[at],
            IN_THE_PROJECT: name in self.said,
        }
        said_by = next(filter(sayers.get, sayers), "")
        return Cell(row, column.index, name, spelling, confidence or 0, source, said_by)

    def having(self, show: str) -> list[Place]:
        """The places of one of the FILTERS, or else all."""
        if show == "doubtful":
            return self.doubtful
        if show in FILTERS:
            wants_unchecked = show == "unchecked"
            return [at for at in self.names.places if (at in self.unchecked) == wants_unchecked]
        return self.names.places

    def search(self, places: list[Place], text: str) -> list[Place]:
        """Those whose name or spelling has the text, in any case."""
        wanted = text.casefold()
        columns = [(column.names, self.filling[column.index]) for column in self.names.columns]
        return [
            (at, number)
            for at, number in places
            if wanted in f"{columns[number][0][at]}\n{columns[number][1][at][0]}".casefold()
        ]


def of(sheet: Sheet, *, is_complete: bool = False) -> Filled | None:
    """None until it has been filled. A complete one heeds every answer, however long that takes."""
    results = SheetResult.objects.filter(sheet=sheet)
    if not (result := results.values_list("made_at", "revision").first()):
        return None
    changed = sheet.project.pairs.filter(revision__gt=result[1]).order_by("-revision")
    latest = changed.values_list("revision", flat=True).first()
    last_correction = sheet.corrections.order_by("-pk").values_list("pk", flat=True).first()
    try:
        return _current(sheet, *result, latest, last_correction, is_complete and bool(latest))
    except InputError:
        return None  # Removed this very moment.


def require(sheet: Sheet, *, is_complete: bool = False) -> Filled:
    if now := of(sheet, is_complete=is_complete):
        return now
    raise InputError(f"{sheet.name} is not filled in yet. Please try again in a moment.")


def corrections_of(sheet: Sheet) -> dict[tuple[int, int], str]:
    standing = sheet.corrections.filter(author__set_aside_at=None).order_by("pk")
    last = {(row, at): text for row, at, text in standing.values_list("row", "column", "spelling")}
    return {place: text for place, text in last.items() if text}


def is_said(model: bootstrapping.Model, name: str, spelling: Spelling) -> bool:
    return spelling.source == Source.CHECKED and model.key(name) in model.memory.given


@lru_cache(maxsize=stored.CACHED)
def _current(
    sheet: Sheet,
    made_at: datetime,
    revision: int,
    latest: int | None,
    last_correction: int | None,
    is_complete: bool,
) -> Filled:
    """Whatever may have changed is part of the cache's key."""
    names = stored.names_of(sheet)
    by_name, said = _stored(sheet, made_at)
    if latest and (model := _model(sheet)):
        touched = list(islice(_touched(sheet, revision), None if is_complete else CAUGHT_UP))
        again = dict(zip(touched, spell_names(model, touched), strict=True))
        by_name = by_name | again
        said = said - again.keys() | {n for n, each in again.items() if is_said(model, n, each)}
    return Filled(names, by_name, said, corrections_of(sheet))


def _model(sheet: Sheet) -> bootstrapping.Model | None:
    try:
        return served_models.in_use(sheet.project, reverse=sheet.is_reverse)
    except InputError:
        return None


@lru_cache(maxsize=stored.CACHED)
def _stored(sheet: Sheet, made_at: datetime) -> tuple[dict[str, Spelling], set[str]]:
    packed = SheetResult.objects.filter(sheet=sheet).values_list("packed", flat=True).first()
    if packed is None:
        raise InputError(stored.GONE)
    rows = list(zip(stored.names_of(sheet).counts, stored.unpack(packed), strict=True))
    return {name: Spelling(*row[:3]) for name, row in rows}, {name for name, row in rows if row[3]}


def _touched(sheet: Sheet, revision: int) -> Iterator[str]:
    """The names that were spoken of since, the latest first; then those that share their words."""
    index = _by_word(sheet, sheet.confirmed_at, sheet.project.orthography)
    changed = sheet.project.pairs.filter(revision__gt=revision).order_by("-revision")
    texts = changed.values_list("english" if sheet.is_reverse else "native", flat=True)
    keys = dict.fromkeys(sheet_names.key_of(sheet, text) for text in texts)
    having = [sorted((index.get(word, []) for word in key.split()), key=len) for key in keys if key]
    same = (
        name
        for key, lists in zip(filter(None, keys), having, strict=True)
        for name in sorted(set(lists[0]).intersection(*lists[1:2]), key=len)[:CAUGHT_UP]
        if sheet_names.key_of(sheet, name) == key
    )
    seen: set[str] = set()
    for name in chain(same, *sorted(chain(*having), key=len)):
        if name not in seen:
            seen.add(name)
            yield name


@lru_cache(maxsize=stored.CACHED)
def _by_word(
    sheet: Sheet, confirmed_at: datetime, orthography: Orthography
) -> dict[str, list[str]]:
    as_written = defaultdict[str, list[str]](list)
    for name in stored.names_of(sheet).counts:
        for word in _between_words.split(name):
            as_written[word].append(name)
    by_key = defaultdict[str, list[str]](list)
    for word, names in as_written.items():
        for key in sheet_names.key_of(sheet, word).split():
            by_key[key] += names
    return dict(by_key)
