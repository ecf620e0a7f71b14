"""Match two lists: F1 beside uroman with rapidfuzz, calibration, and the rate beside a scan."""

import os
import random
import tempfile
import time
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from rapidfuzz import fuzz, process, utils
from uroman import Uroman

from benchmarks.matching_tasks import Task, english, strangers, task, titles
from benchmarks.peer import timed
from benchmarks.report import NAME_SETS, Report, run
from benchmarks.speed import ONOMA
from bootstrapping import Model, train
from bootstrapping.linking import Matcher
from bootstrapping.runtime.parallel import batched

# The peer's F1 when the target was set. A set must reach this and the peer's figure of today.
FLOORS = dict(zip(NAME_SETS, (91.7, 99.1, 63.3, 57.7, 2.8, 51.8, 35.0, 81.0, 68.3), strict=True))
LANGUAGE_CODES = dict(
    zip(NAME_SETS, ("ara", "bul", "ben", "heb", "jpn", "khm", "kor", "sin", "tha"), strict=True)
)
HEADINGS = [*(name_set[:2] for name_set in NAME_SETS), "mean"]
_SHORT_LIST = 50
_LEFT, _RIGHT, _SCANNED = 10_000, 600_000, 200


class Decided(NamedTuple):
    """For each left name."""

    best: list[str]
    probabilities: list[float]

    def matches(self, threshold: float = 0.5) -> list[str]:
        return [name if p > threshold else "" for name, p in zip(*self, strict=True)]


@cache
def model(data: Path, name_set: str) -> Model:
    return train(Report(data).pairs(name_set, "seeds")).model


def lists(report: Report, name_set: str, share: float = 0.5) -> Task:
    has_rest = (report.data / "names" / name_set / "rest.tsv").exists()
    known = report.pairs(name_set, "seeds") + (report.pairs(name_set, "rest") if has_rest else [])
    return task(report.pairs(name_set, "test"), [*english(known), *strangers(report.data)], share)


def decided(trained: Model, both: Task) -> Decided:
    found = [each.candidates for each in Matcher(trained, both.right).match_all(both.left, 1)]
    return Decided(
        [some[0].name if some else "" for some in found],
        [some[0].probability if some else 0 for some in found],
    )


def folded(name: str) -> str:
    return str(utils.default_process(anyascii(name)))


@cache
def romaniser() -> Uroman:
    return Uroman()


def peers_f1(name_set: str, both: Task) -> float:
    """With whichever scorer and threshold do best on the test, which favours the peer."""
    code = LANGUAGE_CODES[name_set]
    left = [folded(romaniser().romanize_string(name, lcode=code)) for name in both.left]
    right = list(map(folded, both.right))
    joined = ([name.replace(" ", "") for name in side] for side in (left, right))
    figures = []
    for scorer, sides in (
        (fuzz.ratio, (left, right)),
        (fuzz.token_sort_ratio, (left, right)),
        (fuzz.ratio, tuple(joined)),
    ):
        scores = process.cdist(*sides, scorer=scorer)
        found = Decided([both.right[row] for row in scores.argmax(1)], scores.max(1).tolist())
        figures += [both.f1(found.matches(threshold)) for threshold in range(40, 100)]
    return max(figures)


def accuracy(report: Report) -> None:
    own, peer = [], []
    for name_set in NAME_SETS:
        both = lists(report, name_set)
        own.append(both.f1(decided(model(report.data, name_set), both).matches()))
        peer.append(peers_f1(name_set, both))
    report.row("F1", HEADINGS)
    report.row("uroman + rapidfuzz, best threshold", [*peer, fmean(peer)])
    report.row("onoma match, default decision", [*own, fmean(own)])
    report.at_least("mean F1", fmean(own), 86, f"uroman + rapidfuzz {fmean(peer):.1f}")
    for name_set, figure, peers in zip(NAME_SETS, own, peer, strict=True):
        report.at_least(f"F1, {name_set}", figure, max(FLOORS[name_set], round(peers, 1)))


