"""Which waiting job starts next, and what the others are waiting for.

A worker does one job at a time, and a brief one beside it. Projects take turns at the first.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotator.models import Job, Loan, Project, Upload
from annotator.models.job import LEARNING, LIVE, ON_UPLOADS


@dataclass(frozen=True)
class Place:
    """Where a job stands among those of every project."""

    job: Job
    # Of one that waits: the running job that is in its way, and how many more go first.
    behind: Job | None = None
    ahead: int = 0
    # Of one that runs: how many other projects wait for its worker.
    followers: int = 0


def ready() -> QuerySet[Job]:
    """The jobs that could start now."""
    earlier_twin = Job.objects.filter(
        Q(state=Job.State.RUNNING) | Q(state=Job.State.QUEUED, pk__lt=OuterRef("pk")),
        project=OuterRef("project"),
        kind=OuterRef("kind"),
    )
    # A model of a file that is half removed could not be served.
    lenders = Loan.objects.filter(project=OuterRef(OuterRef("project"))).values("lender__project")
    half_removed = Upload.objects.exclude(removed_by=None).filter(
        Q(project=OuterRef("project")) | Q(project__in=lenders)
    )
    return Job.objects.filter(
        ~Exists(earlier_twin),
        ~Q(kind__in=LEARNING) | ~Exists(half_removed),
        state=Job.State.QUEUED,
        due_at__lte=timezone.now(),
    )


def in_turn() -> list[Job]:
    """The ready jobs, one from each project in turn. One that has just had its turn goes last."""
    turns = Job.objects.filter(project=OuterRef("project"), is_brief=False)
    ends = turns.exclude(heartbeat_at=None).annotate(end=Coalesce("finished_at", "heartbeat_at"))
    last_turn = Coalesce(Subquery(ends.order_by("-end").values("end")[:1]), "due_at")
    by_project = defaultdict(list)
    for job in ready().annotate(last_turn=last_turn).order_by("due_at", "pk"):
        by_project[job.project_id].append(job)
    order: dict[Job, tuple[int, datetime, int]] = {}
    for waiting in by_project.values():
        since = max(waiting[0].due_at, waiting[0].last_turn)
        # Training should see the whole of a file.
        for rank, job in enumerate(sorted(waiting, key=lambda job: job.kind not in ON_UPLOADS)):
            order[job] = rank, since, job.pk
    return sorted(order, key=order.__getitem__)


def next_brief() -> int | None:
    """Even one whose message has been sent, since that may lie behind a long job."""
    return ready().filter(is_brief=True).order_by("due_at").values_list("pk", flat=True).first()


def is_any_long_one_ready() -> bool:
    return ready().filter(is_brief=False).exists()


def running_on(worker: str) -> list[Job]:
    return list(Job.objects.filter(state=Job.State.RUNNING, worker=worker))


def places(projects: Collection[Project]) -> list[Place]:
    """Of these projects' jobs that are running or due, the running ones first."""
    due = Job.objects.filter(state__in=LIVE, due_at__lte=timezone.now())
    live = list(due.select_related("project").order_by("-state", "due_at", "pk"))
    own = [job for job in live if job.project in projects]
    running = [job for job in live if job.state == Job.State.RUNNING]
    line = in_turn() if own else []
    return [_place(job, running, line) for job in own]


def _place(job: Job, running: list[Job], line: list[Job]) -> Place:
    rivals = [other for other in line if other.is_brief == job.is_brief]
    if job in running:
        waiting = {other.project_id for other in rivals} - {job.project_id}
        return Place(job, followers=len(waiting))
    in_the_way = [other for other in running if other.is_brief == job.is_brief]
    if job not in rivals:
        own = [other for other in running if other.project_id == job.project_id]
        in_the_way = [o for o in own if o.kind in (job.kind, Job.Kind.REMOVE)] or in_the_way
    behind = max(in_the_way, key=lambda other: other.progress, default=None)
    return Place(job, behind, ahead=[*rivals, job].index(job))
