"""Phonetisaurus, run as its own programs: its Python wrapper hides their processor time."""

import os
import platform
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path


@dataclass(frozen=True)
class Timed:
    output: str
    processor: float
    wall: float


def timed(command: Sequence[str | Path], folder: Path, **environment: str) -> Timed:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, started = spent(), time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr.decode(errors='replace')}")
    return Timed(done.stdout.decode(), spent() - before, time.perf_counter() - started)


class Phonetisaurus:
    def __init__(self, pairs: Iterable[tuple[str, str]], folder: Path) -> None:
        self._folder = folder
        lines = (f"{native}\t{' '.join(english)}\n" for native, english in pairs)
        (folder / "lexicon").write_text("".join(lines), encoding="utf-8")
        self.training = self._run("phonetisaurus-train", "--lexicon", "lexicon", "--seq2_del")

    def decode(self, words: Path) -> Timed:
        model = "--model=train/model.fst"
        return self._run("phonetisaurus-g2pfst", model, f"--wordlist={words}", "--nbest=10")

    def answers(self, words: Iterable[str]) -> dict[str, list[str]]:
        path = self._folder / "words"
        path.write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
        answers = defaultdict[str, list[str]](list)
        for line in self.decode(path).output.splitlines():
            word, _, letters = line.split("\t")
            answers[word].append(letters.replace(" ", ""))
        return answers

    def _run(self, *command: str) -> Timed:
        package = find_spec("phonetisaurus")
        if package is None or package.origin is None:
            sys.exit("Phonetisaurus is missing: pip install '.[bench]'")
        home, machine = Path(package.origin).parent, platform.machine()
        path = [str(home / "bin" / machine), str(Path(sys.executable).parent), os.environ["PATH"]]
        libraries = str(home / "lib" / machine)
        return timed(command, self._folder, PATH=os.pathsep.join(path), LD_LIBRARY_PATH=libraries)
