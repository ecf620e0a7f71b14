"""A project's own words: their counts and, if they came as running text, their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from bootstrapping.runtime.jit import Array
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.words import token_spans

LINE_BREAK = "\n"

# Splitting a text of one huge line all at once would take many times its size in memory.
_stretch = re.compile(r".{1,100000}\S*")


class Tokens(NamedTuple):
    forms: list[str]  # distinct words, numbers and marks as written; the first is LINE_BREAK
    stream: Array  # [token]: its form
    places: Array  # [token]: where its run lies in the text's stream


@dataclass(frozen=True)
class Text:
    """Running text as numbered runs between spaces, so that each distinct run is examined once."""

    runs: list[str]
    stream: Array  # begins and ends with a line break, which is run 0

    @classmethod
    def of_lines(cls, lines: Iterable[str]) -> "Text":
        return cls.of_sentences(map(_runs_of, lines))

    @classmethod
    def of_sentences(cls, sentences: Iterable[Iterable[str]]) -> "Text":
        runs, stream = numbered(chain.from_iterable(chain(s, [LINE_BREAK]) for s in sentences))
        return cls([LINE_BREAK, *map(clean, runs[1:])], stream)

    def __add__(self, other: "Text") -> "Text":
        moved = np.where(other.stream, other.stream + len(self.runs) - 1, 0)
        return Text([*self.runs, *other.runs[1:]], np.concatenate([self.stream, moved[1:]]))

    @cached_property
    def tokens(self) -> Tokens:
        split = list(map(split_tokens, self.runs[1:]))
        forms, parts = numbered(chain.from_iterable(split))
        starts = np.cumsum([0, 1, *map(len, split)])
        by_run = sparse.csr_array((np.ones(len(parts), bool), parts, starts))[self.stream]
        places = np.repeat(np.arange(len(self.stream), dtype=np.int32), np.diff(by_run.indptr))
        return Tokens(forms, by_run.indices.astype(np.int32), places)


@dataclass(frozen=True)
class Corpus:
    counts: Sequence[tuple[str, int]]  # distinct words as written
    text: Text | None = None
    name: str = "The vocabulary"  # for messages

    def __add__(self, other: "Corpus") -> "Corpus":
        counts = Counter(dict(self.counts)) + Counter(dict(other.counts))
        text = self.text + other.text if self.text and other.text else self.text or other.text
        return Corpus(counts.most_common(), text, self.name)


def split_tokens(text: str) -> list[str]:
    """Its words, numbers and punctuation marks."""
    return [text[start:stop][:MAX_NAME_LENGTH] for start, stop in token_spans(text)]


def numbered(strings: Iterable[str]) -> tuple[list[str], Array]:
    """The distinct strings, and the number of each string given, all after a line break."""
    numbers = defaultdict[str, int](count().__next__)
    stream = np.fromiter(map(numbers.__getitem__, chain([LINE_BREAK], strings)), np.int32)
    return list(numbers), stream


def _runs_of(line: str) -> Iterator[str]:
    return chain.from_iterable(stretch[0].split() for stretch in _stretch.finditer(line))
