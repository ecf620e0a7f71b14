"""A reviewer's decisions, which outrank what informants said."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet

from annotator.models import Entry, Membership, NameType, Origin, Pair, Proposal, State, Verdict
from annotator.models.pair import ABOUT_THE_WORD, ACCEPTED, HUMAN, OBJECTED_TO
from annotator.services.annotations import ledger
from annotator.services.common import locks
from annotator.services.training import schedule
from bootstrapping.errors import InputError

MAX_BULK = 5000
# A ruling that would change nothing is not recorded, so a double click is one act.
ALREADY: dict[Verdict, Sequence[State]] = {
    Verdict.CHECKED: HUMAN,
    Verdict.BULK: ACCEPTED,
    Verdict.REJECTED: [State.REJECTED],
}
# Why a row is skipped.
GONE = "no longer in the project"
NO_SPELLING = "there is no spelling"
OBJECTION = "what someone objected to is only accepted one by one"

Row = Pair | Proposal
R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Ruling:
    act: uuid.UUID
    count: int
    # The rows that it left as they were, by the reason.
    skipped: dict[str, list[Row]] = field(default_factory=dict)


@transaction.atomic
def rule(reviewer: Membership, rows: Iterable[Row], verdict: Verdict) -> Ruling:
    listed = _take(reviewer, rows)
    known = reviewer.project.pairs.standing().filter(key__in={row.key for row in listed})
    pairs = {(pair.key, pair.english_key): pair for pair in known}
    unnamed = {pair.key for pair in pairs.values() if pair.state in ABOUT_THE_WORD}

    def hindrance(row: Row) -> str:
        state = row.state if isinstance(row, Pair) else ""
        if state in ALREADY[verdict]:
            return "already rejected" if verdict == Verdict.REJECTED else "already accepted"
        # "Not a name" and its like have no spelling to accept, but can be overruled.
        if not row.english and not (state and verdict == Verdict.REJECTED):
            return NO_SPELLING
        is_objected_to = state in OBJECTED_TO or row.key in unnamed
        return OBJECTION if verdict == Verdict.BULK and is_objected_to else ""

    # People may have spoken of a proposal since it was shown.
    current = [pairs.get((row.key, row.english.casefold()), row) for row in listed]
    return _record_each(reviewer, current, hindrance, lambda row: _entry(row, verdict))


@transaction.atomic
def classify(reviewer: Membership, pairs: Iterable[Pair], name_type: NameType) -> Ruling:
    """Say what kind of name each is, and nothing of its spelling."""

    def hindrance(pair: Pair) -> str:
        if not pair.english:
            return NO_SPELLING
        return "already of this type" if pair.name_type == name_type else ""

    listed = _take(reviewer, pairs)
    ruling = _record_each(reviewer, listed, hindrance, lambda p: _mark(p, name_type=name_type))
    if ruling.count:
        schedule.after_new_types(reviewer.project)
    return ruling


@transaction.atomic
def mark_gold(reviewer: Membership, pairs: Iterable[Pair], *, is_gold: bool) -> Ruling:
    def hindrance(pair: Pair) -> str:
        if not pair.english:
            return NO_SPELLING
        if pair.is_gold == is_gold:
            return "already gold" if is_gold else "not gold"
        return "" if pair.is_accepted else "only an accepted pair can be gold"

    listed = _take(reviewer, pairs)
    return _record_each(reviewer, listed, hindrance, lambda pair: _mark(pair, is_gold=is_gold))


@transaction.atomic
def correct(reviewer: Membership, row: Row, native: str, english: str, *, replace: bool) -> Ruling:
    """Accept a spelling. With `replace` it takes the place of the row's, as gold too."""
    _take(reviewer, [row])
    rejection = [_entry(row, Verdict.REJECTED)] if replace and row.english else []
    # Last, so that it prevails where the two differ only in case.
    typed = Entry(verdict=Verdict.TYPED, native=native, english=english, origin=Origin.REVIEW)
    if isinstance(row, Pair):
        typed.name_type, typed.is_gold = row.name_type, (replace and row.is_gold) or None
    return record(reviewer, [*rejection, typed])


