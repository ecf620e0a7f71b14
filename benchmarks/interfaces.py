"""Wall seconds of every feature through every interface, at a small size and a large one."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Callable

from benchmarks.interface_times import local
from benchmarks.interface_times.inputs import LANGUAGE, Inputs
from benchmarks.peer import timed
from benchmarks.report import Report, run
from benchmarks.scratch_site import scratch_site
from benchmarks.speed import FOLDER, ONOMA, onoma
from bootstrapping import train

SIZES = {"small": 100, "large": 10_000}
INTERFACES = ("site", "API", "shell", "Python")


def seconds(do: Callable[[], object]) -> float:
    started = time.perf_counter()
    do()
    return time.perf_counter() - started


def features(report: Report) -> None:
    from benchmarks.interface_times import served

    seeds = report.pairs(LANGUAGE, "seeds")
    for name, reverse in (("model", False), ("reverse", True)):
        train(seeds, language=LANGUAGE, preset="fast", reverse=reverse).model.save(FOLDER / name)
    first = Inputs.of(report.data, 50)
    for do in (*local.in_python(first).values(), *local.in_the_shell(first).values()):
        do()  # Compiles, and loads what a running site or program has in memory.
    for label, size in SIZES.items():
        inputs = Inputs.of(report.data, size)
        ways = (
            served.on_the_site(inputs, seeds),
            served.in_the_api(inputs, seeds),
            local.in_the_shell(inputs),
            local.in_python(inputs),
        )
        rows = defaultdict[str, list[float]](list)
        for way in ways:
            for feature, do in way.items():
                rows[feature].append(seconds(do))
        report.row(label, INTERFACES)
        for feature, figures in rows.items():
            report.row(feature, figures, 2)


def starting(report: Report) -> None:
    from benchmarks.interface_times import served

    command = ["train", "--language", LANGUAGE, "--preset", "fast", "--out", "first"]
    onoma(*command)
    report.row("", ["site", "shell", "Python"])
    ways = (
        served.first_model,
        lambda: onoma(*command),
        lambda: train(language=LANGUAGE, preset="fast"),
    )
    report.row("a new project's first model", list(map(seconds, ways)), 2)
    with tempfile.TemporaryDirectory() as empty:
        first = timed([ONOMA, *command], FOLDER, ONOMA_CACHE=empty, NUMBA_CACHE_DIR=empty)
    report.row("the same on an empty cache, compiling too", ["", first.wall], 2)


if __name__ == "__main__":
    with scratch_site():
        run({"features": features, "starting": starting})
