"""The job that fills in a project's sheets, with the model in use and every verdict so far."""

from __future__ import annotations

import time
from collections import Counter
from contextlib import suppress

from django.db.models import Max
from django.utils import timezone

from annotator.models import Entry, Origin, Project, Sheet, SheetResult, Verdict
from annotator.services.annotations import ledger
from annotator.services.datasets import sheet_names
from annotator.services.inference import served_models
from annotator.services.jobs.job_queue import Claim
from annotator.services.sheets import agendas, filled, stored
from bootstrapping.errors import InputError
from bootstrapping.sheets import Source, Spelling
from bootstrapping.sheets.spelling import Spelt, spell_each
from bootstrapping.symbols.direction import turned
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import in_script

# Of the spellings that a sheet came with, the commonest. More would slow every training.
MOST_LEARNT = 5000
BATCH = 1000
SPELLING_SHARE = 0.85


def fill_all(claim: Claim) -> None:
    """A sheet that has no model yet waits: the model that is published asks for this job again."""
    project = claim.job.project
    for sheet in sheet_names.to_fill(project):
        with suppress(InputError):
            _learn(claim, sheet)
            project.refresh_from_db()
            _fill(claim, sheet)
    with claim.finishing():
        pass


def _learn(claim: Claim, sheet: Sheet) -> None:
    script = stored.scripts_of(sheet)[0]
    given = stored.names_of(sheet).given[:MOST_LEARNT]
    for start in range(sheet.imported, len(given), BATCH):
        claim.report(f"Learning the spellings in {sheet.name}", 0)
        batch = given[start : start + BATCH]
        pairs = [p for p in batch if len(p[0]) <= MAX_NAME_LENGTH and in_script(p[0], script)]
        entries = [
            Entry(verdict=Verdict.TYPED, native=native, english=english, origin=Origin.SHEET)
            for native, english in turned(pairs, sheet.is_reverse)
        ]
        with claim.holding():
            if Sheet.objects.filter(pk=sheet.pk, imported=start).update(
                imported=start + len(batch)
            ):
                ledger.record(sheet.author, sheet.act, entries)


def _fill(claim: Claim, sheet: Sheet) -> None:
    from bootstrapping.whole_names.plans import GIVEN_CONFIDENCE  # loads NumPy

    # Before the model, so that a verdict which arrives between the two is not taken for known.
    revision = revision_of(sheet.project)
    model = served_models.in_use(sheet.project, reverse=sheet.is_reverse)
    started, names = time.monotonic(), stored.names_of(sheet)
    stage = f"Spelling {sheet.name}"
    spelt = spell_each(
        model, list(names.counts), lambda _, done: claim.report(stage, SPELLING_SHARE * done)
    )
    said = {name for name, each in spelt.items() if filled.is_said(model, name, each.spelling)}
    for name, spelling in names.given[MOST_LEARNT:]:
        if name not in said:
            spelt[name] = Spelt(Spelling(spelling, GIVEN_CONFIDENCE, Source.CHECKED))
            said.add(name)
    claim.report("Choosing what to ask speakers", SPELLING_SHARE)
    corrected = filled.corrections_of(sheet)
    unchecked = Counter(
        name
        for column in names.columns
        for row, name, given in zip(names.rows, column.names, column.given, strict=True)
        if name and not (given or name in said or (row, column.index) in corrected)
    )
    rows = [
        (text, round(confidence or 0, 4), source, name in said)
        for name, ((text, confidence, source), _) in spelt.items()
    ]
    packed_agenda = stored.pack(list(agendas.make(model, spelt, unchecked)))
    result = SheetResult(
        sheet.pk, revision=revision, packed=stored.pack(rows), packed_agenda=packed_agenda
    )
    publish(claim, result, started)


def revision_of(project: Project) -> int:
    return project.pairs.aggregate(last=Max("revision"))["last"] or 0


def publish(claim: Claim, result: SheetResult, started: float) -> None:
    """Unless its sheet was removed meanwhile."""
    result.made_at, result.seconds = timezone.now(), time.monotonic() - started
    with claim.holding():
        if Sheet.objects.filter(pk=result.pk).exists():
            result.save()
