"""An informant's name or answers, or a sheet, deleted for good: the exceptions to never deleting.

Each erasure is recorded, so that backups/scrubbing.py can take it to the copies.
"""

from collections.abc import Iterable, Sequence
from copy import copy

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from annotator.models import Entry, Erasure, Membership, Pair, Project, Sheet, State, Verdict
from annotator.services.annotations import ledger
from annotator.services.common import audit_log, locks
from annotator.services.projects import deletion, sheet_removal
from bootstrapping.errors import InputError
from bootstrapping.runtime.parallel import batched
from bootstrapping.text.cleaning import clean

SUBJECTS: dict[str, type[Membership | Project | Sheet]] = {
    Erasure.Kind.NAME: Membership,
    Erasure.Kind.ANSWERS: Membership,
    Erasure.Kind.PROJECT: Project,
    Erasure.Kind.SHEET: Sheet,
    Erasure.Kind.SHEET_FILE: Sheet,
}


@transaction.atomic
def erase_name(informant: Membership, by: Membership) -> None:
    """Their answers and their link stay. The log names people by reference, so it follows."""
    _record(Erasure.Kind.NAME, informant)
    _erase_name(informant, by)


@transaction.atomic
def withdraw(informant: Membership, by: Membership) -> None:
    """Delete the person, all that they said, and every model that may have learnt it."""
    _record(Erasure.Kind.ANSWERS, informant)
    _withdraw(informant, by)


@transaction.atomic
def delete_project(project: Project) -> None:
    _record(Erasure.Kind.PROJECT, project)
    deletion.delete_project(project)


@transaction.atomic
def remove_sheet(sheet: Sheet, by: Membership, *, keeps_answers: bool = False) -> None:
    """With the models that learnt from it. Answers that are kept are no longer private."""
    locks.hold(sheet.project_id)
    if current := Sheet.objects.filter(pk=sheet.pk).first():
        kind = Erasure.Kind.SHEET_FILE if keeps_answers else Erasure.Kind.SHEET
        _record(kind, current)
        if current.confirmed_at:
            audit_log.note(by, f"Removed the spreadsheet {sheet.name}")
        _remove_sheet(current, kind)


@transaction.atomic
def repeat(erasures: Iterable[Erasure]) -> int:
    """In a database from before them. Gives the number that found something to erase."""
    known, count = set(Erasure.objects.values_list("pk", flat=True)), 0
    for each in map(copy, erasures):
        if each.pk in known:
            continue
        rows = SUBJECTS[each.kind].objects
        subject = rows.filter(pk=each.subject_id, created_at=each.subject_created_at).first()
        if isinstance(subject, Project):
            deletion.delete_project(subject)
        elif isinstance(subject, Sheet):
            _remove_sheet(subject, each.kind)
        elif subject:
            (_erase_name if each.kind == Erasure.Kind.NAME else _withdraw)(subject, by=subject)
        count += subject is not None
        each.is_compacted = False
        each.save(force_insert=True)
    return count


def _record(kind: Erasure.Kind, subject: Membership | Project | Sheet) -> None:
    Erasure.objects.create(kind=kind, subject_id=subject.pk, subject_created_at=subject.created_at)


def _remove_sheet(sheet: Sheet, kind: str) -> None:
    pairs = sheet_removal.delete(sheet, keeps_answers=kind == Erasure.Kind.SHEET_FILE)
    for some in batched(pairs, ledger.BATCH):
        _clear_traces(some)


def _erase_name(informant: Membership, by: Membership) -> None:
    _require_informant(informant)
    informant.name, informant.dialect, informant.wants_credit = _alias(informant), "", False
    informant.save(update_fields=["name", "dialect", "wants_credit"])
    audit_log.note(by, "Erased the name of {}", about=informant)


def _withdraw(informant: Membership, by: Membership) -> None:
    _require_informant(informant)
    project = informant.project
    learners = {project, *Project.objects.filter(loan_records__source=project)}
    deletion.shut_out_writers(learners)

    # Setting their work aside first derives every pair as if they had never spoken.
    if not Membership.objects.filter(pk=informant.pk).update(set_aside_at=timezone.now()):
        return
    ledger.reconsider(informant)
    pairs = _pairs_of(informant)
    Entry.objects.filter(Q(author=informant) | Q(undoes__author=informant)).delete()
    for some in batched(pairs, ledger.BATCH):
        _clear_traces(some)
    informant.questions.all().delete()

    if by == informant:
        audit_log.note_unsigned(project, "An informant withdrew their answers")
    else:
        audit_log.note(by, "Deleted the answers of an informant who withdrew")
    informant.delete()
    for learner in learners if pairs else ():
        deletion.delete_models(learner)
        audit_log.note_unsigned(learner, "Deleted the models, which had learnt withdrawn answers")


def _pairs_of(informant: Membership) -> list[int]:
    """With those that a swap of letters or a new alphabet has moved their entries away from."""
    project, said = informant.project, informant.entries.exclude(pair=None)
    if not (pairs := set(said.values_list("pair", flat=True))):
        return []
    typed = {(clean(a), clean(b)) for a, b in said.values_list("native", "english")}
    idle = project.pairs.filter(state=State.WITHDRAWN)
    pairs |= {pair.pk for pair in idle if (pair.native, pair.english) in typed}
    return sorted(pairs.union(idle.filter(entries=None).values_list("pk", flat=True)))


def _clear_traces(pair_ids: Sequence[int]) -> None:
    """Of pairs that have lost entries, only what others said of them may remain."""
    pairs = Pair.objects.filter(pk__in=pair_ids)
    # A type or an undoing says nothing of the spelling, so it keeps no pair alive.
    said = Entry.objects.exclude(verdict__in=[Verdict.CLASSIFIED, Verdict.UNDO])
    unspoken = list(pairs.filter(~Exists(said.filter(pair=OuterRef("pk")))))
    Entry.objects.filter(pair__in=unspoken).delete()
    Pair.objects.filter(pk__in=[pair.pk for pair in unspoken]).delete()
    # A pair on which nothing stands keeps its last form, which may be the informant's.
    for entry in said.filter(pair__in=pairs.filter(state=State.WITHDRAWN)):
        form = getattr(entry, "respelling", entry)
        Pair.objects.filter(pk=entry.pair_id or 0).update(
            native=clean(form.native),
            english=clean(form.english),
            origin=entry.origin,
            confidence=entry.confidence,
            flags=entry.flags,
        )


def _require_informant(member: Membership) -> None:
    if member.role != Membership.Role.INFORMANT:
        raise InputError("Only an informant’s name and answers can be erased.")


def _alias(informant: Membership) -> str:
    return f"Anonymous {informant.pk}"
