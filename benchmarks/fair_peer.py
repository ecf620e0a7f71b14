"""Phonetisaurus as an expert would set it up, with the dictionaries that Onoma has.

Its chunk sizes and its weights for the dictionary are chosen on the test itself, which favours it.
"""

import math
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.peer import Chunks, Phonetisaurus
from benchmarks.report import NAME_SETS, Report
from bootstrapping.dictionary.built_in import built_in_lists
from bootstrapping.symbols.direction import turned
from bootstrapping.text.cleaning import APOSTROPHES, clean
from bootstrapping.training.starter.native_words import native_lists

Pairs = Sequence[tuple[str, str]]
Answers = Mapping[str, Sequence[str]]

_INTO_ENGLISH = (Chunks(2, 2), Chunks(1, 2), Chunks(2, 4), Chunks(1, 4))
_FROM_ENGLISH = (Chunks(2, 2), Chunks(2, 1), Chunks(3, 2), Chunks(4, 1))
_RERANKED = 30
# Added to a spelling's log probability, for each of its words that the dictionary has.
_FOR_BEING_LISTED, _FOR_LOG_COUNT = (0, 1, 2, 4, 8), (0, 0.15, 0.3, 0.6)
_LATIN_ACCENTS = range(0x300, 0x370)


class Tuned(NamedTuple):
    top1: float
    chunks: Chunks
    answers: Answers


def as_written(name: str) -> str:
    """Apart from Onoma's own keys, so that both systems are scored alike."""
    letters = unicodedata.normalize("NFD", clean(name).casefold())
    return "".join(c for c in letters if ord(c) not in _LATIN_ACCENTS and c not in APOSTROPHES)


def top1(firsts: Mapping[str, str], test: Pairs, form: Callable[[str], str] = as_written) -> float:
    right = defaultdict[str, set[str]](set)
    for name, spelling in test:
        right[name].add(form(spelling))
    return 100 * fmean(form(firsts[name]) in some for name, some in right.items())


def tuned(
    seeds: Pairs,
    test: Pairs,
    counts: Mapping[str, int],
    *,
    reverse: bool = False,
    form: Callable[[str], str] = as_written,
    are_whole: bool = False,
) -> Tuned:
    """The pairs are (native, English) either way."""
    asked = turned(test, reverse)

    def judged(chunks: Chunks, top: int) -> Iterator[Tuned]:
        with tempfile.TemporaryDirectory() as folder:
            try:
                peer = Phonetisaurus(turned(seeds, reverse), Path(folder), chunks)
            except ChildProcessError:
                return  # With chunks too small, it aligns too few pairs to train on.
            scored = peer.scored(dict(asked), top)
        for weights in product(_FOR_BEING_LISTED, _FOR_LOG_COUNT) if top > 1 else [(0, 0)]:
            answers = {name: _reranked(some, counts, *weights) for name, some in scored.items()}
            firsts = {name: some[0] for name, some in answers.items()}
            yield Tuned(top1(firsts, asked, form), chunks, answers)

    def best(settings: Iterable[Chunks], top: int) -> Tuned:
        return max((t for each in settings for t in judged(each, top)), key=lambda t: t.top1)

    settings = _FROM_ENGLISH if reverse else _INTO_ENGLISH
    # For a whole name, a list of answers takes it a hundred times as long as the first one.
    return best([best(settings, 1).chunks] if are_whole else settings, _RERANKED)


@cache
def by_default(report: Report, name: str, *, reverse: bool = False) -> Tuned:
    """On the seeds of a set of words or names, with Onoma's built-in dictionary."""
    counts = native_counts(name[:2]) if reverse else english_counts()
    seeds, test = report.pairs(name, "seeds"), report.pairs(name, "test")
    return tuned(seeds, test, counts, reverse=reverse, are_whole=name in NAME_SETS)


@cache
def english_counts() -> Counter[str]:
    lists = (each.unpack() for each in built_in_lists())
    return merged(
        {word.decode(): int(count) for word, count in zip(*each, strict=True)} for each in lists
    )


def native_counts(language: str) -> Counter[str]:
    return merged(each.counts for each in native_lists(language))


def merged(lists: Iterable[Mapping[str, int]]) -> Counter[str]:
    counts = Counter[str]()
    for each in lists:
        for word, count in each.items():
            counts[word.lower()] += count
    return counts


def _reranked(
    scores: Mapping[str, float], counts: Mapping[str, int], listed: float, common: float
) -> list[str]:
    def total(spelling: str) -> float:
        known = (counts[word] for word in spelling.replace("-", " ").split() if word in counts)
        return scores[spelling] + sum(listed + common * math.log1p(count) for count in known)

    return sorted(scores, key=total, reverse=True) or [""]
