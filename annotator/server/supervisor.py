"""Keeps further processes running beside the site, and lets them end with it.

They talk over pipes. In a Windows venv, python.exe only launches the real process, so neither
side can tell the other by its process id.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import connection

logger = logging.getLogger(__name__)

PARENT_VARIABLE = "ONOMA_SUPERVISED"
RESTART_SECONDS = 3
GRACE_SECONDS = 3
# Ctrl-C then reaches the site alone, which stops the others in good order.
APART: dict[str, Any] = {
    "process_group": 0,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}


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
    """End when the site closes its pipe, as it does even when it is killed outright."""
    if not os.environ.pop(PARENT_VARIABLE, ""):
        return
    # Off standard input: on Windows, a read that waits there stops libraries from loading.
    pipe = os.dup(0)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.write(1, b"%d" % os.getpid())
    os.dup2(2, 1)

    def follow() -> None:
        os.read(pipe, 1)
        if os.name == "posix":
            os.kill(os.getpid(), signal.SIGTERM)
        else:  # There, os.kill would run no handler.
            signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=follow, daemon=True).start()


def _supervise(child: Child, stopping: threading.Event) -> None:
    while not stopping.is_set():
        process = subprocess.Popen(
            # -P: a folder named "annotator" in the working directory is not ours.
            [sys.executable, "-P", "-m", "annotator", child.command],
            env={**os.environ, **child.variables, PARENT_VARIABLE: "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=child.sockets,
            **APART,
        )
        while process.poll() is None and not stopping.wait(0.5):
            pass
        crashed = process.poll() is not None
        if pid := _stop(process):
            child.after_end(pid, crashed)
        connection.close()  # It would be dead by the next time.
        if not stopping.wait(RESTART_SECONDS):
            logger.warning(
                "`onoma %s` ended with status %s; starting another.",
                child.command,
                process.returncode,
            )


def _stop(process: subprocess.Popen[bytes]) -> int | None:
    """Closes its pipe. Gives its real process id, if it got as far as telling that."""
    try:
        told, _ = process.communicate(timeout=GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        told, _ = process.communicate()
    return int(told) if told.isdigit() else None
