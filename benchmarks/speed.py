"""Processor time beside Phonetisaurus, with the models that the accuracy figures come from."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import geometric_mean, median

import wordfreq

from benchmarks.accuracy import english_names
from benchmarks.peer import Phonetisaurus, Timed, timed
from benchmarks.report import LANGUAGES, Report, run
from bootstrapping import train
from bootstrapping.text.english import fold_english

DECODED = ("am", "hy", "pa", "hi", "ta")
WORDS = 40_000
ONOMA = Path(sys.executable).with_name("onoma")
_scratch = tempfile.TemporaryDirectory()
FOLDER = Path(_scratch.name)


def onoma(*arguments: str | Path) -> Timed:
    return timed([ONOMA, *arguments], FOLDER)


def written(name: str, lines: list[str]) -> Path:
    path = FOLDER / name
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def frequent_words(data: Path, language: str, count: int) -> list[str]:
    with (data / "frequencies" / f"{language}.tsv").open(encoding="utf-8") as lines:
        return [line.split("\t")[0] for line in islice(lines, count)]


def training_arguments(data: Path, language: str, preset: str) -> list[str | Path]:
    return ["train", data / "pairs" / language / "seeds.tsv", "--preset", preset]


@cache
def bootstrapped(data: Path, language: str, preset: str) -> tuple[Path, Timed]:
    model = FOLDER / f"{language}-{preset}.onoma"
    names = ["--dictionary", str(data / "english-names.tsv")]
    vocabulary = ["--vocabulary", str(data / "pairs" / language / "vocabulary.txt")]
    _ = english_names(data).packed()  # one-time caching does not count
    train(Report(data).pairs(language, "seeds"), dictionary=[english_names(data)], preset="fast")
    arguments = training_arguments(data, language, preset)
    return model, onoma(*arguments, *names, *vocabulary, "--out", model)


def decoding(report: Report) -> None:
    seconds: dict[str, list[float]] = {"Phonetisaurus": [], "fast": [], "best": []}
    for language in DECODED:
        listed = frequent_words(report.data, language, WORDS)
        words = written(language, listed)
        peer = Phonetisaurus(report.pairs(language, "seeds"), FOLDER)
        seconds["Phonetisaurus"].append(peer.decode(listed).processor)
        for preset in ("fast", "best"):
            model, _ = bootstrapped(report.data, language, preset)
            seconds[preset].append(onoma("transliterate", model, words, "--top", "10").processor)
    report.row(f"processor seconds for {WORDS:,} words", [*DECODED, "mean"])
    for name, figures in seconds.items():
        report.row(name, [*figures, geometric_mean(figures)])
    fast, best = (
        [peer / own for peer, own in zip(seconds["Phonetisaurus"], seconds[preset], strict=True)]
        for preset in ("fast", "best")
    )
    report.at_least("fast, times the peer's rate", geometric_mean(fast), 5)
    report.at_least("fast, on its worst language", min(fast), 2)
    report.at_least("best, times the peer's rate", geometric_mean(best), 1)


def training(report: Report) -> None:
    own, peer = [], []
    for language in LANGUAGES:
        seeds = report.pairs(language, "seeds")
        runs = []
        for _ in range(4):
            started = time.process_time()
            train(seeds, dictionary=[english_names(report.data)], preset="fast")
            runs.append(time.process_time() - started)
        own.append(median(runs[1:]))
        peer.append(median(Phonetisaurus(seeds, FOLDER).training.processor for _ in range(3)))
    report.row("processor seconds for 500 pairs", LANGUAGES)
    report.row("Phonetisaurus", peer, 2)
    report.row("fast, warm", own, 2)
    ratios = [ours / theirs for ours, theirs in zip(own, peer, strict=True)]
    report.at_most("fast training over the peer's, worst language", max(ratios), 1)


def bootstrap(report: Report) -> None:
    walls = [bootstrapped(report.data, language, "best")[1].wall for language in DECODED]
    report.row("wall seconds", DECODED)
    report.row("best, 500 seeds and the vocabulary", walls)
    report.at_most("slowest bootstrap", max(walls), 60)


def cold(report: Report) -> None:
    name = written("name", frequent_words(report.data, "hy", 5000)[-1:])
    for preset, limit in (("fast", 1.5), ("best", 4)):
        model, _ = bootstrapped(report.data, "hy", preset)
        runs = [onoma("transliterate", model, name) for _ in range(5)]
        processor = median(each.processor for each in runs)
        wall = f"{median(each.wall for each in runs):.2f} wall"
        report.at_most(f"one name with {preset}, processor seconds", processor, limit, wall)


def scale(report: Report) -> None:
    """A quarter of the size and all of it, each with the dictionary's tables built afresh."""
    entries: dict[str, None] = {}
    for language in ("de", "fr", "es", "it", "nl", "pl"):
        entries |= dict.fromkeys(map(fold_english, wordfreq.iter_wordlist(language, "large")))
    plain = [entry for entry in entries if entry.isalpha()]
    vocabulary = frequent_words(report.data, "hy", 225_000)
    vocabulary = list(dict.fromkeys([*vocabulary, *(f"{word}ից" for word in vocabulary)]))
    seconds = []
    for share in (4, 1):
        names = written("names", [*plain[: 1_000_000 // share], f"unique {time.time_ns()}"])
        words = written("words", vocabulary[: 225_000 // share])
        command = [ONOMA, *training_arguments(report.data, "hy", "best"), "--out", "large.onoma"]
        command += ["--dictionary", names, "--vocabulary", words, "--every-word"]
        with subprocess.Popen(command, cwd=FOLDER, stderr=subprocess.DEVNULL) as process:
            usage = _wait(process.pid)
        seconds.append(usage.ru_utime + usage.ru_stime)
        report.row(
            f"1/{share}: processor seconds, megabytes", [seconds[-1], usage.ru_maxrss / 1024]
        )
    report.at_most("time at four times the size", seconds[1] / seconds[0], 4)
    report.at_most("megabytes", usage.ru_maxrss / 1024, 2000)


def _wait(pid: int) -> resource.struct_rusage:
    _, status, usage = os.wait4(pid, 0)
    if status:
        sys.exit("Training on the large input failed.")
    return usage


if __name__ == "__main__":
    run({f.__name__: f for f in (decoding, training, bootstrap, cold, scale)})
