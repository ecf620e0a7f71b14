"""Where a word is several words in the other language: ควนทอง is Khuan Thong."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
import regex

from bootstrapping.learners.maxent import (
    Classifier,
    fit_classifier,
    make_labels,
    parse_templates,
    score_answers,
    stored_classifier,
)
from bootstrapping.runtime.jit import Array
from bootstrapping.text.parts import INSIDE, Kind, Name
from bootstrapping.text.readings import Pronunciation

Pieces = tuple[str, ...]

_FEWEST_CUT, _LEAST_SHARE_CUT = 3, 0.015  # of the words; rarer cuts are not worth looking for
_LONGEST_PIECE = 8  # in clusters
_KEPT, _UNLIKELY = 6, 0.02
_PASSES, _RATE = 8, 0.1

# l1 is the cluster on the left and L1 its shape. `ends` and `begins` tell of known pieces there.
_COLUMNS = (
    "group l1 l2 l3 r1 r2 r3 L1 L2 L3 R1 R2 R3 last first done left ends begins spans head tail"
)
_TEMPLATES = parse_templates(
    _COLUMNS,
    own="""group, l1, r1, l1 r1, l2 l1, r1 r2, l3 l2 l1, r1 r2 r3, last, first, last first,
        L1 R1, L2 L1 R1, L1 R1 R2, L2 L1 R1 R2, L3 L2 L1, R1 R2 R3, l1 R1, L1 r1, L2 l1, r1 R2,
        L2 l1 R1, L1 r1 R2, done left, done L1, left R1, done l1, left r1,
        ends, begins, spans, ends begins, head, tail, head tail, head left, tail done,
        head spans, tail spans, ends begins spans""",
    shared="",
)
_SHAPES = regex.compile(
    r"(\p{InSC=Vowel_Dependent})|(\p{InSC=Tone_Mark})|(\p{InSC=Invisible_Stacker}.|\p{InSC=Virama})"
    r"|(\p{M})|(\p{Han})|(\p{Hiragana})|(\p{Katakana})|([aeiou])|(.)"
)


@dataclass(frozen=True)
class Segmenter:
    pronunciation: Pronunciation
    known: Mapping[str, int]  # in how many different words each piece was seen
    classifier: Classifier

    @classmethod
    def fit(cls, pronunciation: Pronunciation, names: Iterable[Name]) -> "Segmenter | None":
        """From names that word alignment has cut. None if it has cut next to nothing."""
        words = sorted({pieces for name in names for pieces in _words(name)})
        if sum(len(pieces) > 1 for pieces in words) < max(
            _FEWEST_CUT, _LEAST_SHARE_CUT * len(words)
        ):
            return None
        known = Counter(piece for pieces in words for piece in set(pieces))
        rows, answers = [], []
        for pieces in words:
            # A new word is not among the known ones, so a word does not count for itself here.
            known.subtract(set(pieces))
            offsets, some = _contexts(pronunciation, "".join(pieces), known)
            known.update(set(pieces))
            cuts = set(accumulate(map(len, pieces)))
            rows += some
            answers += [offset in cuts for offset in offsets]
        share = (sum(answers) + 1) / (len(answers) + 2)
        labels = make_labels([{0: (1 - share, 0), 1: (share, 0)}])
        classifier = fit_classifier(
            labels,
            _TEMPLATES,
            np.array(rows, np.int32),
            np.array(answers, np.int32),
            np.ones(len(answers)),
            passes=_PASSES,
            rate=_RATE,
        )
        return cls(pronunciation, dict(sorted(known.items())), classifier)

    @classmethod
    def from_stored(
        cls, pronunciation: Pronunciation, known: Mapping[str, int], arrays: Mapping[str, Array]
    ) -> "Segmenter":
        counts = {piece: int(count) for piece, count in known.items()}
        return cls(pronunciation, counts, stored_classifier(arrays, 1, _COLUMNS))

    def cut(self, words: Sequence[str]) -> list[list[tuple[float, Pieces]]]:
        """For each word, its likeliest ways to be cut, with their probabilities."""
        found = [_contexts(self.pronunciation, word, self.known) for word in words]
        rows = np.array([row for _, some in found for row in some], np.int32)
        rows = rows.reshape(-1, len(_COLUMNS.split()))
        scores = score_answers(self.classifier, rows, np.ones(len(rows), np.int32), -30.0)
        chances = iter(np.minimum(np.exp(scores), 1).tolist())
        return [
            _likeliest(word, [(offset, next(chances)) for offset in offsets])
            for word, (offsets, _) in zip(words, found, strict=True)
        ]


def _words(name: Name) -> Iterable[Pieces]:
    starts = [at for at, separator in enumerate(name.separators) if separator != INSIDE]
    for start, stop in pairwise(starts):
        parts = name.parts[start:stop]
        if parts[0].kind is Kind.WORD and not any(" " in part.key for part in parts):
            yield tuple(part.key for part in parts)


@lru_cache(1 << 14)
def _describe(cluster: str) -> tuple[int, int]:
    shape = "".join(str(found.lastindex) for found in _SHAPES.finditer(cluster))
    return zlib.crc32(cluster.encode()) >> 1, zlib.crc32(shape.encode()) >> 1


def _contexts(
    pronunciation: Pronunciation, word: str, known: Mapping[str, int]
) -> tuple[list[int], list[tuple[int, ...]]]:
    """Where the word could be cut, and a row of context for each such place."""
    clusters = [text for text, _ in pronunciation.clusters(word)]
    size, offsets = len(clusters), [0, *accumulate(map(len, clusters))]
    ends, begins, spans, head, tail = ([0] * (size + 1) for _ in range(5))
    for start in range(size):
        for stop in range(start + 1, min(start + _LONGEST_PIECE, size) + 1):
            if seen := known.get(word[offsets[start] : offsets[stop]]):
                strength = 4 * min(stop - start, 4) + min(seen.bit_length(), 3)
                ends[stop], begins[start] = max(ends[stop], strength), max(begins[start], strength)
                head[stop] = head[stop] or strength * (start == 0)
                tail[start] = tail[start] or strength * (stop == size)
                for inside in range(start + 1, stop):
                    spans[inside] = max(spans[inside], strength)
    edge = [(0, 0)] * 2
    ids, shapes = zip(*edge, *map(_describe, clusters), *edge, strict=True)
    return offsets[1:-1], [
        (
            0,
            *ids[at + 1 : at - 2 if at > 1 else None : -1],
            *ids[at + 2 : at + 5],
            *shapes[at + 1 : at - 2 if at > 1 else None : -1],
            *shapes[at + 2 : at + 5],
            ord(clusters[at - 1][-1]),
            ord(clusters[at][0]),
            min(at, 5),
            min(size - at, 5),
            ends[at],
            begins[at],
            spans[at],
            head[at],
            tail[at],
        )
        for at in range(1, size)
    ]


def _likeliest(word: str, chances: Sequence[tuple[int, float]]) -> list[tuple[float, Pieces]]:
    ways: list[tuple[float, tuple[int, ...]]] = [(1.0, (0,))]
    for offset, chance in chances:
        whole = [(share * (1 - chance), cuts) for share, cuts in ways]
        if chance > _UNLIKELY:
            whole += [(share * chance, (*cuts, offset)) for share, cuts in ways]
            whole = sorted(whole, reverse=True)[:_KEPT]
        ways = whole
    return [
        (share, tuple(word[start:stop] for start, stop in pairwise((*cuts, len(word)))))
        for share, cuts in ways
        if share >= _UNLIKELY * ways[0][0]
    ]
