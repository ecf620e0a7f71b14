"""`onoma worker`: a Celery worker with a pulse."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django
from celery import signals
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from annotator import environment
from annotator.launch.supervisor import PARENT_VARIABLE
from bootstrapping.errors import InputError

logger = logging.getLogger(__name__)

PULSE_SECONDS = 1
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
    environment.prepare(data)
    django.setup()
    _require_database()

    import bootstrapping
    from annotator import tasks
    from annotator.services import jobs, workers

    pulse = tasks.Pulse()

    def on_ready(**_: Any) -> None:
        threading.Thread(target=_beat, args=[pulse.beat], daemon=True).start()
        try:
            bootstrapping.warm_up()
        finally:
            pulse.is_warm = True

    signals.worker_ready.connect(on_ready, weak=False)
    signals.worker_shutting_down.connect(lambda **_: jobs.stopping.set(), weak=False)
    threading.Thread(target=_follow_supervisor, daemon=True).start()
    try:
        tasks.app.worker_main(WORKER_ARGUMENTS)
    finally:
        jobs.stopping.set()
        workers.retire(workers.own_name(), crashed=False)


def _require_database() -> None:
    advice = "Run `onoma serve` with the same --data first."
    try:
        executor = MigrationExecutor(connection)
        is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        raise InputError(f"Cannot read the database: {error}. {advice}") from error
    if is_behind:
        raise InputError(f"The database in {environment.data_folder()} is not set up. {advice}")


def _beat(beat: Callable[[], None]) -> None:
    from annotator.services import jobs

    while not jobs.stopping.is_set():
        try:
            beat()
        except Exception as error:
            logger.warning("The worker cannot reach the database or the broker: %s", error)
            connection.close()
            time.sleep(5 * PULSE_SECONDS)
        time.sleep(PULSE_SECONDS)


def _follow_supervisor() -> None:
    """A site that was killed outright must not leave its worker behind."""
    if supervisor := os.environ.get(PARENT_VARIABLE):
        while os.getppid() == int(supervisor):
            time.sleep(PULSE_SECONDS)
        os.kill(os.getpid(), signal.SIGTERM)
