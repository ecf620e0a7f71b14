"""The tagged sets, each split into the part that the defaults were set on and the rest."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from benchmarks.name_finding import labels
from bootstrapping import WordList
from bootstrapping.files.tagged import read_tagged
from bootstrapping.files.words import read_english_names
from bootstrapping.names import Sentence
from bootstrapping.tagging.embeddings.corpus import split_tokens
from bootstrapping.text.cleaning import clean

# `make bench-names PRESET=best` measures the default preset, and takes much longer.
PRESET = os.environ.get("PRESET", "fast")

FILES = {
    "am": ["am-nmsu.conll"],
    "hy": ["hy_armtdp-ud-dev.conllu", "hy_armtdp-ud-test.conllu"],
    "he": ["he_iahltwiki-ud-dev.conllu", "he_iahltwiki-ud-test.conllu"],
    "bxr": ["bxr_bdt-ud-test.conllu"],
    "mr": ["mr_ufal-ud-train.conllu", "mr_ufal-ud-dev.conllu", "mr_ufal-ud-test.conllu"],
}
# The Armenian text has few names, so most of it is needed to fill two rounds of questions.
DEVELOPMENT_SHARES = {"am": 0.35, "hy": 0.15, "he": 0.5, "bxr": 0.35, "mr": 0, "pa": 0.5, "hi": 0.5}


def split(data: Path, language: str, share: float) -> tuple[list[Sentence], list[Sentence]]:
    if language in labels.NAMES:
        sentences = _labelled(data, language)
    else:
        files = [data / "tagged" / name for name in FILES[language]]
        sentences = [each for file in files for each in read_tagged(file.read_bytes(), str(file))]
    cut = int(share * len(sentences))
    return sentences[:cut], sentences[cut:]


def text_lines(data: Path, language: str) -> list[str]:
    return (data / "text" / f"{language}.txt").read_text("utf-8").splitlines()


def _labelled(data: Path, language: str) -> list[Sentence]:
    names = dict(entry.split(":") for entry in labels.NAMES[language].split())
    sentences = []
    for number, line in enumerate(text_lines(data, language)[: labels.LINES[language]]):
        words, places = split_tokens(clean(line)), names.get(str(number), "").split(",")
        tags = ["I-NAME" if str(place) in places else "O" for place in range(len(words))]
        sentences.append(Sentence(words, tags))
    return sentences


def as_text(sentences: Iterable[Sentence]) -> str:
    return "\n".join(" ".join(sentence.words) for sentence in sentences)


@cache
def english_names(data: Path) -> list[WordList]:
    path = data / "english-names.tsv"
    return [WordList(path.name, dict(read_english_names(path.read_bytes(), str(path)).items))]
