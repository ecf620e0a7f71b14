"""The one rule by which a pair's state follows from its entries."""

from collections.abc import Iterable, Sequence

from annotator.models import Entry, State, Verdict
from annotator.models.pair import ACCEPTED, HUMAN


def decide(entries: Sequence[Entry]) -> tuple[State, Entry | None]:
    """The state of a pair, and the entry that it owes it to, given its entries oldest first."""
    live = [entry for entry in _live(entries) if entry.verdict != Verdict.CLASSIFIED]
    if not live:
        return State.WITHDRAWN, None
    opinions = [entry for entry in live if entry.verdict != Verdict.UNCHECKED]
    if not opinions:
        return State.UNCHECKED, live[-1]

    if rulings := [entry for entry in opinions if entry.is_ruling]:
        last_words = rulings[-1:]
    else:
        last_words = list({entry.author_id: entry for entry in opinions}.values())

    if all(entry.verdict == Verdict.BULK for entry in last_words):
        # Accepting in bulk does not unsay that a speaker typed it, nor that another objected.
        state, source = decide([entry for entry in opinions if entry.verdict != Verdict.BULK])
        return (state, source) if state in HUMAN else (State.BULK, last_words[0])

    in_favour = [entry.verdict in ACCEPTED for entry in last_words]
    if all(in_favour):
        # Among equals, the form of the latest ruling is shown, or else that of the first to say it.
        acceptances = [e for e in rulings[::-1] + opinions if e.verdict in ACCEPTED]
        strongest = min(acceptances, key=lambda entry: ACCEPTED.index(State(entry.verdict)))
        return State(strongest.verdict), strongest
    latest = max(last_words, key=lambda entry: entry.pk)
    return State.DISPUTED if any(in_favour) else State(latest.verdict), latest


def name_type(entries: Sequence[Entry]) -> str:
    said = _prevailing(entry for entry in _live(entries) if entry.name_type)
    return said.name_type if said else ""


def is_gold(entries: Sequence[Entry]) -> bool:
    """A reviewer's rejection takes the mark off, even if the pair is accepted again."""
    said = _prevailing(
        entry
        for entry in _live(entries)
        if entry.is_gold is not None or (entry.is_ruling and entry.verdict == Verdict.REJECTED)
    )
    return bool(said and said.is_gold)


def _prevailing(entries: Iterable[Entry]) -> Entry | None:
    """The latest ruling, or else the latest entry."""
    return max(entries, key=lambda entry: (entry.is_ruling, entry.pk), default=None)


def _live(entries: Sequence[Entry]) -> list[Entry]:
    undone = {entry.undoes_id for entry in entries}
    return [e for e in entries if e.verdict != Verdict.UNDO and e.pk not in undone]
