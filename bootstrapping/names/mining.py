"""Choose the words to mine when there is no model yet."""

from collections.abc import Iterable, Sequence

import numpy as np

from bootstrapping.dictionary.word_list import WordList
from bootstrapping.names.ranking import is_uncounted, rank
from bootstrapping.names.surveying import survey
from bootstrapping.runtime.progress import Listener
from bootstrapping.tagging.embeddings.corpus import Corpus
from bootstrapping.training.loop import train


def names_to_mine(
    corpus: Corpus,
    pairs: Sequence[tuple[str, str]],
    *,
    language: str = "",
    dictionary: Iterable[WordList] = (),
    seed: int = 0,
    progress: Listener | None = None,
) -> list[str]:
    """The likely names, without their inflected forms; or every word of a list of names."""
    if not corpus.text and is_uncounted(np.array([count for _, count in corpus.counts] or [0])):
        return [word for word, _ in corpus.counts]
    model = train(pairs, language=language, dictionary=dictionary, preset="fast", seed=seed).model
    surveyed = survey(corpus, model, seed=seed, progress=progress)
    return rank(surveyed, (native for native, _ in pairs)).to_mine()
