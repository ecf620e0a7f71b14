"""Phonetisaurus, run as its own programs: its Python wrapper hides their processor time."""

import os
import platform
import resource
import subprocess
import sys
import time
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_SPACE = "▁"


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
        raise ChildProcessError(f"{command[0]} failed:\n{done.stderr.decode(errors='replace')}")
    return Timed(done.stdout.decode(), spent() - before, time.perf_counter() - started)


class Chunks(NamedTuple):
    """The most symbols that one step of the peer's alignment reads, and writes."""

    read: int = 2
    written: int = 2


class Phonetisaurus:
    """It gets names in lower case and NFD, which takes Hangul apart, with the space as a symbol."""

    def __init__(
        self, pairs: Iterable[tuple[str, str]], folder: Path, chunks: Chunks | None = None
    ) -> None:
        self._folder, (read, written) = folder, chunks or Chunks()
        lines = (f"{_symbols(name)}\t{' '.join(_symbols(spelling))}\n" for name, spelling in pairs)
        (folder / "lexicon").write_text("".join(lines), encoding="utf-8")
        options = f"--lexicon lexicon --seq2_del --seq1_max {read} --seq2_max {written}"
        self.training = self._run("phonetisaurus-train", *options.split())

    def decode(self, names: Iterable[str], top: int = 10) -> Timed:
        lines = "".join(f"{_symbols(name)}\n" for name in names)
        (self._folder / "names").write_text(lines, encoding="utf-8")
        options = "--model=train/model.fst", "--wordlist=names", f"--nbest={top}"
        return self._run("phonetisaurus-g2pfst", *options)

    def scored(self, names: Collection[str], top: int = 10) -> dict[str, dict[str, float]]:
        """Each name's spellings, best first, with their log probabilities."""
        found = defaultdict[str, dict[str, float]](dict)
        for line in self.decode(names, top).output.splitlines():
            name, cost, symbols = line.split("\t")
            spelling = unicodedata.normalize("NFC", symbols.replace(" ", "").replace(_SPACE, " "))
            found[name].setdefault(spelling, -float(cost))
        return {name: found[_symbols(name)] for name in names}

    def _run(self, *command: str) -> Timed:
        package = find_spec("phonetisaurus")
        if package is None or package.origin is None:
            sys.exit("Phonetisaurus is missing: pip install '.[bench]'")
        home, machine = Path(package.origin).parent, platform.machine()
        path = [str(home / "bin" / machine), str(Path(sys.executable).parent), os.environ["PATH"]]
        libraries = str(home / "lib" / machine)
        return timed(command, self._folder, PATH=os.pathsep.join(path), LD_LIBRARY_PATH=libraries)


def _symbols(name: str) -> str:
    """The peer keeps three signs for itself."""
    plain = name.lower().translate(dict.fromkeys(map(ord, "_|}\u200b")))
    return _SPACE.join(unicodedata.normalize("NFD", plain).split())
