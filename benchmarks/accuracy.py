"""Accuracy and calibration on the nine test sets, beside Phonetisaurus and the paper's method."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks import fair_peer
from benchmarks.report import LANGUAGES, Report, run
from bootstrapping import WordList, train
from bootstrapping.evaluation.metrics import Outcome, outcomes, summarise
from bootstrapping.files.words import read_english_names

PROTOTYPE = (47.5, 49.5, 48.8, 19.2, 68.1, 65.6, 62.3, 62.6, 67.1)
EVERY_ANSWER = 10**6


@dataclass(frozen=True)
class Setting:
    preset: str = "best"
    names: int = 500  # the seeds, then words from answers.tsv
    mining: bool = True
    english_names: bool = True
    wrong_share: float = 0.0


@dataclass(frozen=True)
class Result:
    top1: float
    top5: float
    calibration_gap: float
    wrong_found: float


@cache
def english_names(data: Path) -> WordList:
    path = data / "english-names.tsv"
    return WordList(path.name, dict(read_english_names(path.read_bytes(), path.name).items))


@cache
def measure(data: Path, language: str, setting: Setting) -> Result:
    report = Report(data)
    pairs = report.pairs(language, "seeds") + report.pairs(language, "answers")
    chosen = set(list(dict.fromkeys(native for native, _ in pairs))[: setting.names])
    pairs = [pair for pair in pairs if pair[0] in chosen]
    # Each wrong seed gets the spelling of another.
    rows = random.Random(0).sample(range(len(pairs)), round(setting.wrong_share * len(pairs)))
    wrong = [(pairs[row][0], pairs[rows[place - 1]][1]) for place, row in enumerate(rows)]
    for row, pair in zip(rows, wrong, strict=True):
        pairs[row] = pair
    vocabulary = (data / "pairs" / language / "vocabulary.txt").read_text("utf-8").splitlines()
    training = train(
        pairs,
        vocabulary=vocabulary if setting.mining else [],
        dictionary=[english_names(data)] if setting.english_names else [],
        preset=setting.preset,
    )
    results = outcomes(training.model, report.pairs(language, "test"))
    scores = summarise(results)
    found = {(suspect.native, suspect.english) for suspect in training.suspects} & set(wrong)
    share_found = len(found) / max(len(wrong), 1)
    return Result(100 * scores.top1, 100 * scores.top5, calibration_gap(results), 100 * share_found)


def calibration_gap(results: list[Outcome]) -> float:
    """Over ten bins with equally many names, against each name's first listed spelling."""
    stated = np.array([result.answers[0].confidence if result.answers else 0 for result in results])
    right = np.array([result.first == result.expected[0] for result in results])
    bins = np.array_split(np.argsort(stated, kind="stable"), 10)
    return fmean(abs(stated[rows].mean() - right[rows].mean()) for rows in bins)


def row(report: Report, label: str, setting: Setting, figure: str = "top1") -> list[float]:
    figures = [getattr(measure(report.data, language, setting), figure) for language in LANGUAGES]
    report.row(label, [*figures, fmean(figures)], 3 if figure == "calibration_gap" else 1)
    return figures


def heading(report: Report) -> None:
    report.row("", [*LANGUAGES, "mean"])


def phonetisaurus(report: Report, figures: list[float]) -> str:
    report.row("Phonetisaurus", [*figures, fmean(figures)])
    return f"Phonetisaurus {fmean(figures):.1f}"


def default(report: Report) -> None:
    """The built-in dictionary alone."""
    heading(report)
    peer = phonetisaurus(report, [fair_peer.by_default(report, name).top1 for name in LANGUAGES])
    row(report, "fast", Setting("fast", english_names=False))
    row(report, "best, seeds alone", Setting(english_names=False, mining=False))
    top1 = row(report, "best", Setting(english_names=False))
    report.at_least("best, top-1", fmean(top1), 62, peer)


def best(report: Report) -> None:
    """With a list of English names, from the same source as five of the test sets."""
    heading(report)
    counts = fair_peer.merged([fair_peer.english_counts(), english_names(report.data).counts])
    sets = ([report.pairs(name, part) for part in ("seeds", "test")] for name in LANGUAGES)
    peer = phonetisaurus(report, [fair_peer.tuned(a, b, counts).top1 for a, b in sets])
    top1 = row(report, "best", Setting())
    top5 = row(report, "best, top-5", Setting(), "top5")
    alone = row(report, "best, seeds alone", Setting(mining=False))
    gaps = row(report, "calibration gap", Setting(), "calibration_gap")
    gaps_alone = row(
        report, "calibration gap, seeds alone", Setting(mining=False), "calibration_gap"
    )
    report.at_least("best, top-1", fmean(top1), 58, peer)
    report.at_least("smallest lead over the prototype", min(np.subtract(top1, PROTOTYPE)), 0)
    report.at_least("best, top-5", fmean(top5), 78)
    report.at_most("calibration gap", fmean(gaps), 0.05)
    report.at_most("calibration gap, seeds alone", fmean(gaps_alone), 0.05)
    report.at_least("gain from mining", fmean(top1) - fmean(alone), 0.1)
    report.at_most("largest loss from mining", max(np.subtract(alone, top1)), 1)


def fast(report: Report) -> None:
    heading(report)
    top1 = row(report, "fast", Setting("fast"))
    row(report, "fast, seeds alone", Setting("fast", mining=False))
    gaps = row(report, "calibration gap", Setting("fast"), "calibration_gap")
    report.at_least("fast, top-1", fmean(top1), 52)
    report.at_most("calibration gap", fmean(gaps), 0.05)


def few(report: Report) -> None:
    heading(report)
    row(report, "best, 10 seeds alone", Setting(names=10, mining=False))
    top1 = row(report, "best, 100 seeds", Setting(names=100))
    report.at_least("best, first 100 seeds, top-1", fmean(top1), 48)


def wrong(report: Report) -> None:
    heading(report)
    clean = row(report, "best", Setting())
    noisy = row(report, "best, 10% wrong seeds", Setting(wrong_share=0.1))
    found = row(report, "wrong seeds pointed out, %", Setting(wrong_share=0.1), "wrong_found")
    report.at_most("cost of 10% wrong seeds", fmean(clean) - fmean(noisy), 2)
    report.at_least("wrong seeds pointed out, %", fmean(found), 90)


def supervision(report: Report) -> None:
    heading(report)
    sizes = {"100": 100, "500": 500, "2,000": 2000, "all": EVERY_ANSWER}
    means = [
        fmean(row(report, f"best, {label} names, no mining", Setting(names=size, mining=False)))
        for label, size in sizes.items()
    ]
    report.at_least("smallest gain from more names", min(np.diff(means)), 0.1)


def paper(report: Report) -> None:
    heading(report)
    row(report, "paper", Setting("paper"))


if __name__ == "__main__":
    run({f.__name__: f for f in (default, best, wrong, fast, few, supervision, paper)})
