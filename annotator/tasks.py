"""Celery's part. A message only says "look at this row"; the row is the truth about a job.

Workers send the messages too, so a web request never waits for the broker.
"""

import time

from celery import Celery

from annotator.models import Job
from annotator.services import jobs, training, uploads, workers

SIGN_OF_LIFE_SECONDS = 5

app = Celery("onoma")
app.config_from_object("django.conf:settings", namespace="CELERY")

WORK: dict[str, jobs.Work] = {
    Job.Kind.QUICK: training.retrain,
    Job.Kind.BOOTSTRAP: training.bootstrap,
    Job.Kind.IMPORT: uploads.finish_imports,
}


@app.task(name="onoma.run_job")
def run_job(job_id: int) -> None:
    jobs.run(job_id, workers.own_name(), WORK)


class Pulse:
    """What a worker does every second, beside any job."""

    def __init__(self) -> None:
        self.is_warm = False
        self._last_seen = float("-inf")

    def beat(self) -> None:
        name = workers.own_name()
        if time.monotonic() - self._last_seen > SIGN_OF_LIFE_SECONDS:
            workers.report_alive(name, is_warm=self.is_warm)
            jobs.requeue_stale()
            self._last_seen = time.monotonic()
        if self.is_warm and not jobs.is_busy(name):
            jobs.dispatch_next(run_job.delay)