def calibration_gap(stated: Sequence[float], is_right: Sequence[bool]) -> float:
    """Between the stated probability and the share right, over ten bins of equal width."""
    bins = np.minimum(10 * np.array(stated), 9).astype(int)
    return float(np.abs(np.bincount(bins, np.subtract(stated, is_right))).sum() / len(stated))


def calibration(report: Report) -> None:
    """Of each name's best candidate, as the share of names with a match and the list vary."""
    settings = {
        f"{share:.0%} have a match": [[lists(report, each, share)] for each in NAME_SETS]
        for share in (0.5, 0.05, 0.95)
    }
    settings[f"a right list of {_SHORT_LIST // 2}"] = [
        [task(pairs, []) for pairs in batched(report.pairs(each, "test"), _SHORT_LIST)]
        for each in NAME_SETS
    ]
    report.row("", HEADINGS)
    for label, by_set in settings.items():
        figures, gaps, pooled = [], [], []
        for name_set, some in zip(NAME_SETS, by_set, strict=True):
            results = [(both, decided(model(report.data, name_set), both)) for both in some]
            judged = [
                (probability, both.is_right(name, best))
                for both, found in results
                for name, best, probability in zip(both.left, *found, strict=True)
            ]
            figures.append(fmean(both.f1(found.matches()) for both, found in results))
            gaps.append(100 * calibration_gap(*zip(*judged, strict=True)))
            pooled += judged
        report.row(f"{label}: F1", [*figures, fmean(figures)])
        report.row("  calibration gap × 100", [*gaps, fmean(gaps)])
        for low, high in ((0.1, 0.5), (0.5, 0.9), (0.9, 1)):
            stated, is_right = np.array([each for each in pooled if low < each[0] <= high]).T
            cells = [100 * stated.mean(), 100 * is_right.mean(), str(len(stated))]
            report.row(f"  from {low} to {high}: stated, right, names", cells)


def rate(report: Report) -> None:
    """The whole command, from an empty cache of lists and again, in processor time."""
    name_set = "ko-people"
    pairs = list(chain(*(report.pairs(name_set, part) for part in ("test", "rest"))))
    words = (report.data / "pairs" / "ko" / "answers.tsv").read_text("utf-8").splitlines()
    pairs += [(name, spelling) for name, spelling in (line.split("\t") for line in words)]
    pairs = list(dict(pairs).items())[:_LEFT]
    both = task(pairs, titles(report.data)[: _RIGHT - _LEFT // 2])
    right = list(map(folded, both.right))
    asked = random.Random(0).sample(both.left, _SCANNED)
    left = [folded(romaniser().romanize_string(name, lcode="kor")) for name in asked]
    started = time.process_time()
    for name in left:
        process.extractOne(name, right, scorer=fuzz.ratio)
    peer = _SCANNED / (time.process_time() - started)
    started = time.process_time()
    process.cdist(left, right, scorer=fuzz.ratio, dtype=np.uint8).argmax(1)
    at_once = _SCANNED / (time.process_time() - started)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model(report.data, name_set).save(folder / "model")
        (folder / "left").write_text("\n".join(both.left), "utf-8")
        # A name that no earlier run had, so that the first run has to index the list.
        (folder / "right").write_text("\n".join([*both.right, os.urandom(8).hex()]), "utf-8")
        first, again = (
            _LEFT / timed([ONOMA, "match", "model", "left", "right"], folder).processor
            for _ in range(2)
        )
    report.row("names a processor second", ["first", "again", "scan", "cdist"])
    report.row(f"{len(both.left):,} against {len(both.right):,}", [first, again, peer, at_once], 0)
    report.at_least("times the scan's rate", again / peer, 10)
    report.at_least("the same, with the indexing", first / peer, 10)


if __name__ == "__main__":
    run({f.__name__: f for f in (accuracy, calibration, rate)})
