"""One sequence tagger for entities and for morphology."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Self

import numpy as np

from bootstrapping.errors import InputError
from bootstrapping.learners.bags import Matrix, columns_of
from bootstrapping.runtime.archive import Arrays, Document, Stored
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.parallel import batched
from bootstrapping.runtime.progress import Listener
from bootstrapping.runtime.validation import require
from bootstrapping.tagging.embeddings.corpus import LINE_BREAK, numbered
from bootstrapping.tagging.embeddings.vectors import Vectors
from bootstrapping.tagging.labeller import Examples, Labeller
from bootstrapping.tagging.spans import UNKNOWN, spans_of
from bootstrapping.tagging.tagged import Sentence

# The words that it sees, by their distance. It sees the first one's subwords too.
WINDOW = (0, -1, 1, -2, 2)
_BEAM = 6
_SENTENCES_AT_ONCE = 500
# The labeller sees the neighbouring words, so what the last tag says is partly counted already.
_TRANSITION_WEIGHT = 0.4
_NEVER = -1e4


@dataclass(frozen=True)
class Tagger(Stored):
    task: str  # "entities" or "morphology"
    labeller: Labeller
    transitions: Array  # [last label, or the start of the sentence; label]
    window: Sequence[int] = WINDOW

    kind = "a tagger"

    def tag(self, sentences: Iterable[Sequence[str]]) -> Iterator[list[str]]:
        for batch in batched(sentences, _SENTENCES_AT_ONCE):
            scores = self.log_probabilities(batch)
            for start, stop in pairwise(np.cumsum([0, *map(len, batch)])):
                path = _best_path(scores[start:stop], self.transitions)
                yield [self.labeller.labels[label] for label in path]

    def log_probabilities(self, sentences: Sequence[Sequence[str]]) -> Array:
        """[word of any sentence, label], each word on its own."""
        return self.labeller.log_probabilities(_windows(sentences, self.window))

    def evaluate(self, sentences: Sequence[Sentence]) -> dict[str, float]:
        """As in the paper: F1 of whole spans, or the share of words whose whole tag is right."""
        right = [sentence.tags(self.task) for sentence in sentences]
        found = list(self.tag(sentence.words for sentence in sentences))
        if self.task == "morphology":
            agree = [a == b for a, b in zip(chain(*right), chain(*found), strict=True)]
            return {"words": len(agree), "accuracy": sum(agree) / max(len(agree), 1)}
        wanted, marked = (
            {(number, span) for number, tags in enumerate(some) for span in spans_of(tags)}
            for some in (right, found)
        )
        hits = len(wanted & marked)
        return {
            "entities": len(wanted),
            "precision": hits / max(len(marked), 1),
            "recall": hits / max(len(wanted), 1),
            "f1": 2 * hits / max(len(wanted) + len(marked), 1),
        }

    def parts(self) -> tuple[Document, Arrays]:
        document, arrays = self.labeller.parts()
        return document | {"task": self.task, "window": self.window}, arrays | {
            "transitions": self.transitions
        }

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        labeller, window = Labeller.from_parts(document, arrays), document.get("window", WINDOW)
        require(set(window) <= set(WINDOW))
        return cls(document["task"], labeller, arrays["transitions"], window)


def train_tagger(
    sentences: Sequence[Sentence],
    vectors: Vectors,
    task: str,
    *,
    window: Sequence[int] = WINDOW,
    trust: float = 1.0,
    seed: int = 0,
    progress: Listener | None = None,
) -> Tagger:
    if not sentences:
        raise InputError("There are no sentences to train on.")
    tags = [sentence.tags(task) for sentence in sentences]
    examples = _windows([sentence.words for sentence in sentences], window)
    answers = list(chain(*tags))
    known = np.flatnonzero([tag != UNKNOWN for tag in answers])
    examples = examples._replace(roles=[role[known] for role in examples.roles])
    answers = [answers[row] for row in known]
    labeller = Labeller.fit(vectors, examples, answers, seed, progress, trust)
    return Tagger(task, labeller, _transitions(tags, labeller.labels), window)


def _windows(sentences: Sequence[Sequence[str]], window: Sequence[int]) -> Examples:
    gap = [LINE_BREAK] * max(WINDOW)
    words, stream = numbered(chain(gap, *([*sentence, *gap] for sentence in sentences)))
    places = np.flatnonzero(stream)
    ones, starts = np.ones(len(places), np.float32), np.arange(len(places) + 1, dtype=np.int32)
    shape = (len(places), len(words))
    return Examples(words, [Matrix((ones, stream[places + at], starts), shape) for at in window])


def _transitions(tags: Iterable[Sequence[str]], labels: Sequence[str]) -> Array:
    """How much likelier each label is after each other one than anywhere, as a log."""
    numbers = columns_of(labels)
    counts = np.zeros((len(labels) + 1, len(labels)), np.float32)
    for sentence in tags:
        for last, label in pairwise([-1, *map(numbers.get, sentence)]):
            if last is not None and label is not None:
                counts[last, label] += 1
    # A label may stand only after unknown ones, and so never be counted.
    shares = np.maximum(counts.sum(axis=0), 1) / max(counts.sum(), 1)
    # Witten-Bell: the more kinds of label follow one, the more room is left for others.
    room = 1 + np.count_nonzero(counts, axis=1, keepdims=True)
    after = (counts + room * shares) / (counts.sum(axis=1, keepdims=True) + room)
    scores: Array = (_TRANSITION_WEIGHT * np.log(after / shares)).astype(np.float32)
    for column, name in enumerate(labels):
        if name.startswith("I-"):
            scores[[other[2:] != name[2:] for other in [*labels, ""]], column] = _NEVER
    return scores


def _best_path(scores: Array, transitions: Array) -> list[int]:
    """Viterbi, going on from only the best few labels of each word."""
    labels, totals, steps = np.array([-1]), np.zeros(1), []
    for row in scores:
        extended = totals[:, None] + transitions[labels] + row  # [last label, label]
        best = extended.max(axis=0)
        labels = np.argsort(-best)[:_BEAM]
        totals = best[labels]
        steps.append((labels, extended[:, labels].argmax(axis=0)))
    path, choice = [], 0
    for labels, came_from in reversed(steps):
        path.append(int(labels[choice]))
        choice = came_from[choice]
    return path[::-1]
