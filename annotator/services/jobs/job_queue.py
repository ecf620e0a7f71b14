"""The life of a job. Every change of state is a conditional update of its row.

Those that start or end a job hold its project's lock. Otherwise a request could merge into a job
that had just started, and so had not seen the change that the request was about.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from django.db import (
    Error,
    IntegrityError,
    InterfaceError,
    OperationalError,
    connection,
    transaction,
)
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.models import Job, Project
from annotator.models.job import LEARNING, LIVE
from annotator.services.common import locks
from annotator.services.jobs import fair_share
from bootstrapping.errors import InputError

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1
STALE_AFTER = timedelta(seconds=60)
RESEND_AFTER = timedelta(seconds=10)
MAX_CRASHES = 3
RETRY_SECONDS = 2
# Of a project's finished jobs.
KEPT = 500
DIED = "Its worker died {} times. The machine may be short of memory."
CUT_OFF = "It was cut short {} times, last by the database. The disk may be full."

# Set when this process is shutting down: its job goes back to the queue.
stopping = threading.Event()


class Interrupted(Exception):
    """The job was cancelled or taken away, or its worker is stopping."""


class Claim:
    """A worker's hold on a running job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._is_lost = False

    @property
    def row(self) -> QuerySet[Job]:
        """The job's row for as long as the claim holds, and nothing afterwards."""
        return Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, claim=self.job.claim)

    def report(self, stage: str, fraction: float) -> None:
        """Note progress, or raise Interrupted. Any thread may call it: it touches no database."""
        if self._is_lost or stopping.is_set():
            raise Interrupted
        self.job.stage, self.job.progress = stage[:200], fraction

    def beat(self) -> None:
        """Write the heartbeat and the progress, and learn whether to go on."""
        job = self.job
        if not self._update(heartbeat_at=timezone.now(), stage=job.stage, progress=job.progress):
            self._is_lost = True

    @contextmanager
    def holding(self) -> Iterator[None]:
        """The block writes only while the job is ours, so not after a withdrawal or a restore."""
        with locks.project_lock(self.job.project_id):
            if not self.row.exists():
                raise Interrupted
            yield

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The block's writes and the job's end happen together, or not at all."""
        with locks.project_lock(self.job.project_id):
            if not self._update(state=Job.State.DONE, progress=1, finished_at=timezone.now()):
                raise Interrupted
            yield

    def _update(self, **fields: object) -> int:
        return self.row.filter(cancel_requested=False).update(**fields)


Work = Callable[[Claim], None]


@transaction.atomic(savepoint=False)
def request(
    project: Project, kind: Job.Kind, delay: timedelta = timedelta(), *, is_brief: bool = False
) -> None:
    """Ask for a job. Requests merge into the last that waits, at the earliest of their times."""
    due_at = timezone.now() + delay
    locks.hold(project.pk)
    job = project.jobs.filter(kind=kind, state=Job.State.QUEUED).last()
    if job is None:
        project.jobs.create(kind=kind, due_at=due_at, is_brief=is_brief)
    elif job.due_at > due_at or job.is_brief != is_brief:
        project.jobs.filter(pk=job.pk).update(due_at=min(due_at, job.due_at), is_brief=is_brief)


def cancel(job: Job, reason: str = "") -> None:
    if not job.can_be_cancelled:
        return
    row = Job.objects.filter(pk=job.pk)
    with locks.project_lock(job.project_id):
        _end(row.filter(state=Job.State.QUEUED), Job.State.CANCELLED, reason)
        row.filter(state=Job.State.RUNNING).update(cancel_requested=True, message=reason)
        # No worker is left to notice the flag on these.
        _end(_stale().filter(pk=job.pk), Job.State.CANCELLED, reason)


def dispatch_next(send: Callable[[int], object]) -> bool:
    """Send a message for the job whose turn it is, again if the last one was lost.

    None is sent for those behind it, or they would keep their place in the broker against a
    project that comes later.
    """
    now = timezone.now()
    job = next(iter(fair_share.in_turn()), None)
    unsent = Job.objects.filter(Q(dispatched_at=None) | Q(dispatched_at__lt=now - RESEND_AFTER))
    if job and unsent.filter(pk=job.pk).update(dispatched_at=now):
        send(job.pk)
    return job is not None


def claim(job_id: int, worker: str) -> Claim | None:
    waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
    project_id = waiting.values_list("project", flat=True).first()
    if project_id is None:
        return None
    try:
        with locks.project_lock(project_id):
            is_ours = waiting.update(
                state=Job.State.RUNNING,
                claim=uuid.uuid4(),
                worker=worker,
                heartbeat_at=timezone.now(),
            )
            return Claim(Job.objects.select_related("project").get(pk=job_id)) if is_ours else None
    except IntegrityError:
        return None  # One of its kind is still running; this one is sent again afterwards.


def run(job_id: int, worker: str, work: Mapping[str, Work]) -> None:
    """Do the job if it is still waiting. A message that arrives twice does nothing."""
    held = None if stopping.is_set() else claim(job_id, worker)
    if held is None:
        return
    logger.info("Started %s of project %d", held.job, held.job.project_id)
    started = time.monotonic()
    try:
        with _heartbeat(held):
            work[held.job.kind](held)
        logger.info("Finished %s in %.1f s", held.job, time.monotonic() - started)
    except Interrupted:
        logger.info("Stopped %s", held.job)
        release(held.row, crashed=False)
    except InputError as error:
        logger.warning("%s failed: %s", held.job, error)
        _end(held.row, Job.State.FAILED, str(error))
    except (OperationalError, InterfaceError) as error:
        logger.warning("%s lost the database: %s", held.job, error)
        _release_when_possible(held)
    except Exception as error:
        if held.row.exists():  # otherwise its project was deleted under it
            logger.exception("%s failed", held.job)
        _end(held.row, Job.State.FAILED, f"Unexpected error: {type(error).__name__}: {error}")


def requeue_stale() -> None:
    release(_stale(), crashed=True)


def restart_learning(project: Project) -> None:
    """For when the jobs under way may have read something that is no longer there."""
    release(project.jobs.filter(state=Job.State.RUNNING, kind__in=LEARNING), crashed=False)


def release(running: QuerySet[Job], *, crashed: bool, reason: str = DIED) -> None:
    """Put jobs whose worker has gone back in the queue, or give them up for that reason."""
    for pk, project_id in list(running.values_list("pk", "project")):
        with locks.project_lock(project_id):
            if job := running.filter(pk=pk).select_for_update().first():
                _requeue(job, job.crashes + crashed, reason)


def forget_old(project_id: int) -> None:
    ended = Job.objects.filter(project=project_id).exclude(finished_at=None)
    if old := list(ended.order_by("-finished_at").values_list("pk", flat=True)[KEPT:]):
        with locks.project_lock(project_id):
            ended.filter(pk__in=old).delete()


def current(project: Project) -> QuerySet[Job]:
    """Jobs that are running or due."""
    return project.jobs.filter(state__in=LIVE, due_at__lte=timezone.now())


def put_off(project: Project) -> Job | None:
    """The next quick training, if it is over a minute away."""
    later = timezone.now() + timedelta(minutes=1)
    return project.jobs.filter(
        kind=Job.Kind.QUICK, state=Job.State.QUEUED, due_at__gt=later
    ).first()


def last_setback(project: Project) -> Job | None:
    """The job that ended last, if it did not end well."""
    job = project.jobs.exclude(finished_at=None).order_by("-finished_at").first()
    return job if job and job.state != Job.State.DONE else None


def _requeue(job: Job, crashes: int, reason: str) -> None:
    row = Job.objects.filter(pk=job.pk)
    if job.cancel_requested:
        _end(row, Job.State.CANCELLED, job.message)
    elif crashes >= MAX_CRASHES:
        logger.error("Gave up %s. %s", job, reason.format(crashes))
        _end(row, Job.State.FAILED, reason.format(crashes))
    else:
        logger.info("Put %s back in the queue", job)
        # One that was asked for meanwhile stays behind it: a program may be watching either.
        row.update(
            state=Job.State.QUEUED,
            crashes=crashes,
            claim=None,
            dispatched_at=None,
            stage="",
            progress=0,
        )


def _release_when_possible(held: Claim) -> None:
    """An outage is not the job's fault, so it is tried again once the database is back."""
    while not stopping.wait(RETRY_SECONDS):
        try:
            return release(held.row, crashed=True, reason=CUT_OFF)
        except Error:
            connection.close()


def _stale() -> QuerySet[Job]:
    cutoff = timezone.now() - STALE_AFTER
    return Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__lt=cutoff)


def _end(row: QuerySet[Job], state: Job.State, message: str = "") -> None:
    row.update(state=state, message=message, finished_at=timezone.now())


@contextmanager
def _heartbeat(held: Claim) -> Iterator[None]:
    """On a thread of its own, so that a long step of training does not look like a crash."""
    done = threading.Event()

    def beat() -> None:
        while not done.wait(HEARTBEAT_SECONDS):
            try:
                held.beat()
            except Error as error:
                logger.warning("%s missed a heartbeat: %s", held.job, error)
                connection.close()
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
