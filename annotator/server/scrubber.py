"""Beside the site, sees to it that every erasure reaches this machine's copies.

The work is done in a process of its own. It runs the services on a backup's rows, which must not
get into what a web process remembers of the real ones.
"""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from annotator.server import startup, supervisor
from bootstrapping.errors import InputError

logger = logging.getLogger(__name__)

LOOK_SECONDS = 2
RETRY_SECONDS = 60


@contextmanager
def watching() -> Iterator[None]:
    """It looks a last time when the block ends, so that a stopped site holds nothing erased."""
    stopping = threading.Event()
    thread = threading.Thread(target=_watch, args=[stopping])
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _watch(stopping: threading.Event) -> None:
    from annotator.backups import saving
    from annotator.models import Erasure

    done: object = None
    pause, is_last = 0, False
    while not is_last:
        is_last, pause = stopping.wait(pause), LOOK_SECONDS
        try:
            saving.sweep(saving.own_folder())
            found = set(Erasure.objects.values_list("pk")), saving.automatic()
            is_fresh = Erasure.objects.filter(is_compacted=False).exists()
            if is_fresh or (found[0] and found != done):
                command = [sys.executable, "-P", "-m", __name__]
                subprocess.run(command, check=True, stdin=subprocess.DEVNULL, **supervisor.APART)
                done = found
        except Error:  # Requests tell of an outage.
            connection.close()
        except (OSError, subprocess.CalledProcessError) as error:
            logger.warning("Copies may hold what was erased, until the next try: %s", error)
            pause = RETRY_SECONDS
    connection.close()


if __name__ == "__main__":
    try:
        with startup.set_up(None):
            from annotator.backups import scrubbing

            scrubbing.scrub()
    except (InputError, OSError) as error:
        sys.exit(f"onoma: {error}")
