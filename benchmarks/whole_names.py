"""Whole names as their publishers wrote them, from the seeds alone, beside Phonetisaurus."""

from collections import defaultdict
from statistics import fmean

import numpy as np

from benchmarks.accuracy import calibration_gap
from benchmarks.fair_peer import by_default, top1
from benchmarks.report import NAME_SETS, Report, run
from bootstrapping import train
from bootstrapping.evaluation.metrics import outcomes
from bootstrapping.symbols.direction import turned


def compare(report: Report, *, reverse: bool) -> dict[str, list[float]]:
    rows = defaultdict[str, list[float]](list)
    for name_set in NAME_SETS:
        seeds, test = report.pairs(name_set, "seeds"), report.pairs(name_set, "test")
        asked = turned(test, reverse)
        rows["Phonetisaurus"].append(by_default(report, name_set, reverse=reverse).top1)
        for preset in ("fast", "best"):
            training = train(seeds, reverse=reverse, preset=preset)
            names = list(dict(asked))
            answers = training.model.transliterate_all(names)
            firsts = [some[0].spelling if some else "" for some in answers]
            rows[preset].append(top1(dict(zip(names, firsts, strict=True)), asked))
        rows["best, as training claims"].append(100 * training.accuracy)
        rows["best, calibration gap × 100"].append(
            100 * calibration_gap(outcomes(training.model, test))
        )
    report.row("", [*(name_set[:2] for name_set in NAME_SETS), "mean"])
    for label, figures in rows.items():
        report.row(label, [*figures, fmean(figures)])
    return rows


def into_english(report: Report) -> None:
    rows = compare(report, reverse=False)
    best, peer = np.array(rows["best"]), np.array(rows["Phonetisaurus"])
    report.at_least("top-1 as written", best.mean(), 55, f"Phonetisaurus {peer.mean():.1f}")
    report.at_least("smallest lead over the peer", min(best - peer), 0.1)
    report.at_most("claim against test", np.abs(rows["best, as training claims"] - best).mean(), 5)
    report.at_most("calibration gap", fmean(rows["best, calibration gap × 100"]) / 100, 0.06)


def from_english(report: Report) -> None:
    rows = compare(report, reverse=True)
    report.at_least("lead over the peer", fmean(rows["best"]) - fmean(rows["Phonetisaurus"]), 8)


if __name__ == "__main__":
    run({f.__name__: f for f in (into_english, from_english)})
