"""A reviewer's decisions, which outrank what informants said."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.models import Entry, Membership, Origin, Pair, Proposal, State, Verdict
from annotator.models.pair import ACCEPTED, HUMAN
from annotator.services import ledger
from bootstrapping.errors import InputError

MAX_BULK = 5000
# A ruling that would change nothing is not recorded, so a double click is one act.
ALREADY: dict[Verdict, Sequence[State]] = {
    Verdict.CHECKED: HUMAN,
    Verdict.BULK: ACCEPTED,
    Verdict.REJECTED: [State.REJECTED],
}

Row = Pair | Proposal


@dataclass(frozen=True)
class Ruling:
    act: uuid.UUID
    count: int


def rule(reviewer: Membership, rows: Sequence[Row], verdict: Verdict) -> Ruling:
    if len(rows) > MAX_BULK:
        raise InputError(f"One ruling covers at most {MAX_BULK:,} pairs. Narrow the list first.")
    return _record(reviewer, [_entry(row, verdict) for row in rows if _changes(row, verdict)])


def correct(reviewer: Membership, row: Row, native: str, english: str, *, replace: bool) -> Ruling:
    """Accept a spelling, and with `replace` reject the one that the row had."""
    rejection = [_entry(row, Verdict.REJECTED)] if replace and row.english else []
    # Last, so that it prevails where the two differ only in case.
    typed = Entry(verdict=Verdict.TYPED, native=native, english=english, origin=Origin.REVIEW)
    return _record(reviewer, [*rejection, typed])


def _changes(row: Row, verdict: Verdict) -> bool:
    if isinstance(row, Proposal):
        return bool(row.english)
    # "Not a name" and its like have no spelling to accept, but can be overruled.
    return row.state not in ALREADY[verdict] and (bool(row.english) or verdict == Verdict.REJECTED)


def _entry(row: Row, verdict: Verdict) -> Entry:
    return Entry(
        verdict=verdict,
        native=row.native,
        english=row.english,
        origin=row.origin if isinstance(row, Pair) else Origin.MINED,
        confidence=row.confidence,
    )


def _record(reviewer: Membership, entries: list[Entry]) -> Ruling:
    for entry in entries:
        entry.is_ruling = True
    act = uuid.uuid4()
    ledger.record(reviewer, act, entries)
    return Ruling(act, len(entries))
