"""Celery's part. A message only says "look at this row"; the row is the truth about a job.

Workers send the messages too, so a web request never waits for the broker.
"""

import threading
import time

from celery import Celery
from django.db import connection

from annotator.models import Job
from annotator.services.jobs import fair_share, job_queue, shared_mining, workers
from annotator.services.projects import uploads
from annotator.services.sheets import filling, matching
from annotator.services.text import linking
from annotator.services.training import pipeline

SIGN_OF_LIFE_SECONDS = 5

app = Celery("onoma")
app.config_from_object("django.conf:settings", namespace="CELERY")

WORK: dict[str, job_queue.Work] = {
    Job.Kind.QUICK: pipeline.retrain,
    Job.Kind.BOOTSTRAP: pipeline.bootstrap,
    Job.Kind.RANK: pipeline.find_names,
    Job.Kind.INDEX: linking.build_index,
    Job.Kind.FILL: filling.fill_all,
    Job.Kind.MATCH: matching.match_all,
    Job.Kind.IMPORT: uploads.finish_imports,
    Job.Kind.REMOVE: uploads.finish_removals,
}

_helping = threading.Lock()


@app.task(name="onoma.run_job")
def run_job(job_id: int) -> None:
    job_queue.run(job_id, workers.own_name(), WORK)


@app.task(name="onoma.help_mine")
def help_mine(mining_id: int) -> None:
    with _helping:
        shared_mining.help_with(mining_id)


class Dispatcher:
    """What a worker does every second, beside any job."""

    def __init__(self) -> None:
        self.is_warm = False
        self._last_seen = float("-inf")

    def beat(self) -> None:
        name = workers.own_name()
        if time.monotonic() - self._last_seen > SIGN_OF_LIFE_SECONDS:
            workers.report_alive(name, is_warm=self.is_warm)
            job_queue.requeue_stale()
            self._last_seen = time.monotonic()
        if not self.is_warm:
            return
        running = fair_share.running_on(name)
        if running or _helping.locked():
            if not any(job.is_brief for job in running) and (brief := fair_share.next_brief()):
                _run_beside(brief)
        elif not job_queue.dispatch_next(run_job.delay) and (
            mining := shared_mining.wanting_help()
        ):
            help_mine.delay(mining)


def _run_beside(job_id: int) -> None:
    """Informants' suggestions rest on these jobs, so they do not wait for a long job."""

    def run() -> None:
        try:
            run_job(job_id)
        finally:
            connection.close()

    threading.Thread(target=run, name="quick-training").start()
