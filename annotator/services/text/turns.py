"""Finding names is slow, and must not take all the threads that also serve informants."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from bootstrapping.errors import InputError

_turns = threading.BoundedSemaphore(2)


@contextmanager
def taken() -> Iterator[None]:
    if not _turns.acquire(blocking=False):
        raise InputError("The server is busy with other texts. Please try again in a moment.")
    try:
        yield
    finally:
        _turns.release()
