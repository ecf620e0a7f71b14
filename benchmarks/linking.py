"""Recall of the right title among twenty, step by step, and the rate beside a fuzzy scan."""

import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from unittest import mock

from anyascii import anyascii
from rapidfuzz import fuzz, process

from benchmarks.accuracy import english_names
from benchmarks.peer import timed
from benchmarks.report import Report, run
from benchmarks.speed import ONOMA
from bootstrapping import Model, train
from bootstrapping.linking import Linker, TitleIndex

TARGETS = {"he": 93, "am": 90, "pa": 90}
DEVELOPMENT = 250  # the first queries of each language chose the weights, and are not scored
SCANNED = 100
TOP = 20


@cache
def index(data: Path) -> TitleIndex:
    return TitleIndex.from_file((data / "linking" / "titles.txt").read_bytes(), "titles.txt")


def all_queries(data: Path, language: str) -> list[tuple[str, str]]:
    lines = (data / "linking" / f"{language}.tsv").read_text("utf-8").splitlines()
    return [(mention, title) for mention, title in (line.split("\t") for line in lines)]


def development(data: Path, language: str) -> list[tuple[str, str]]:
    return all_queries(data, language)[:DEVELOPMENT]


def queries(data: Path, language: str) -> list[tuple[str, str]]:
    return all_queries(data, language)[DEVELOPMENT:]


@cache
def model(data: Path, language: str, mining: bool) -> Model:
    words = (data / "pairs" / language / "vocabulary.txt").read_text("utf-8").splitlines()
    seeds, names = Report(data).pairs(language, "seeds"), [english_names(data)]
    return train(seeds, vocabulary=words if mining else [], dictionary=names, preset="fast").model


def recall(
    asked: Sequence[tuple[str, str]], find: Callable[[list[str]], Iterable[list[str]]]
) -> float:
    found = find([mention for mention, _ in asked])
    return (
        100 * sum(title in some for (_, title), some in zip(asked, found, strict=True)) / len(asked)
    )


def linked(data: Path, language: str, trained: Model) -> float:
    linker = Linker(trained, index(data))
    return recall(
        queries(data, language),
        lambda mentions: (
            [link.title for link in links] for links in linker.link_all(mentions, TOP)
        ),
    )


def with_whole_syllables(data: Path, language: str) -> float:
    """No option turns splitting off, since it never hurts."""
    with mock.patch("bootstrapping.symbols.unit_ids.units", str):
        return linked(data, language, model.__wrapped__(data, language, False))


def steps(report: Report) -> None:
    data, titles = report.data, index(report.data)

    def exact(mentions: list[str]) -> Iterable[list[str]]:
        return ([titles[row] for row in titles.exact(mention)] for mention in mentions)

    report.row("recall@20", list(TARGETS))
    report.row("exact match", [recall(queries(data, language), exact) for language in TARGETS])
    report.row("+ transliteration", [with_whole_syllables(data, language) for language in TARGETS])
    report.row(
        "+ split syllables", [linked(data, each, model(data, each, False)) for each in TARGETS]
    )
    mined = [linked(data, language, model(data, language, True)) for language in TARGETS]
    report.row("+ mining", mined)
    for (language, target), figure in zip(TARGETS.items(), mined, strict=True):
        report.at_least(f"recall@20, {language}", figure, target)


def rate(report: Report) -> None:
    data, titles = report.data, index(report.data)
    originals = [titles[row] for row in range(len(titles))]
    folded = [anyascii(title).lower() for title in originals]

    def scan(mentions: list[str]) -> Iterable[list[str]]:
        for mention in mentions:
            found = process.extract(anyascii(mention).lower(), folded, scorer=fuzz.ratio, limit=TOP)
            yield [originals[row] for _, _, row in found]

    for language in TARGETS:
        asked = queries(data, language)
        started = time.process_time()
        scan_recall = recall(asked[:SCANNED], scan)
        peer = SCANNED / (time.process_time() - started)
        linker = Linker(model(data, language, True), titles)
        linker.link(asked[0][0])
        started = time.process_time()
        linked(data, language, linker.model)
        own = len(asked) / (time.process_time() - started)
        with tempfile.TemporaryDirectory() as name:
            linker.model.save(Path(name, "model"))
            Path(name, "mentions").write_text("\n".join(m for m, _ in asked), encoding="utf-8")
            shell = timed(
                [ONOMA, "link", "model", data / "linking" / "titles.txt", "mentions"], Path(name)
            )
        beside = (
            f"{own:.0f} a processor second, {len(asked) / shell.processor:.0f} from a cold shell; "
            f"the scan {peer:.0f}, with recall {scan_recall:.0f}"
        )
        report.at_least(f"times the scan's rate, {language}", own / peer, 20, beside)


if __name__ == "__main__":
    run({f.__name__: f for f in (steps, rate)})
