"""Word vectors composed from subwords (Zhu et al. 2019), so that unseen words have one too."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np

from bootstrapping.errors import InputError
from bootstrapping.learners.bags import bag_matrix, columns_of, scaled
from bootstrapping.runtime.archive import Arrays, Document, Stored
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.progress import Listener
from bootstrapping.runtime.stage_progress import stage
from bootstrapping.tagging.embeddings.corpus import Text, numbered
from bootstrapping.tagging.embeddings.segmenters import (
    SEGMENTERS,
    Bpe,
    Morphs,
    Ngrams,
    Segmenter,
    require_segmentation,
)
from bootstrapping.tagging.embeddings.skipgram import Schedule, fit_skipgram, schedule_for
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import main_script

MIN_TOKENS = 200
MAX_DIMENSIONS = 300
_MAX_WORDS = 200_000
_MAX_PIECES = 500_000
_MAX_LETTERS = 40
_ANY_LANGUAGE = Orthography()
_digit = re.compile(r"\d")


@dataclass(frozen=True)
class Settings:
    segmentation: str = "ngrams"  # or "bpe" or "morfessor"
    word: bool = True  # the word itself is one more piece
    positions: bool = False  # each subword's place has a vector too
    dimensions: int = 64
    window: int = 2
    ngram_lengths: Sequence[int] = (2, 3, 4, 5, 6)
    bpe_size: int = 1_000
    most_tokens_seen: int = 75_000_000  # the paper's largest corpus times its epochs

    def __post_init__(self) -> None:
        require_segmentation(self.segmentation)
        if not 1 <= self.dimensions <= MAX_DIMENSIONS or self.window < 1:
            raise InputError(f"Vectors have 1 to {MAX_DIMENSIONS} dimensions, and a window from 1.")


@dataclass(frozen=True)
class Composition:
    settings: Settings
    segmenter: Segmenter

    def pieces(self, word: str) -> list[str]:
        """Of a word in its plain form. No subword holds a space, so the other pieces do."""
        subwords = self.segmenter.split(word) if word else []
        places = range(len(subwords)) if self.settings.positions else ()
        whole = [f" {word}"] if self.settings.word or not subwords else []
        return [*subwords, *whole, *(f"place {place}" for place in places)]


@dataclass(frozen=True)
class Vectors(Stored):
    composition: Composition
    rows: Mapping[str, int]  # by piece
    table: Array  # [piece, dimension]
    script: str | None

    kind = "a file of word vectors"

    def pieces(self, word: str) -> list[str]:
        return self.composition.pieces(plain_form(word))

    def embed(self, words: Iterable[str]) -> Array:
        """[word, dimension]; zeros for a word none of whose pieces is known."""
        return np.asarray(scaled(bag_matrix(map(self.pieces, words), self.rows), 1) @ self.table)

    def parts(self) -> tuple[Document, Arrays]:
        document = {
            "settings": asdict(self.composition.settings),
            "segmenter": self.composition.segmenter.state,
            "pieces": list(self.rows),
            "script": self.script,
        }
        return document, {"table": self.table}

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        settings = Settings(**document["settings"])
        segmenter = SEGMENTERS[settings.segmentation](document["segmenter"])
        rows = columns_of(document["pieces"])
        table = arrays["table"].reshape(len(rows), settings.dimensions)
        return cls(Composition(settings, segmenter), rows, table, document["script"])


def plain_form(token: str) -> str:
    """Without case or ways of typing, and with every digit a zero."""
    token = token[:_MAX_LETTERS]
    return _digit.sub("0", (_ANY_LANGUAGE.key(token) or token).replace(" ", "-"))


def train_vectors(
    text: Text, settings: Settings | None = None, *, seed: int = 0, progress: Listener | None = None
) -> Vectors:
    settings = settings or Settings()
    words, numbers = numbered(map(plain_form, text.tokens.forms[1:]))
    stream = numbers[text.tokens.stream]
    if (tokens := int(np.count_nonzero(stream))) < MIN_TOKENS:
        raise InputError(f"Too little text: vectors need {MIN_TOKENS} words, and it has {tokens}.")
    schedule = schedule_for(tokens, settings.most_tokens_seen)
    counts, stream = _common_words(words, stream, schedule)

    stage(progress, "Cutting words into subwords")
    composition = Composition(settings, _fit_segmenter(counts, settings, abs(seed)))
    rows = _common_pieces(map(composition.pieces, counts))
    bags = bag_matrix(map(composition.pieces, ["", *counts]), rows)
    stream = stream[(np.diff(bags.indptr) > 0)[stream] | (stream == 0)]
    table = fit_skipgram(
        stream,
        bags.indptr,
        bags.indices,
        settings.dimensions,
        settings.window,
        schedule,
        abs(seed),
        stage(progress, "Learning word vectors"),
    )
    return Vectors(composition, rows, table, main_script(counts))


def standardised(vectors: Array, mean: Array) -> Array:
    """Centred and of length 1: from a small text, all vectors point much the same way."""
    centred = (vectors - mean) * vectors.any(axis=1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9))


def _common_words(
    words: list[str], stream: Array, schedule: Schedule
) -> tuple[dict[str, int], Array]:
    """The words to learn from, and the stream with only those, numbered from 1."""
    counts = np.bincount(stream)
    commonest = 1 + np.argsort(-counts[1:], kind="stable")[:_MAX_WORDS]
    kept = commonest[counts[commonest] >= schedule.min_count]
    if len(kept) < 2:
        raise InputError("Hardly a word occurs twice: vectors are learnt from running text.")
    numbers = np.full(len(words), -1, np.int32)
    numbers[np.append(0, kept)] = np.arange(len(kept) + 1)
    stream = numbers[stream]
    return {words[word]: int(counts[word]) for word in kept}, stream[stream >= 0]


def _common_pieces(bags: Iterable[list[str]]) -> dict[str, int]:
    uses = Counter[str]()
    for bag in bags:
        uses.update(bag)
    return columns_of(piece for piece, _ in uses.most_common(_MAX_PIECES))


def _fit_segmenter(counts: Mapping[str, int], settings: Settings, seed: int) -> Segmenter:
    if settings.segmentation == Bpe.name:
        return Bpe.fit(counts, settings.bpe_size)
    if settings.segmentation == Morphs.name:
        return Morphs.fit(counts, seed)
    return Ngrams(list(settings.ngram_lengths))
