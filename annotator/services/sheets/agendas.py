"""What speakers are to be asked about a sheet. Each filling leaves a new agenda."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import bootstrapping
from annotator.models import Sheet, SheetResult
from annotator.services.sheets import stored
from bootstrapping.sheets.agenda import agenda, can_be_asked
from bootstrapping.sheets.spelling import Spelt

# More than a team answers before the sheet is filled again.
KEPT = 3000
STEPS = 200


class Agenda(NamedTuple):
    # Names and words, the best first, each with the rows that it is expected to put right.
    chosen: list[tuple[str, float]]
    # Names in the order of a random draw of rows.
    drawn: list[str]
    # At even steps through all the questions: their number, and the rows that they put right.
    curve: list[tuple[int, float]]


def make(model: bootstrapping.Model, spelt: Mapping[str, Spelt], cells: Counter[str]) -> Agenda:
    """`cells` counts, for each name, the cells that no person has spelt."""
    items = list(agenda(model, {name: spelt[name] for name in cells}, cells))
    gains = list(enumerate(accumulate(item.rows for item in items), 1))
    # Exponential keys: whichever names are struck out, the first of the rest is a fair draw.
    rng = random.Random(len(cells))
    drawn = sorted(cells, key=lambda name: rng.expovariate(cells[name]))[:KEPT]
    return Agenda(
        [(item.text, item.rows) for item in items[:KEPT]],
        [name for name in drawn if can_be_asked(model, name)],
        gains[:: -(len(gains) // STEPS + 1)][::-1],
    )


def of(sheet: Sheet) -> Agenda:
    made = SheetResult.objects.filter(sheet=sheet).values_list("made_at", flat=True)
    return _load(sheet.pk, made.first())


@lru_cache(maxsize=16)
def _load(sheet_id: int, made_at: datetime | None) -> Agenda:
    rows = SheetResult.objects.filter(sheet=sheet_id).values_list("packed_agenda", flat=True)
    return Agenda(*stored.unpack(packed)) if (packed := rows.first()) else Agenda([], [], [])
