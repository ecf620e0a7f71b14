"""Progress of one stage, as a part of a longer job."""

from collections.abc import Callable

from bootstrapping.runtime.progress import Listener

Report = Callable[[float], None]  # takes the fraction of the stage that is done


def stage(progress: Listener | None, name: str, start: float = 0.0, end: float = 1.0) -> Report:
    def report(done: float) -> None:
        if progress:
            progress(name, start + (end - start) * done)

    report(0.0)
    return report
