"""What running text shows of each word: its neighbours, its capitals and a sample sentence."""

from typing import NamedTuple

import numpy as np
import regex
from scipy import sparse

from bootstrapping.learners.bags import Matrix
from bootstrapping.runtime.jit import Array
from bootstrapping.tagging.embeddings.corpus import LINE_BREAK, Text, numbered
from bootstrapping.text.words import has_letter

MARK_KINDS = 64  # as neighbours: punctuation, any number, and any word of another script
_OCCURRENCES_KEPT = 30  # of each word, on average
_SAMPLE_REACH = 9  # words on each side, which a phone shows in three lines
_CHANCE = 3  # so many names may follow a comma in a short text
_CUT = "…"
_ends_a_sentence = regex.compile(
    r"(?<=\w\w\W*)[\p{Sentence_Terminal}:]\W*$|^[\p{Sentence_Terminal}:]+$"
)


class Samples(NamedTuple):
    """A sentence for each word, as stretches of one stream so that they can overlap."""

    runs: list[str]
    stream: Array
    spans: Array  # [word]: start, stop, and whether the sentence goes on before and after

    def of(self, word: int) -> str:
        start, stop, before, after = self.spans[word].tolist()
        runs = [self.runs[run] for run in self.stream[start:stop]]
        return " ".join([_CUT] * before + runs + [_CUT] * after)

    def passages(self) -> list[str]:
        """All the sentences, or what is shown of them, each once."""
        spans = self.spans[np.argsort(self.spans[:, 0], kind="stable")]
        spans = spans[spans[:, 1] > spans[:, 0]]
        reached = np.maximum.accumulate(spans[:, 1])
        firsts = np.flatnonzero(spans[:, 0] >= np.append(0, reached[:-1]))
        stops = reached[np.append(firsts[1:], len(spans)) - 1] if len(spans) else firsts
        return [
            " ".join(self.runs[run] for run in self.stream[start:stop].tolist())
            for start, stop in zip(spans[firsts, 0].tolist(), stops.tolist(), strict=True)
        ]


def no_samples(words: int) -> Samples:
    return Samples([], np.zeros(0, np.int32), np.zeros((words, 4), np.int32))


def choose_samples(text: Text, word_of_form: Array, words: int) -> Samples:
    """Each word where it has the most of its sentence around it."""
    ends = np.array([run == LINE_BREAK or bool(_ends_a_sentence.search(run)) for run in text.runs])
    last_runs = np.flatnonzero(ends[text.stream]).astype(np.int32)
    found = word_of_form[text.tokens.stream]
    places, found = text.tokens.places[found >= 0], found[found >= 0]
    sentences = np.searchsorted(last_runs, places)
    firsts, lasts = last_runs[sentences - 1] + 1, last_runs[sentences]
    lasts -= text.stream[lasts] == 0
    room = np.minimum(places - firsts, 3) + np.minimum(lasts - places, 3)
    room += np.maximum(places - firsts, lasts - places) <= _SAMPLE_REACH
    best = np.full(words, -1)
    for score in np.unique(room):
        rows = np.flatnonzero(room == score)[::-1]
        best[found[rows]] = rows
    seen, best = best >= 0, best[best >= 0]
    starts = np.maximum(firsts[best], places[best] - _SAMPLE_REACH)
    stops = np.minimum(lasts[best], places[best] + _SAMPLE_REACH) + 1

    size = len(text.stream) + 1
    shown = np.cumsum(np.bincount(starts, minlength=size) - np.bincount(stops, minlength=size)) > 0
    moved: Array = np.cumsum(shown) - shown
    runs, stream = np.unique(text.stream[shown[:-1]], return_inverse=True)
    spans = np.zeros((words, 4), np.int32)
    spans[seen] = np.c_[moved[starts], moved[stops], starts > firsts[best], stops <= lasts[best]]
    return Samples([text.runs[run] for run in runs], stream.astype(np.int32), spans)


def count_neighbours(text: Text, word_of_form: Array, words: int) -> Matrix:
    """[word, neighbour]: how often each word or mark stands before it, then after it."""
    forms, stream, _ = text.tokens
    marks = np.flatnonzero(word_of_form < 0)
    _, kinds = numbered(_mark_kind(forms[form]) for form in marks)
    column_of_form = word_of_form.copy()
    column_of_form[marks] = words + np.minimum(kinds[1:], MARK_KINDS - 1)
    found = word_of_form[stream]
    places = np.flatnonzero(found >= 0)
    shares = _OCCURRENCES_KEPT / np.bincount(found[places]).clip(1)
    places = places[np.random.default_rng(0).random(len(places)) < shares[found[places]]]
    ones, shape = np.ones(len(places), np.float32), (words, words + MARK_KINDS)
    sides = [(found[places], column_of_form[stream[places + side]]) for side in (-1, 1)]
    return sparse.hstack([Matrix((ones, side), shape) for side in sides], "csr")


def _mark_kind(form: str) -> str:
    return "0" if form[0].isdigit() else "a" if form[0].isalpha() else form


def forced_capitals(text: Text) -> Array:
    """[form]: how often it has a capital only as any word would there, as after a full stop."""
    forms, stream, _ = text.tokens
    capital = np.array([form[0].isupper() for form in forms])
    small = np.array([form[0].islower() for form in forms])
    capitals_after, small_after = (
        np.bincount(stream[:-1][case[stream[1:]]], minlength=len(forms))
        for case in (capital, small)
    )
    opens = (capitals_after > small_after + _CHANCE) & ~np.array(list(map(has_letter, forms)))
    opens |= np.array([bool(_ends_a_sentence.match(form)) for form in forms])
    opens[0] = True
    return np.bincount(stream[1:][opens[stream[:-1]] & capital[stream[1:]]], minlength=len(forms))
