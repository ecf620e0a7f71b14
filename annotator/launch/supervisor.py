"""Keeps further processes running beside the site, and lets them end with it."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection

logger = logging.getLogger(__name__)

PARENT_VARIABLE = "ONOMA_SUPERVISOR_PID"
RESTART_SECONDS = 3
GRACE_SECONDS = 3


@dataclass(frozen=True)
class Child:
    command: str
    variables: Mapping[str, str] = field(default_factory=dict)
    sockets: Sequence[int] = ()
    # Given its process id, and whether it ended by itself.
    after_end: Callable[[int, bool], None] = lambda pid, crashed: None


@contextmanager
def supervised(children: Sequence[Child]) -> Iterator[None]:
    stopping = threading.Event()
    threads = [threading.Thread(target=_supervise, args=[child, stopping]) for child in children]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def follow_supervisor() -> None:
    """A site that was killed outright must not leave its children behind."""

    def follow(supervisor: int) -> None:
        while os.getppid() == supervisor:
            time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGTERM)

    if supervisor := os.environ.get(PARENT_VARIABLE):
        threading.Thread(target=follow, args=[int(supervisor)], daemon=True).start()


def _supervise(child: Child, stopping: threading.Event) -> None:
    while not stopping.is_set():
        process = subprocess.Popen(
            # -P: a folder named "annotator" in the working directory is not ours.
            [sys.executable, "-P", "-m", "annotator", child.command],
            env={**os.environ, **child.variables, PARENT_VARIABLE: str(os.getpid())},
            stdin=subprocess.DEVNULL,
            pass_fds=child.sockets,
            # Ctrl-C then reaches the site alone, which stops the others in good order.
            process_group=0,
        )
        while process.poll() is None and not stopping.wait(0.5):
            pass
        crashed = process.poll() is not None
        _stop(process)
        child.after_end(process.pid, crashed)
        connection.close()  # It would be dead by the next time.
        if not stopping.wait(RESTART_SECONDS):
            logger.warning(
                "`onoma %s` ended with status %s; starting another.",
                child.command,
                process.returncode,
            )


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
