"""Runs that a program starts. It can go on asking by the id that it was given."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from annotator.models import ApiToken, Job, Project
from annotator.models.api_token import RunRequest
from annotator.services import locks, schedule

REMEMBERED = timedelta(days=7)
DROPPED = "What it was to learn from was taken away."


def of(project: Project) -> QuerySet[Job]:
    """Newest first."""
    training = project.jobs.filter(kind__in=[Job.Kind.QUICK, Job.Kind.BOOTSTRAP])
    return training.prefetch_related("runs").order_by("-pk")


def start(token: ApiToken) -> Job:
    project = token.maker.project
    with locks.turn(project.pk):
        schedule.bootstrap_now(project)
        job = of(project).get(kind=Job.Kind.BOOTSTRAP, state=Job.State.QUEUED)
        token.run_requests.filter(created_at__lt=timezone.now() - REMEMBERED).delete()
        token.run_requests.update_or_create(job_id=job.pk, defaults={"created_at": timezone.now()})
    return job


def find(project: Project, job_id: int) -> Job | None:
    """The job, or the one that does its work now that it is gone."""
    if job := of(project).filter(pk=job_id).first():
        return job
    requests = RunRequest.objects.filter(token__maker__project=project, job_id=job_id)
    asked = requests.filter(created_at__gte=timezone.now() - REMEMBERED).order_by("pk").last()
    if asked is None:
        return None
    since = of(project).filter(kind=Job.Kind.BOOTSTRAP).exclude(finished_at__lt=asked.created_at)
    # One whose model has been deleted since is no answer to the request.
    return since.exclude(state=Job.State.DONE, runs=None).last() or Job(
        pk=job_id,
        project=project,
        kind=Job.Kind.BOOTSTRAP,
        state=Job.State.CANCELLED,
        message=DROPPED,
        due_at=asked.created_at,
        finished_at=timezone.now(),
    )
