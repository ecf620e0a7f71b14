"""Starting, watching and cancelling runs. To a caller, a run is a training job and its result."""

from datetime import datetime
from typing import Annotated

from django.db.models import QuerySet
from ninja import Field, Path, Router, Schema, Status

from annotator.api.access import ApiRequest, project_of, require_writer
from annotator.api.errors import FAILURES, Refusal
from annotator.models import Job, Project, Run
from annotator.services.jobs import job_queue, workers
from annotator.services.training import schedule

LISTED = 50

RunId = Annotated[int, Path(ge=0, le=2**53)]

router = Router(tags=["runs"])


class Result(Schema):
    preset: str
    names: int = Field(description="The native names that it learnt from.")
    accuracy: float | None = Field(
        description="Cross-validated top-1 accuracy. Null for a model that learnt no names."
    )
    held_out: int = Field(description="The names on which the accuracy was measured.")
    scored_on: Run.ScoredOn = Field(description="Which names those are.")
    words: int = Field(description="The vocabulary words that it spelt.")
    mined: int
    test_top1: float | None = Field(description="Accuracy on the project's test set, if any.")
    published_at: datetime

    @staticmethod
    def resolve_accuracy(run: Run) -> float | None:
        return run.accuracy if run.held_out else None

    @staticmethod
    def resolve_test_top1(run: Run) -> float | None:
        top1: float | None = run.test_score.get("top1")
        return top1


class Progress(Schema):
    id: int
    kind: str = Field(description="bootstrap trains and mines; quick only trains, after answers.")
    state: Job.State
    stage: str
    progress: float = Field(description="From 0 to 1.")
    message: str = Field(description="Why it failed, or why it is not starting.")
    cancel_requested: bool
    due_at: datetime
    finished_at: datetime | None
    result: Result | None

    @staticmethod
    def resolve_stage(job: Job) -> str:
        return "" if job.state == Job.State.DONE else job.stage

    @staticmethod
    def resolve_message(job: Job) -> str:
        if job.state == Job.State.QUEUED and workers.status() == "absent":
            return "No worker is running. The run starts when one does: onoma worker."
        return job.message

    @staticmethod
    def resolve_result(job: Job) -> Run | None:
        return next((run for run in job.runs.all() if run.published_at), None)


@router.post("/runs", response={202: Progress, **FAILURES})
def start_run(request: ApiRequest) -> Status[Job]:
    """Train and mine now, with the project's settings. Joins a run that is still waiting."""
    require_writer(request)
    project = project_of(request)
    schedule.bootstrap_now(project)
    # The one that waits, or else the one that a worker has just taken.
    return Status(202, _training_jobs(project).filter(kind=Job.Kind.BOOTSTRAP)[0])


@router.get("/runs", response={200: list[Progress], **FAILURES})
def list_runs(request: ApiRequest) -> list[Job]:
    """The latest 50 runs, newest first, with those that the site started by itself."""
    return list(_training_jobs(project_of(request))[:LISTED])


@router.get("/runs/{id}", response={200: Progress, **FAILURES})
def watch_run(request: ApiRequest, id: RunId) -> Job:
    """Ask every few seconds, until the state is done, failed or cancelled."""
    return _job(request, id)


@router.post("/runs/{id}/cancel", response={200: Progress, **FAILURES})
def cancel_run(request: ApiRequest, id: RunId) -> Job:
    """A waiting run ends at once, a running one soon after. One that has ended is unchanged."""
    require_writer(request)
    job_queue.cancel(_job(request, id))
    return _job(request, id)


def _training_jobs(project: Project) -> QuerySet[Job]:
    training = project.jobs.filter(kind__in=[Job.Kind.QUICK, Job.Kind.BOOTSTRAP])
    return training.prefetch_related("runs").order_by("-pk")


def _job(request: ApiRequest, job_id: int) -> Job:
    job = _training_jobs(project_of(request)).filter(pk=job_id).first()
    if job is None:
        raise Refusal(404, f"This project has no run {job_id}.")
    return job
