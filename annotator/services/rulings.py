"""A reviewer's decisions, which outrank what informants said."""

import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from annotator.models import (
    Entry,
    Event,
    Membership,
    NameType,
    Origin,
    Pair,
    Proposal,
    State,
    Verdict,
)
from annotator.models.pair import ABOUT_THE_WORD, ACCEPTED, HUMAN, OBJECTED_TO
from annotator.services import ledger, locks, schedule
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
    # Rejected and disputed pairs that a bulk acceptance left as they were.
    skipped: int = 0


def rule(reviewer: Membership, rows: Sequence[Row], verdict: Verdict) -> Ruling:
    _check_size(rows)
    allowed = [row for row in rows if not (verdict == Verdict.BULK and _is_objected_to(row))]
    ruling = _record(reviewer, [_entry(row, verdict) for row in allowed if _changes(row, verdict)])
    return Ruling(ruling.act, ruling.count, skipped=len(rows) - len(allowed))


def classify(reviewer: Membership, pairs: Sequence[Pair], name_type: NameType) -> Ruling:
    """Say what kind of name each is, and nothing of its spelling."""
    _check_size(pairs)
    entries = [
        _entry(p, Verdict.CLASSIFIED) for p in pairs if p.english and p.name_type != name_type
    ]
    for entry in entries:
        entry.name_type = name_type
    if entries:
        schedule.after_new_types(reviewer.project)
    return _record(reviewer, entries)


def correct(reviewer: Membership, row: Row, native: str, english: str, *, replace: bool) -> Ruling:
    """Accept a spelling, and with `replace` reject the one that the row had."""
    rejection = [_entry(row, Verdict.REJECTED)] if replace and row.english else []
    # Last, so that it prevails where the two differ only in case.
    typed = Entry(verdict=Verdict.TYPED, native=native, english=english, origin=Origin.REVIEW)
    typed.name_type = row.name_type if isinstance(row, Pair) else ""
    return _record(reviewer, [*rejection, typed])


@transaction.atomic
def settle(reviewer: Membership, pairs: Sequence[Pair], right: Collection[int]) -> Ruling:
    """Uphold the pairs whose ids are in `right`, however many, and reject the others."""
    locks.hold(reviewer.project_id)
    upheld = [pair for pair in pairs if pair.pk in right]
    if len({bool(pair.english) for pair in upheld}) > 1:
        raise InputError("A word cannot both have a spelling and have none. Tick one or the other.")
    if ruled_on([pair.pk for pair in pairs]) >= {pair.pk for pair in pairs}:
        raise InputError("A reviewer has already ruled on this. See the pair’s history.")
    verdicts = [_upholding(pair) if pair in upheld else Verdict.REJECTED for pair in pairs]
    return _record(reviewer, list(map(_entry, pairs, verdicts)))


def ruled_on(pair_ids: Sequence[int]) -> set[int]:
    found: set[int] = set()
    for start in range(0, len(pair_ids), MAX_BULK):
        some = standing_rulings().filter(pair__in=pair_ids[start : start + MAX_BULK])
        found.update(some.values_list("pair", flat=True))
    return found


def standing_rulings() -> QuerySet[Entry]:
    """On spellings and words."""
    rulings = Entry.objects.filter(is_ruling=True, undone_by=None, author__set_aside_at=None)
    return rulings.exclude(verdict=Verdict.CLASSIFIED)


@transaction.atomic
def mark_gold(reviewer: Membership, pairs: Sequence[Pair], *, is_gold: bool) -> int:
    """Only an accepted pair can be gold. Returns how many changed."""
    locks.hold(reviewer.project_id)
    changed = [p for p in pairs if p.is_gold != is_gold and (p.is_accepted or not is_gold)]
    Pair.objects.filter(pk__in=[pair.pk for pair in changed]).update(is_gold=is_gold)
    text = "Marked as gold" if is_gold else "Took the gold mark off"
    Event.objects.bulk_create(
        Event(project_id=pair.project_id, author=reviewer, text=text, pair=pair) for pair in changed
    )
    return len(changed)


def _check_size(rows: Sequence[Row]) -> None:
    if len(rows) > MAX_BULK:
        raise InputError(f"One ruling covers at most {MAX_BULK:,} pairs. Narrow the list first.")


def _upholding(pair: Pair) -> Verdict:
    if pair.english:
        return Verdict.CHECKED
    return Verdict(pair.state) if pair.state in ABOUT_THE_WORD else Verdict.NOT_A_NAME


def _is_objected_to(row: Row) -> bool:
    return isinstance(row, Pair) and row.state in OBJECTED_TO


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
