"""When a project's sheets are filled in and matched again, without anyone asking."""

from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Coalesce

from annotator.models import Job, Project
from annotator.services.jobs import job_queue

# A worker rests from a sheet for this many times as long as the sheet took.
REST_FACTOR = 5
LEAST_DELAY = timedelta(seconds=2)
# Beyond this size the job is a long one, which takes its turn among other projects'.
BRIEF_UP_TO_ROWS = 10_000


def request(project: Project, *, at_once: bool = False) -> None:
    _request(project, Job.Kind.FILL, at_once)


def request_matching(project: Project, *, at_once: bool = False) -> None:
    """Matches follow new models alone, since one answer hardly moves them."""
    _request(project, Job.Kind.MATCH, at_once)


def _request(project: Project, kind: Job.Kind, at_once: bool) -> None:
    sheets = project.sheets.filter(left__isnull=kind == Job.Kind.FILL).exclude(confirmed_at=None)
    size = F("rows") + Coalesce("left__rows", 0)
    if not (found := list(sheets.values_list(size, "result__seconds"))):
        return
    rows, seconds = zip(*found, strict=True)
    delay = timedelta()
    if not at_once and None not in seconds:
        delay = max(LEAST_DELAY, timedelta(seconds=REST_FACTOR * sum(seconds)))
    job_queue.request(project, kind, delay, is_brief=sum(rows) <= BRIEF_UP_TO_ROWS)
