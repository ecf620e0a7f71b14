"""Deleting a project, or all that it has learnt, while people answer and jobs run."""

from collections.abc import Collection
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from annotator.models import Entry, Job, Pair, Project, Question, Run, SharedMining, SheetResult
from annotator.services.common import audit_log
from annotator.services.jobs import job_queue
from annotator.services.names import surveys
from annotator.services.training import schedule


@transaction.atomic
def delete_project(project: Project) -> None:
    """All of it or none. A running job stops at its next heartbeat, which finds no row."""
    borrowers = set(Project.objects.filter(loans__lender__project=project))
    shut_out_writers([project, *borrowers])
    with connection.cursor() as cursor:
        # The ORM would load each of these rows, to look for others that refer to it.
        for model in (Entry, Question, Pair):
            table = model._meta.db_table
            cursor.execute(f"DELETE FROM {table} WHERE project_id = %s", [project.pk])
    Project.objects.filter(pk=project.pk).delete()
    for borrower in borrowers:
        audit_log.note_unsigned(borrower, f"Stopped borrowing: {project.name} was deleted")
        schedule.retrain(borrower)


def delete_models(project: Project) -> None:
    """Call with writers shut out. New models are then trained."""
    SharedMining.objects.filter(job__project=project).delete()
    # Not cancelled: a worker that has lost its job cannot even store a model out of sight.
    job_queue.restart_learning(project)
    project.runs.only("pk").delete()
    SheetResult.objects.filter(sheet__project=project).only("pk").delete()
    surveys.forget(project)
    Project.objects.filter(pk=project.pk).update(is_model_pinned=False)
    project.refresh_from_db()
    schedule.retrain(project)


def shut_out_writers(projects: Collection[Project]) -> None:
    """Until the transaction ends. A worker adds rows without taking its project's turn."""
    pointed_at: list[QuerySet[Any]] = [
        Project.objects.filter(pk__in=[project.pk for project in projects]),
        Job.objects.filter(project__in=projects, state=Job.State.RUNNING),
        Run.objects.filter(project__in=projects, published_at=None),
    ]
    for rows in pointed_at:
        list(rows.select_for_update().order_by("pk").values_list("pk"))
