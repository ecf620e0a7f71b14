"""Pairs that a program sends. They enter as an upload does, but only once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.db import transaction

from annotator.models import ApiToken, Project, Upload
from annotator.services import uploads
from bootstrapping.files.pairs import PairRow, read_records
from bootstrapping.files.reading import Record

Identity = tuple[str, str]


@dataclass(frozen=True)
class Outcome:
    index: int
    result: Literal["added", "unchanged", "skipped"]
    native: str
    english: str
    # The pair's state afterwards: it stays rejected if a reviewer has ruled so.
    state: str | None = None
    reason: str | None = None


@transaction.atomic
def add(token: ApiToken, sent: Sequence[dict[str, str]]) -> list[Outcome]:
    """What the token's maker has already said is not said again. At most one import batch."""
    # Locked, so that a retry which overtakes its original sees the original's pairs.
    project = Project.objects.select_for_update().get(pk=token.maker.project_id)
    reading = read_records([Record(index, row) for index, row in enumerate(sent)], project.script)
    key = project.orthography.key
    identities: dict[int, Identity] = {
        pair.row: (key(pair.native), pair.english.casefold()) for pair in reading.items
    }
    keys = {native for native, _ in identities.values()}
    standing = token.maker.entries.filter(pair__key__in=keys, undone_by=None)
    said = set(standing.values_list("pair__key", "pair__english_key", "verdict", "name_type"))
    said |= {(*claim[:3], "") for claim in said}  # leaving the type out says nothing new
    new: dict[int, PairRow] = {}
    for pair in reading.items:
        if (claim := (*identities[pair.row], pair.state, pair.type)) not in said:
            said |= {claim, (*claim[:3], "")}
            new[pair.row] = pair
    if new:
        taken = replace(reading, items=list(new.values()))
        uploads.confirm(
            uploads.preview(token.maker, Upload.Kind.PAIRS, f"API: {token.name}", taken)
        )

    rows = project.pairs.filter(key__in=keys).values_list("key", "english_key", "state")
    states = {(native, english): state for native, english, state in rows}
    outcomes = [
        Outcome(
            pair.row,
            "added" if pair.row in new else "unchanged",
            pair.native,
            pair.english,
            states[identities[pair.row]],
        )
        for pair in reading.items
    ]
    for skipped in reading.skipped:
        names = sent[skipped.row]["native"], sent[skipped.row]["english"]
        outcomes.append(Outcome(skipped.row, "skipped", *names, reason=skipped.reason))
    return sorted(outcomes, key=lambda outcome: outcome.index)
