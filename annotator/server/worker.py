"""`onoma worker`: a Celery worker and its dispatcher."""

import gc
import logging
import os
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from celery import signals
from celery.exceptions import SecurityWarning
from django.db import connection

from annotator.server import startup, supervisor

logger = logging.getLogger(__name__)

# Training takes every core, and people who are answering come first.
NICENESS = 15
DISPATCH_SECONDS = 1
TIDY_SECONDS = 3600
CACHE_SECONDS = 60
RETRY_SECONDS = 3
WORKER_ARGUMENTS = [
    "--quiet",
    "worker",
    # Forked pools hang once torch or numba has started threads.
    "--pool=solo",
    "--without-mingle",
    "--without-gossip",
    "--without-heartbeat",
]


def work(data: Path | None) -> None:
    supervisor.follow_supervisor()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with startup.set_up(data):
        startup.require_migrated()

        import bootstrapping
        from annotator import tasks
        from annotator.backups import scrubbing
        from annotator.services.jobs import job_queue, workers
        from annotator.services.projects import housekeeping

        # A container that is started again has the name of the worker that died in it.
        workers.retire(workers.own_name(), crashed=True)

    dispatcher = tasks.Dispatcher()

    def on_ready(**_: Any) -> None:
        for chore in (
            (dispatcher.beat, DISPATCH_SECONDS),
            (housekeeping.tidy, TIDY_SECONDS),
            # A worker on another machine has a cache of its own.
            (scrubbing.clear_cache, CACHE_SECONDS),
        ):
            threading.Thread(target=_repeat, args=chore, daemon=True).start()
        try:
            bootstrapping.warm_up()
        finally:
            dispatcher.is_warm = True
        logger.info("Worker %s is ready", workers.own_name())

    signals.task_postrun.connect(_free_memory)
    signals.worker_ready.connect(on_ready, weak=False)
    signals.worker_shutting_down.connect(lambda **_: job_queue.stopping.set(), weak=False)
    # It warns root against pickled messages, which are not accepted.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    try:
        tasks.app.worker_main(WORKER_ARGUMENTS)
    finally:
        job_queue.stopping.set()
        workers.retire(workers.own_name(), crashed=False)


def _free_memory(**_: Any) -> None:
    from annotator.services.inference import served_models

    served_models.forget()  # The next job will want newer ones.
    # A model is a few objects with large arrays, too few to set off the collector.
    gc.collect()


def _repeat(chore: Callable[[], None], seconds: float) -> None:
    from annotator.services.jobs import job_queue

    pause = 0.0
    while not job_queue.stopping.wait(pause):
        try:
            chore()
            pause = seconds
        except Exception as error:
            logger.warning("The worker cannot use the database or the broker: %s", error)
            pause = max(RETRY_SECONDS, seconds / 60)
        # Else a connection that broke, or lay idle for an hour, would fail the next turn.
        if pause > DISPATCH_SECONDS:
            connection.close()
