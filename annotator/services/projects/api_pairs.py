"""Pairs that a program sends. They enter as an upload does, but only once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.db import transaction

from annotator.models import ApiToken, Entry, Membership, Pair, Project, State, Upload
from annotator.services.annotations import ledger
from annotator.services.common import locks
from annotator.services.projects import uploads
from bootstrapping.files.pairs import PairRow, read_records
from bootstrapping.files.table import Record
from bootstrapping.text.cleaning import clean

Identity = tuple[str, str]
Result = Literal["added", "unchanged", "skipped"]


@dataclass(frozen=True)
class Outcome:
    index: int
    result: Result
    native: str
    english: str
    # The pair's state afterwards: it stays rejected if a reviewer has ruled so.
    state: str | None = None
    reason: str | None = None
    # Its type afterwards, which a reviewer may have set too.
    type: str | None = None


@transaction.atomic
def add(token: ApiToken, sent: Sequence[dict[str, str]]) -> list[Outcome]:
    """What the token's maker has said last is not said again. At most one import batch."""
    # Locked, so that a retry which overtakes its original sees the original's pairs.
    project = locks.project(token.maker.project_id)
    ledger.check_counts(token.maker)
    reading = read_records([Record(index, row) for index, row in enumerate(sent)], project.script)
    said = _Said(project, token.maker, reading.items)
    new = {pair.row: pair for pair in reading.items if said.add(pair)}
    if new:
        taken = replace(reading, items=list(new.values()))
        uploads.confirm(
            uploads.preview(token.maker, Upload.Kind.PAIRS, f"API: {token.name}", taken)
        )

    said = _Said(project, token.maker, reading.items)
    outcomes = []
    for pair in reading.items:
        now = said.pair_of(pair)
        result: Result = "added" if pair.row in new else "unchanged"
        outcomes.append(
            Outcome(pair.row, result, pair.native, pair.english, now.state, type=now.name_type)
        )
    for skipped in reading.skipped:
        names = sent[skipped.row]["native"], sent[skipped.row]["english"]
        outcomes.append(Outcome(skipped.row, "skipped", *names, reason=skipped.reason))
    return sorted(outcomes, key=lambda outcome: outcome.index)


class _Said:
    """What stands about some pairs, short of rulings, which no program can outrank."""

    def __init__(self, project: Project, maker: Membership, rows: Sequence[PairRow]) -> None:
        self._key = project.orthography.key
        self._pairs: dict[Identity, Pair] = {}
        # The maker's last verdict, and the last type that anyone gave.
        self._states: dict[Identity, str] = {}
        self._types: dict[Identity, str] = {}
        entries = Entry.objects.filter(is_ruling=False, undone_by=None, author__set_aside_at=None)
        filed = entries.filter(
            pair__project=project, pair__key__in={self._identity(r)[0] for r in rows}
        )
        # Sent again after a letter swap, a pair must not come back in its old spelling.
        swapped = entries.filter(
            respelling__swap__project=project, native__in={row.native for row in rows}
        )
        found = [*filed.exclude(native="").select_related("pair"), *swapped.select_related("pair")]
        for entry in sorted(found, key=lambda entry: entry.pk):
            identity = self._identity(entry)
            if entry.author_id == maker.pk and entry.pair:
                self._pairs[identity] = entry.pair
                self._note_state(identity, entry.verdict)
            if entry.name_type:
                self._types[identity] = entry.name_type

    def add(self, row: PairRow) -> bool:
        """Whether the row says anything new. Leaving the type out does not."""
        identity = self._identity(row)
        before = self._states.get(identity), self._types.get(identity)
        self._note_state(identity, row.state)
        if row.type:
            self._types[identity] = row.type
        return before != (self._states[identity], self._types.get(identity))

    def pair_of(self, row: PairRow) -> Pair:
        return self._pairs[self._identity(row)]

    def _note_state(self, identity: Identity, state: str) -> None:
        """A guess does not unsay a verdict."""
        if state != State.UNCHECKED or identity not in self._states:
            self._states[identity] = state

    def _identity(self, said: PairRow | Entry) -> Identity:
        return self._key(said.native), clean(said.english).casefold()
