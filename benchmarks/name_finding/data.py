"""The tagged sets, each split into the part that the defaults were set on and the rest."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bootstrapping import WordList
from bootstrapping.files.tagged import read_tagged
from bootstrapping.files.words import read_english_names
from bootstrapping.names import Sentence

# `make bench-names PRESET=best` measures the default preset, and takes much longer.
PRESET = os.environ.get("PRESET", "fast")

_FILES = {
    "am": ["am-nmsu.conll"],
    "hy": ["hy_armtdp-ud-dev.conllu", "hy_armtdp-ud-test.conllu"],
}


def split(data: Path, language: str, share: float) -> tuple[list[Sentence], list[Sentence]]:
    files = [data / "tagged" / name for name in _FILES[language]]
    sentences = [each for file in files for each in read_tagged(file.read_bytes(), str(file))]
    cut = int(share * len(sentences))
    return sentences[:cut], sentences[cut:]


def as_text(sentences: Iterable[Sentence]) -> str:
    return "\n".join(" ".join(sentence.words) for sentence in sentences)


@cache
def english_names(data: Path) -> list[WordList]:
    path = data / "english-names.tsv"
    return [WordList(path.name, dict(read_english_names(path.read_bytes(), str(path)).items))]
