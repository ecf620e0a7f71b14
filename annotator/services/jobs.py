"""The life of a job. Every change of state is a conditional update of its row."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.models import Job, Project
from bootstrapping.errors import InputError

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1
STALE_AFTER = timedelta(seconds=60)
RESEND_AFTER = timedelta(seconds=10)
MAX_CRASHES = 3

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
    def finishing(self) -> Iterator[None]:
        """The block's writes and the job's end happen together, or not at all."""
        with transaction.atomic():
            if not self._update(state=Job.State.DONE, progress=1, finished_at=timezone.now()):
                raise Interrupted
            yield

    def _update(self, **fields: object) -> int:
        return self.row.filter(cancel_requested=False).update(**fields)


Work = Callable[[Claim], None]


@transaction.atomic
def request(project: Project, kind: Job.Kind, delay: timedelta = timedelta()) -> None:
    """Ask for a job. Requests merge into the one that waits, at the earliest of their times."""
    due_at = timezone.now() + delay
    job, _ = project.jobs.get_or_create(
        kind=kind, state=Job.State.QUEUED, defaults={"due_at": due_at}
    )
    if job.due_at > due_at:
        project.jobs.filter(pk=job.pk).update(due_at=due_at)


@transaction.atomic
def cancel(job: Job) -> None:
    row = Job.objects.filter(pk=job.pk)
    _end(row.filter(state=Job.State.QUEUED), Job.State.CANCELLED)
    row.filter(state=Job.State.RUNNING).update(cancel_requested=True)
    # No worker is left to notice the flag on these.
    _end(_stale().filter(pk=job.pk), Job.State.CANCELLED)


def dispatch_next(send: Callable[[int], object], kinds: Sequence[str] = Job.Kind.values) -> None:
    """Send a message for the most urgent job that can start, again if the last one was lost."""
    now = timezone.now()
    running_twin = Job.objects.filter(
        project=OuterRef("project"), kind=OuterRef("kind"), state=Job.State.RUNNING
    )
    ready = Job.objects.filter(
        Q(dispatched_at=None) | Q(dispatched_at__lt=now - RESEND_AFTER),
        ~Exists(running_twin),
        state=Job.State.QUEUED,
        due_at__lte=now,
        kind__in=kinds,
    )
    job = min(ready, key=lambda job: (Job.Kind.values.index(job.kind), job.due_at), default=None)
    if job and ready.filter(pk=job.pk).update(dispatched_at=now):
        send(job.pk)


def kinds_running_on(worker: str) -> set[str]:
    running = Job.objects.filter(state=Job.State.RUNNING, worker=worker)
    return set(running.values_list("kind", flat=True))


def claim(job_id: int, worker: str) -> Claim | None:
    token = uuid.uuid4()
    try:
        with transaction.atomic():
            Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
                state=Job.State.RUNNING, claim=token, worker=worker, heartbeat_at=timezone.now()
            )
    except IntegrityError:
        return None  # One of its kind is still running; this one is sent again afterwards.
    job = Job.objects.select_related("project").filter(pk=job_id, claim=token).first()
    return Claim(job) if job else None


def run(job_id: int, worker: str, work: Mapping[str, Work]) -> None:
    """Do the job if it is still waiting. A message that arrives twice does nothing."""
    held = claim(job_id, worker)
    if held is None:
        return
    try:
        with _heartbeat(held):
            work[held.job.kind](held)
    except Interrupted:
        release(held.row, crashed=False)
    except InputError as error:
        _end(held.row, Job.State.FAILED, str(error))
    except Exception as error:
        logger.exception("%s failed", held.job)
        _end(held.row, Job.State.FAILED, f"Unexpected error: {type(error).__name__}: {error}")


def requeue_stale() -> None:
    if _stale().exists():
        release(_stale(), crashed=True)


@transaction.atomic
def release(running: QuerySet[Job], *, crashed: bool) -> None:
    """Put jobs whose worker has gone back in the queue."""
    for job in running.select_for_update():
        row = Job.objects.filter(pk=job.pk)
        crashes = job.crashes + crashed
        if job.cancel_requested:
            _end(row, Job.State.CANCELLED)
        elif crashes >= MAX_CRASHES:
            reason = f"Its worker died {crashes} times. The machine may be short of memory."
            _end(row, Job.State.FAILED, reason)
        else:
            # Any request that arrived meanwhile merges into this one.
            job.project.jobs.filter(kind=job.kind, state=Job.State.QUEUED).delete()
            row.update(
                state=Job.State.QUEUED,
                crashes=crashes,
                claim=None,
                dispatched_at=None,
                stage="",
                progress=0,
            )


def current(project: Project) -> QuerySet[Job]:
    """Jobs that are running or due."""
    return project.jobs.filter(
        state__in=[Job.State.RUNNING, Job.State.QUEUED], due_at__lte=timezone.now()
    ).order_by("-state", "pk")


def last_setback(project: Project) -> Job | None:
    """The job that ended last, if it did not end well."""
    job = project.jobs.exclude(finished_at=None).order_by("-finished_at").first()
    return job if job and job.state != Job.State.DONE else None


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
            except DatabaseError as error:
                logger.warning("%s missed a heartbeat: %s", held.job, error)
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
