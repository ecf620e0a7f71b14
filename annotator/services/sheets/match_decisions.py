"""A reviewer's word on a row: this English row is its match, or none is."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.models import MatchDecision, Membership, Sheet
from annotator.services.annotations import ledger
from annotator.services.common import audit_log, locks
from annotator.services.sheets import match_teaching, matches, stored
from annotator.services.sheets.matches import Decision, Matches
from bootstrapping.errors import InputError

Verdict = MatchDecision.Verdict


class Said(NamedTuple):
    row: int
    verdict: Verdict
    english_row: int | None = None  # the one that is confirmed


def decide(reviewer: Membership, sheet: Sheet, said: Sequence[Said]) -> None:
    """All or none. To say a thing again changes nothing."""
    now = matches.require(sheet)
    decisions = {each.row: _decision(reviewer, now, each) for each in said}
    # Before the lock, since it aligns words.
    spellings = match_teaching.spellings(sheet, decisions) if sheet.teaches else {}
    with locks.project_lock(sheet.project_id):
        ledger.check_counts(reviewer)
        if not Sheet.objects.filter(pk=sheet.pk).exists():
            raise InputError(stored.GONE)
        standing = matches.decisions_of(sheet)
        MatchDecision.objects.bulk_create(
            MatchDecision(sheet=sheet, row=row, **decision._asdict())
            for row, decision in decisions.items()
            if _is_new(decision, standing.get(row))
        )
        match_teaching.follow(reviewer, sheet, spellings)


def choose(lead: Membership, sheet: Sheet, *, teaches: bool, shows_columns: bool) -> None:
    """Teaching, or not, also holds for what has been confirmed so far."""
    spellings = match_teaching.spellings(sheet, matches.decisions_of(sheet)) if teaches else {}
    with locks.project_lock(sheet.project_id):
        ledger.check_counts(lead)
        row = Sheet.objects.filter(pk=sheet.pk)
        if not row.update(shows_columns=shows_columns):
            raise InputError(stored.GONE)
        if row.exclude(teaches=teaches).update(teaches=teaches):
            verb = "Let the matches in {} teach" if teaches else "Stopped {} from teaching"
            audit_log.note(lead, f"{verb.format(sheet.name)} the model")
        sheet.teaches, sheet.shows_columns = teaches, shows_columns
        match_teaching.follow(lead, sheet, spellings)


def _decision(reviewer: Membership, now: Matches, said: Said) -> Decision:
    row, verdict, english_row = said
    if row not in now.found.names:
        raise InputError(f"Row {row} has no name to match.")
    if verdict != Verdict.CONFIRMED:
        return Decision(verdict, None, "", reviewer.pk)
    if english_row is None:
        raise InputError(f"Say which English row is confirmed for row {row}.")
    offered = {offer.english_row: offer.alias or offer.name for offer in now.row(row).offers}
    if not (english := offered.get(english_row)):
        raise InputError(
            f"Row {english_row} of the English list is not among the candidates for row {row}. "
            "They may have changed with a new model."
        )
    return Decision(verdict, english_row, english, reviewer.pk)


def _is_new(decision: Decision, standing: Decision | None) -> bool:
    if standing is None:
        return decision.verdict != Verdict.UNDONE
    return (decision.verdict, decision.english_row) != (standing.verdict, standing.english_row)
