"""Label a group of words from their vectors and subwords. The tagger and the typer build on it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from bootstrapping.errors import InputError
from bootstrapping.learners.bags import Matrix, bag_matrix, columns_of, scaled
from bootstrapping.learners.softmax import fit_softmax, log_probabilities
from bootstrapping.runtime.archive import Arrays, Document
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.progress import Listener
from bootstrapping.runtime.stage_progress import stage
from bootstrapping.tagging.embeddings.vectors import Vectors, plain_form, standardised
from bootstrapping.text.words import has_letter

MAX_EXAMPLES = 300_000
MAX_LABELS = 3_000
_MAX_WEIGHTS = 50_000_000
_SUBWORD_WEIGHT = 2.0


class Examples(NamedTuple):
    words: Sequence[str]  # distinct
    # Each is [example, word] and picks the words in one role. The first picks those to be labelled.
    roles: Sequence[Matrix]


@dataclass(frozen=True)
class Labeller:
    vectors: Vectors
    labels: Sequence[str]
    # Weights for the pieces themselves do what the paper does by fine-tuning their vectors.
    pieces: Mapping[str, int]
    traits: Mapping[str, int]
    mean: Array  # [dimension]
    weights: Array  # [feature, part]

    @classmethod
    def fit(
        cls,
        vectors: Vectors,
        examples: Examples,
        answers: Sequence[str],
        seed: int,
        progress: Listener | None,
        trust: float = 1.0,
    ) -> Self:
        """With less `trust` it learns more slowly, as suits labels that are partly wrong."""
        labels = columns_of(sorted(set(answers)))
        if len(answers) > MAX_EXAMPLES:
            raise InputError(f"There are more than {MAX_EXAMPLES:,} labelled items. Use a part.")
        if not 2 <= len(labels) <= MAX_LABELS:
            raise InputError(f"Training needs 2 to {MAX_LABELS:,} labels, and has {len(labels):,}.")
        parts = _parts(list(labels))
        room = _MAX_WEIGHTS // parts.shape[1] // (len(examples.roles) + 1)
        pieces, traits = (
            Counter(chain.from_iterable(map(describe, examples.words))).most_common(room)
            for describe in (vectors.pieces, _traits)
        )
        untrained = cls(
            vectors,
            list(labels),
            columns_of(dict(pieces)),
            columns_of(dict(traits)),
            vectors.embed(examples.words).mean(axis=0),
            np.zeros(0),
        )
        weights = fit_softmax(
            trust * untrained._features(examples),
            np.array([labels[answer] for answer in answers]),
            parts,
            abs(seed),
            stage(progress, "Learning the labels"),
        )
        return replace(untrained, weights=trust * weights)

    def log_probabilities(self, examples: Examples) -> Array:
        """[example, label]"""
        return log_probabilities(self._features(examples), self.weights, self._label_parts)

    def parts(self) -> tuple[Document, Arrays]:
        document, arrays = self.vectors.parts()
        own = {"labels": self.labels, "pieces": list(self.pieces), "traits": list(self.traits)}
        return own | {"vectors": document}, arrays | {"mean": self.mean, "weights": self.weights}

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        vectors = Vectors.from_parts(document["vectors"], arrays)
        pieces, traits = columns_of(document["pieces"]), columns_of(document["traits"])
        return cls(vectors, document["labels"], pieces, traits, arrays["mean"], arrays["weights"])

    @cached_property
    def _label_parts(self) -> Matrix:
        return _parts(self.labels)

    def _features(self, examples: Examples) -> Matrix:
        words = examples.words
        embedded = Matrix(standardised(self.vectors.embed(words), self.mean))
        described = sparse.hstack([embedded, bag_matrix(map(_traits, words), self.traits)], "csr")
        pieces = _SUBWORD_WEIGHT * scaled(
            bag_matrix(map(self.vectors.pieces, words), self.pieces), 0.5
        )
        blocks = [examples.roles[0] @ pieces, *(role @ described for role in examples.roles)]
        return sparse.hstack(blocks, "csr", np.float32)


def _traits(word: str) -> list[str]:
    if not has_letter(word):
        shape = "no letters"
    elif word.isupper():
        shape = "in capitals"
    else:
        shape = "a capital" if word[0].isupper() else "no capital"
    return [shape, plain_form(word)]


def _parts(labels: Sequence[str]) -> Matrix:
    """NOUN|Case=Dat has the parts NOUN and Case=Dat, and B-PER has the parts B-PER and PER."""
    split = [
        [label, label[2:]] if label[:2] in ("B-", "I-") else label.split("|") for label in labels
    ]
    return bag_matrix(split, columns_of(chain.from_iterable(split)))
