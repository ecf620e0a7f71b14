"""Keeps one worker process running beside the site."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

logger = logging.getLogger(__name__)

PARENT_VARIABLE = "ONOMA_SUPERVISOR_PID"
RESTART_SECONDS = 3
GRACE_SECONDS = 3


@contextmanager
def supervised_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[stopping])
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(stopping: threading.Event) -> None:
    while not stopping.is_set():
        process = subprocess.Popen(
            # -P: a folder named "annotator" in the working directory is not ours.
            [sys.executable, "-P", "-m", "annotator", "worker"],
            env={**os.environ, PARENT_VARIABLE: str(os.getpid())},
            stdin=subprocess.DEVNULL,
            # Ctrl-C then reaches the site alone, which stops the worker in good order.
            start_new_session=True,
        )
        while process.poll() is None and not stopping.wait(0.5):
            pass
        _stop(process)
        connection.close()  # It would be dead by the next time.
        if not stopping.wait(RESTART_SECONDS):
            logger.warning("The worker ended with status %s; starting another.", process.returncode)


def _stop(process: subprocess.Popen[bytes]) -> None:
    from annotator.services import workers

    process.terminate()
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
        workers.retire(workers.name_of(process.pid), crashed=False)
    else:
        workers.retire(workers.name_of(process.pid), crashed=True)
