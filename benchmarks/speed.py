"""Processor time beside Phonetisaurus, with the models that the accuracy figures come from."""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
import wordfreq

from benchmarks import fair_peer
from benchmarks.accuracy import english_names
from benchmarks.peer import Phonetisaurus, Timed, timed
from benchmarks.report import LANGUAGES, NAME_SETS, Report, run
from bootstrapping import train
from bootstrapping.symbols.direction import turned
from bootstrapping.text.english import fold_english

DECODED = ("am", "hy", "pa", "hi", "ta")
WORDS, NAMES, MANY_PAIRS = 40_000, 20_000, 50_000
SAMPLE, LONGEST_RACE = 200, 30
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


def register(report: Report, name_set: str) -> list[str]:
    """The sets are too small to time, so each name is joined to the last word of another."""
    names = [name for name, _ in report.pairs(name_set, "test")]
    draw = random.Random(0).choices
    joined = zip(draw(names, k=NAMES), draw(names, k=NAMES), strict=True)
    return [f"{first} {second.split()[-1]}" for first, second in joined]


def peers_seconds(peer: Phonetisaurus, listed: list[str]) -> float:
    """On some sets the peer would need an hour, so there an even sample stands for the whole."""
    share = len(listed) // SAMPLE
    estimate = share * (peer.decode(listed[::share]).processor - peer.decode(listed[:1]).processor)
    return estimate if estimate > LONGEST_RACE else peer.decode(listed).processor


def race(
    report: Report,
    inputs: Mapping[str, list[str]],
    presets: Sequence[str],
    *,
    reverse: bool = False,
) -> list[list[float]]:
    """For each preset, how many times the peer's rate it has on each input. Starting up counts."""
    seconds = defaultdict[str, list[float]](list)
    for name, listed in inputs.items():
        seeds, path = report.pairs(name, "seeds"), written("input", listed)
        chunks = fair_peer.by_default(report, name, reverse=reverse).chunks
        peer = Phonetisaurus(turned(seeds, reverse), FOLDER, chunks)
        seconds["Phonetisaurus"].append(peers_seconds(peer, listed))
        for preset in presets:
            train(seeds, preset=preset, reverse=reverse).model.save(FOLDER / "model")
            seconds[preset].append(onoma("transliterate", "model", path, "--top", "10").processor)
    report.row(f"processor seconds for {len(listed):,}", [name[:2] for name in inputs])
    for label, figures in seconds.items():
        report.row(label, figures)
    return [np.divide(seconds["Phonetisaurus"], seconds[preset]).tolist() for preset in presets]


def into_english(report: Report, inputs: Mapping[str, list[str]]) -> None:
    fast, best = race(report, inputs, ("fast", "best"))
    report.at_least("fast, times the peer's rate on its worst language", min(fast), 3)
    report.at_least("best, times the peer's rate on the median language", median(best), 2)


def words(report: Report) -> None:
    into_english(report, {each: frequent_words(report.data, each, WORDS) for each in DECODED})


def names(report: Report) -> None:
    into_english(report, {each: register(report, each) for each in NAME_SETS})


def from_english(report: Report) -> None:
    listed = list(islice(english_names(report.data).counts, WORDS))
    (fast,) = race(report, dict.fromkeys(LANGUAGES, listed), ("fast",), reverse=True)
    report.at_least("fast, times the peer's rate on its worst language", min(fast), 2)


def training(report: Report) -> None:
    ratios = []
    for sets in (LANGUAGES, NAME_SETS):
        own, peer = [], []
        for name in sets:
            seeds, chunks = report.pairs(name, "seeds"), fair_peer.by_default(report, name).chunks
            runs = []
            for _ in range(4):
                started = time.process_time()
                train(seeds, preset="fast")
                runs.append(time.process_time() - started)
            own.append(median(runs[1:]))
            peers = (Phonetisaurus(seeds, FOLDER, chunks) for _ in range(3))
            peer.append(median(each.training.processor for each in peers))
        report.row("processor seconds for the seeds", [name[:2] for name in sets])
        report.row("Phonetisaurus", peer, 2)
        report.row("fast, warm", own, 2)
        ratios += np.divide(own, peer).tolist()
    report.at_most("fast training over the peer's, worst language", max(ratios), 1)


def many_pairs(report: Report) -> None:
    """No set is so large, so a model spells frequent Armenian words to make one."""
    listed = frequent_words(report.data, "hy", MANY_PAIRS)
    answers = train(report.pairs("hy", "answers"), preset="fast").model.transliterate_all(listed)
    rows = [
        f"{word}\t{some[0].spelling}" for word, some in zip(listed, answers, strict=True) if some
    ]
    seconds = onoma("train", written("pairs.tsv", rows), "--out", "many.onoma").processor
    report.at_most(f"best, processor seconds to train on {len(rows):,} pairs", seconds, 35)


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
    run(
        {
            f.__name__: f
            for f in (words, names, from_english, training, many_pairs, bootstrap, cold, scale)
        }
    )
