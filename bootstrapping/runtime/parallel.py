"""Work on every core. Threads are enough, since the compiled loops and torch release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_MOST_THREADS = 16  # beyond this they only queue for the GIL
_SECONDS_BETWEEN_CALLS = 0.5


def in_parallel(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    while_waiting: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Like map, and it reads only a little ahead, so that the items can be a stream."""

    def first_result() -> Result:
        while not wait([pending[0]], _SECONDS_BETWEEN_CALLS).done:
            while_waiting()
        return pending.popleft().result()

    threads = min(CORES, _MOST_THREADS)
    pool = ThreadPoolExecutor(threads)
    pending = deque[Future[Result]]()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * threads:
                yield first_result()
        while pending:
            yield first_result()
    finally:
        pool.shutdown(cancel_futures=True)


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
