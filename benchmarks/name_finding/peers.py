"""gensim's word2vec and fastText, dressed as our vectors so that the same taggers run on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec

from bootstrapping.names import Settings, Vectors
from bootstrapping.runtime.jit import Array
from bootstrapping.tagging.embeddings.skipgram import schedule_for
from bootstrapping.tagging.embeddings.vectors import Composition, plain_form


@dataclass
class _Letters:
    """fastText's n-grams, in which a syllable is one letter."""

    state: Any
    name: str = "ngrams"

    def split(self, word: str) -> list[str]:
        marked = f"<{word}>"
        return [marked[i : i + n] for n in self.state for i in range(len(marked) - n + 1)]


@dataclass(frozen=True)
class _Peer(Vectors):
    learnt: Any

    def embed(self, words: Iterable[str]) -> Array:
        unknown = np.zeros(self.learnt.vector_size, np.float32)
        return np.array(
            [
                self.learnt.get_vector(w) if w in self.learnt else unknown
                for w in map(plain_form, words)
            ]
        )


def word2vec(sentences: list[list[str]]) -> Vectors:
    return _dressed(Word2Vec, sentences, ())


def fasttext(sentences: list[list[str]]) -> Vectors:
    return _dressed(FastText, sentences, (3, 4, 5, 6), bucket=300_000)


def _dressed(
    kind: Any, sentences: list[list[str]], lengths: tuple[int, ...], **options: int
) -> Vectors:
    """With our tokens, dimensions, window and schedule, and fastText's learning rate."""
    ours = Settings()
    schedule = schedule_for(sum(map(len, sentences)), ours.most_tokens_seen)
    model = kind(
        [list(map(plain_form, words)) for words in sentences],
        sg=1,
        alpha=0.05,
        vector_size=ours.dimensions,
        epochs=schedule.epochs,
        min_count=schedule.min_count,
        workers=1,
        window=ours.window,
        **options,
    )
    composition = Composition(Settings(positions=False), _Letters(lengths))
    return _Peer(composition, {}, np.zeros(0), None, model.wv)
