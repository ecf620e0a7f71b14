"""Type a mention from its own words, without its sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from bootstrapping.errors import InputError
from bootstrapping.learners.bags import bag_matrix, columns_of, scaled
from bootstrapping.runtime.archive import Arrays, Document, Stored
from bootstrapping.runtime.parallel import batched
from bootstrapping.runtime.progress import Listener
from bootstrapping.tagging.embeddings.vectors import Vectors
from bootstrapping.tagging.labeller import Examples, Labeller
from bootstrapping.tagging.tagged import Mention
from bootstrapping.text.words import split_words

_MENTIONS_AT_ONCE = 2_000
_ALL_FIRST_AND_LAST = (slice(None), slice(1), slice(-1, None))


@dataclass(frozen=True)
class MentionTyper(Stored):
    labeller: Labeller

    kind = "a mention typer"

    def type(self, mentions: Iterable[str]) -> Iterator[tuple[str, float]]:
        """Each mention's likeliest type, with its probability."""
        for batch in batched(mentions, _MENTIONS_AT_ONCE):
            for scores in self.labeller.log_probabilities(_examples(batch)):
                yield self.labeller.labels[scores.argmax()], float(np.exp(scores.max()))

    def evaluate(self, mentions: Sequence[Mention]) -> dict[str, float]:
        found = self.type(mention.text for mention in mentions)
        hits = sum(mention.type == kind for mention, (kind, _) in zip(mentions, found, strict=True))
        return {"mentions": len(mentions), "accuracy": hits / max(len(mentions), 1)}

    def parts(self) -> tuple[Document, Arrays]:
        return self.labeller.parts()

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        return cls(Labeller.from_parts(document, arrays))


def train_typer(
    mentions: Sequence[Mention],
    vectors: Vectors,
    *,
    seed: int = 0,
    progress: Listener | None = None,
) -> MentionTyper:
    if not mentions:
        raise InputError("There are no mentions to train on.")
    texts, types = zip(*mentions, strict=True)
    return MentionTyper(Labeller.fit(vectors, _examples(texts), types, seed, progress))


def _examples(mentions: Sequence[str]) -> Examples:
    split = [split_words(mention) or [mention] for mention in mentions]
    columns = columns_of(chain.from_iterable(split))
    roles = [
        scaled(bag_matrix((words[part] for words in split), columns), 0.5)
        for part in _ALL_FIRST_AND_LAST
    ]
    return Examples(list(columns), roles)
