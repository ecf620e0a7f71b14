"""Ten million words, from the file to a ranked vocabulary, in a process of their own."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.report import Report
from bootstrapping import train
from bootstrapping.files.words import read_vocabulary

_WORDS = 10_000_000
_SENTENCE = 16
_SHELL = "from bootstrapping.shell import app, run; run(app)"


def scale(report: Report) -> None:
    with tempfile.TemporaryDirectory() as folder:
        text, model, ranked = (Path(folder, name) for name in ("text", "model", "ranked"))
        _write_text(report.data / "frequencies" / "hy.tsv", text)
        train(report.pairs("hy", "seeds")).model.save(model)
        started = time.monotonic()
        with ranked.open("wb") as output:
            command = [sys.executable, "-c", _SHELL, "names", "rank", "--all", model, text]
            process = subprocess.Popen(list(map(str, command)), stdout=output)
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - started
        if status:
            sys.exit("`onoma names rank` failed.")
        words = f"{ranked.read_bytes().count(10):,} words ranked"
    processor = f"{usage.ru_utime + usage.ru_stime:.0f} s of processor time"
    report.at_most(f"seconds for {_WORDS:,} words", seconds, 600, f"{processor}, {words}")
    report.at_most("peak memory in GB", usage.ru_maxrss * 1024 / 1e9, 2)  # Linux counts kilobytes


def _write_text(frequencies: Path, path: Path) -> None:
    listed = read_vocabulary(frequencies.read_bytes(), str(frequencies)).items
    words = np.array([word for word, _ in listed], object)
    counts = np.array([count for _, count in listed], float)
    shape = (_WORDS // _SENTENCE, _SENTENCE)
    drawn = np.random.default_rng(0).choice(len(words), shape, p=counts / counts.sum())
    with path.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(words[row]) + "։\n" for row in drawn)
