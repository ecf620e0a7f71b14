"""Deleting a sheet, and all that was said of its whole names. What was said of words stays."""

from django.db.models import Q

from annotator.models import Project, SharedMining, Sheet, SheetName, Upload
from annotator.services.annotations import ledger
from annotator.services.datasets import sheet_names
from annotator.services.jobs import job_queue
from annotator.services.names import surveys
from annotator.services.projects import deletion
from annotator.services.training import runs, schedule


def delete(sheet: Sheet, *, keeps_answers: bool) -> list[int]:
    """Call in a transaction. Gives the pairs that have lost entries."""
    project = sheet.project
    if not sheet.confirmed_at:
        sheet.delete()
        return []
    borrowers = list(Project.objects.filter(loans__lender__project=project).distinct())
    deletion.shut_out_writers([project, *borrowers])
    pairs = [] if keeps_answers else _delete_answers(sheet)
    Sheet.objects.filter(pk=sheet.pk).delete()
    for learner in (project, *borrowers):
        SharedMining.objects.filter(job__project=learner).delete()
        job_queue.restart_learning(learner)
        if runs.retire_outdated(learner):
            surveys.forget(learner)
            schedule.retrain(learner)
        runs.prune(learner.pk)
    return pairs


def _delete_answers(sheet: Sheet) -> list[int]:
    """A name that another sheet or an uploaded file has too is not this sheet's to take away."""
    project = sheet.project
    elsewhere = SheetName.objects.filter(sheet__project=project).exclude(sheet=sheet)
    names = sheet.names.exclude(key__in=elsewhere.values("key"))
    questions = project.questions.filter(
        Q(subject__in=names.values("key")) | Q(text__in=names.values("text"))
    )
    uploaded = Upload.objects.filter(project=project).values("act")
    of_its_names = Q(pair__in=project.pairs.filter(sheet_names.about(names))) & ~Q(act__in=uploaded)
    acts = [sheet.act, *sheet.lists.values_list("act", flat=True)]
    said = project.entries.filter(of_its_names | Q(act__in=acts) | Q(question__in=questions))
    entries = project.entries.filter(Q(pk__in=said) | Q(undoes__in=said))
    pairs = sorted(set(entries.exclude(pair=None).values_list("pair", flat=True)))
    entries.delete()
    questions.delete()
    ledger.rederive(project.pk, pairs)
    return pairs