@transaction.atomic
def settle(
    reviewer: Membership, pairs: Iterable[Pair], right: Collection[int], words: Collection[str] = ()
) -> Ruling:
    """Uphold the pairs whose ids are in `right`, however many, and reject the others.

    Where people differ on why a word has no spelling, `words` holds the verdict that is right.
    """
    listed = _take(reviewer, pairs)
    ids = [pair.pk for pair in listed]
    if not ids or set(right) - set(ids) or any(p.state == State.WITHDRAWN for p in listed):
        raise InputError("Nothing was changed: an answer has been taken back or swapped since.")
    upheld = [pair for pair in listed if pair.pk in right]
    if len({bool(pair.english) for pair in upheld}) > 1:
        raise InputError("A word cannot both have a spelling and have none. Tick one or the other.")
    if len(words) > 1:
        raise InputError("A word is either no name, or a name. Tick one or the other.")
    if len(ruled_on(ids)) == len(ids):
        raise InputError("A reviewer has already ruled on this. See the pair’s history.")
    verdicts = [_upholding(pair, words) if pair in upheld else Verdict.REJECTED for pair in listed]
    return record(reviewer, list(map(_entry, listed, verdicts)))


def undo(reviewer: Membership, act: uuid.UUID) -> bool:
    """Whether there was such a ruling, still standing."""
    ledger.check_counts(reviewer)
    said = list(reviewer.project.entries.filter(act=act, is_ruling=True).values_list("name_type"))
    if not said or not ledger.undo(reviewer, act):
        return False
    if any(name_type for (name_type,) in said):
        schedule.after_new_types(reviewer.project)
    return True


def ruled_on(pair_ids: Sequence[int]) -> dict[int, str]:
    """The verdict of the last ruling on each of these pairs that has one."""
    found: dict[int, str] = {}
    for start in range(0, len(pair_ids), MAX_BULK):
        some = standing_rulings().filter(pair__in=pair_ids[start : start + MAX_BULK])
        found.update(some.order_by("pk").values_list("pair", "verdict"))
    return found


def standing_rulings() -> QuerySet[Entry]:
    """On spellings and words."""
    rulings = Entry.objects.filter(is_ruling=True, undone_by=None, author__set_aside_at=None)
    return rulings.exclude(verdict=Verdict.CLASSIFIED)


def _take(reviewer: Membership, rows: Iterable[R]) -> list[R]:
    """Take the project's turn. A query is run only then, so it sees the ruling before this one."""
    locks.hold(reviewer.project_id)
    ledger.check_counts(reviewer)
    listed = list(rows)
    if len(listed) > MAX_BULK:
        raise InputError(f"One ruling covers at most {MAX_BULK:,} pairs. Narrow the list first.")
    return listed


def _upholding(pair: Pair, words: Collection[str]) -> Verdict:
    if pair.english:
        return Verdict.CHECKED
    said = (verdict for verdict in (*words, pair.state) if verdict in ABOUT_THE_WORD)
    return Verdict(next(said, Verdict.NOT_A_NAME))


def _entry(row: Row, verdict: Verdict) -> Entry:
    return Entry(
        verdict=verdict,
        native=row.native,
        english=row.english,
        origin=row.origin if isinstance(row, Pair) else Origin.MINED,
        confidence=row.confidence,
    )


def _mark(pair: Pair, **said: object) -> Entry:
    """With no spelling of its own, since it follows the pair through a letter swap."""
    return Entry(verdict=Verdict.CLASSIFIED, pair=pair, **said)


def _record_each(
    reviewer: Membership, rows: list[R], hindrance: Callable[[R], str], entry: Callable[[R], Entry]
) -> Ruling:
    entries = []
    skipped: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        is_gone = isinstance(row, Pair) and row.state == State.WITHDRAWN
        if reason := GONE if is_gone else hindrance(row):
            skipped[reason].append(row)
        else:
            entries.append(entry(row))
    return Ruling(record(reviewer, entries).act, len(entries), dict(skipped))


def record(reviewer: Membership, entries: list[Entry]) -> Ruling:
    """Call with the project locked. The entries become one ruling."""
    entries = [*entries, *_overruled(reviewer, entries)]
    for entry in entries:
        entry.is_ruling = True
    act = uuid.uuid4()
    ledger.record(reviewer, act, entries)
    return Ruling(act, len(entries))


def _overruled(reviewer: Membership, entries: list[Entry]) -> list[Entry]:
    """To accept a spelling is to reject "Not a name" and its like, however it is done."""
    key = reviewer.project.orthography.key
    spelt = {key(entry.native) for entry in entries if entry.verdict in ACCEPTED}
    spelt -= {key(entry.native) for entry in entries if not entry.english}
    words = reviewer.project.pairs.filter(key__in=spelt, english_key="")
    return [_entry(word, Verdict.REJECTED) for word in words if word.state in ABOUT_THE_WORD]
