"""What each generator adds to `best`, and what it costs: the word sets, from the seeds alone."""

import time
from dataclasses import replace
from statistics import fmean
from unittest.mock import patch

from benchmarks.report import LANGUAGES, Report, run
from bootstrapping import PRESETS, evaluate, train
from bootstrapping.presets import Stage

# The generators of each stage. A stage's last one names its priors.
VARIANTS = {
    "best": (("joint",), ("spelling", "channel")),
    "without joint": (("spelling", "channel"),),
    "without spelling": (("joint",), ("channel",)),
    "without spelling and channel": (("joint",),),
    "with the network": (("joint",), ("spelling", "network", "channel")),
}


def measure(report: Report, language: str) -> tuple[float, float, float]:
    """Top-1, and the processor seconds of training and of the test."""
    seeds, test = report.pairs(language, "seeds"), report.pairs(language, "test")
    started = time.process_time()
    model = train(seeds).model
    trained = time.process_time()
    top1 = 100 * evaluate(model, test).top1
    return top1, trained - started, time.process_time() - trained


def ablation(report: Report) -> None:
    best = PRESETS["best"]
    first, last = best.config.stages
    measure(report, LANGUAGES[0])  # Loading does not count.
    report.row("", [*LANGUAGES, "mean", "train s", "test s"])
    for label, (*earlier, final) in VARIANTS.items():
        stages = (*(Stage(names, first.kept) for names in earlier), Stage(final, last.kept))
        with patch.dict(PRESETS, best=replace(best, config=replace(best.config, stages=stages))):
            top1, *seconds = zip(*(measure(report, each) for each in LANGUAGES), strict=True)
        report.row(label, [*top1, fmean(top1), *(f"{fmean(some):.2f}" for some in seconds)])


if __name__ == "__main__":
    run({"ablation": ablation})
