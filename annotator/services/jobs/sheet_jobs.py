"""When a project's sheets are filled in again, without anyone asking."""

from datetime import timedelta

from annotator.models import Job, Project
from annotator.services.jobs import job_queue

# A worker rests from a sheet for this many times as long as the sheet took.
REST_FACTOR = 5
LEAST_DELAY = timedelta(seconds=2)
# Beyond this size the job is a long one, which takes its turn among other projects'.
BRIEF_UP_TO_ROWS = 10_000


def request(project: Project, *, at_once: bool = False) -> None:
    sheets = project.sheets.exclude(confirmed_at=None)
    if not (found := list(sheets.values_list("rows", "result__seconds"))):
        return
    rows, seconds = zip(*found, strict=True)
    delay = timedelta()
    if not at_once and None not in seconds:
        delay = max(LEAST_DELAY, timedelta(seconds=REST_FACTOR * sum(seconds)))
    job_queue.request(project, Job.Kind.FILL, delay, is_brief=sum(rows) <= BRIEF_UP_TO_ROWS)
