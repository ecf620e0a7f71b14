"""Tell a caller how far a long job has come, and let them stop it."""

import threading
import time
from collections.abc import Callable

Listener = Callable[[str, float], None]

_SECONDS_BETWEEN_PULSES = 0.4


class ProgressReporter:
    """Any thread may report, but only the caller's own calls the listener.

    Once the listener has raised, every later report raises too, which ends the other threads.
    """

    def __init__(self, listener: Listener | None) -> None:
        self._listener = listener
        self._stage = ""
        self._fraction = self._end = self._step = 0.0
        self._told = 0.0
        self._thread = threading.current_thread()
        self._stop: BaseException | None = None

    def begin(self, stage: str, end: float, steps: int = 1) -> None:
        """Start a stage that brings the whole job to the fraction `end`."""
        self._stage, self._fraction = stage, max(self._fraction, self._end)
        self._end, self._step = end, (end - self._fraction) / max(steps, 1)
        self._told = 0.0
        self.check_cancelled()

    def advance(self) -> None:
        self._fraction = min(self._fraction + self._step, self._end)
        self.check_cancelled()

    def check_cancelled(self) -> None:
        if self._stop:
            raise self._stop
        due = time.monotonic() - self._told >= _SECONDS_BETWEEN_PULSES
        if self._listener and due and threading.current_thread() is self._thread:
            self._told = time.monotonic()
            try:
                self._listener(self._stage, self._fraction)
            except BaseException as stop:
                self._stop = stop
                raise
