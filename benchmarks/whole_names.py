"""Whole names as their publishers wrote them, from the seeds alone, beside Phonetisaurus."""

import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.accuracy import calibration_gap
from benchmarks.peer import Chunks, Phonetisaurus
from benchmarks.report import NAME_SETS, Report, run
from bootstrapping import train
from bootstrapping.evaluation.metrics import outcomes
from bootstrapping.symbols.direction import turned
from bootstrapping.text.cleaning import APOSTROPHES, clean

Pairs = Sequence[tuple[str, str]]

_LATIN_ACCENTS = range(0x300, 0x370)


def as_written(name: str) -> str:
    """Apart from Onoma's own keys, so that both systems are scored alike."""
    letters = unicodedata.normalize("NFD", clean(name).casefold())
    return "".join(c for c in letters if ord(c) not in _LATIN_ACCENTS and c not in APOSTROPHES)


def top1(firsts: Mapping[str, str], test: Pairs) -> float:
    right = defaultdict[str, set[str]](set)
    for name, spelling in test:
        right[name].add(as_written(spelling))
    return 100 * fmean(as_written(firsts[name]) in some for name, some in right.items())


def peers_top1(seeds: Pairs, test: Pairs, settings: Sequence[Chunks]) -> float:
    """With whichever setting does best on the test, which favours the peer."""
    figures = []
    for chunks in settings:
        with tempfile.TemporaryDirectory() as folder:
            answers = Phonetisaurus(seeds, Path(folder), chunks).answers(dict(test), top=1)
        figures.append(top1({name: some[0] for name, some in answers.items()}, test))
    return max(figures)


def compare(report: Report, *, reverse: bool) -> dict[str, list[float]]:
    rows = defaultdict[str, list[float]](list)
    settings = [Chunks(), Chunks(3, 2) if reverse else Chunks(2, 4)]
    for name_set in NAME_SETS:
        seeds, test = report.pairs(name_set, "seeds"), report.pairs(name_set, "test")
        asked = turned(test, reverse)
        rows["Phonetisaurus"].append(peers_top1(turned(seeds, reverse), asked, settings))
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
