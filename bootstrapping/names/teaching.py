"""Label a project's own text from all that is known, and train a tagger on those labels."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

import numpy as np

from bootstrapping.learners.bags import columns_of
from bootstrapping.names.context_tagger import NEIGHBOURS, PERSON_TAG, PLACE_TAG, ContextTagger
from bootstrapping.names.evidence import Judged, Passage
from bootstrapping.names.ranking import Ranking
from bootstrapping.names.saved import Saved
from bootstrapping.names.tokens import tokens_of
from bootstrapping.names.usage import Usage
from bootstrapping.runtime.progress import Listener
from bootstrapping.runtime.stage_progress import stage
from bootstrapping.tagging.embeddings.segmenters import Ngrams
from bootstrapping.tagging.embeddings.vectors import Composition, Settings, Vectors, plain_form
from bootstrapping.tagging.spans import OUTSIDE, UNKNOWN
from bootstrapping.tagging.tagged import Sentence
from bootstrapping.tagging.tagger import train_tagger

_MOST_WORDS = 150_000
_FEWEST_NAMES = 30
_ROUNDS = 3
# In log odds. A word between the two is neither: it may well be a name that nobody knows yet.
_A_NAME, _NO_NAME = -1.0, -2.3
_ALL_USES_KEPT = 9  # of a commoner word only some are, or a few words would teach everything
_TRUST = 0.1
_NGRAM_LENGTHS = [2, 3]


def teach(
    ranking: Ranking, saved: Saved, usage: Usage, progress: Listener | None = None
) -> ContextTagger | None:
    """None if the ranking has too little text."""
    report = stage(progress, "Learning where names stand")
    passage = Passage.of(tokens_of(_some_text(ranking), saved.model), saved, usage, ranking)
    vectors, bases, tagger = _vectors(ranking, passage), passage.bases, None
    for done in range(_ROUNDS):
        report((done + 1) / (_ROUNDS + 1))
        sentences = list(_labelled(list(passage.judged(tagger))))
        tags = Counter(chain.from_iterable(sentence.entities for sentence in sentences))
        persons, places = tags[PERSON_TAG], tags[PLACE_TAG]
        if min(persons + places, tags[OUTSIDE]) < _FEWEST_NAMES:
            break
        usual = np.log([(persons + places) / tags[OUTSIDE], (places + 1) / (persons + 1)])
        trained = train_tagger(sentences, vectors, "entities", window=NEIGHBOURS, trust=_TRUST)
        tagger = ContextTagger(trained, usual)
    return tagger and tagger.remembering(bases, tagger.odds(passage.words))


def _some_text(ranking: Ranking) -> list[str]:
    passages = ranking.samples.passages()
    random.Random(0).shuffle(passages)
    sizes = accumulate(passage.count(" ") + 1 for passage in passages)
    return [passage for passage, size in zip(passages, sizes, strict=True) if size <= _MOST_WORDS]


def _labelled(lines: Sequence[Judged]) -> Iterator[Sentence]:
    uses, rng = Counter(token.key for line in lines for token in line.tokens), random.Random(0)

    def tag(key: str, odds: float, place_odds: float) -> str:
        if not key or _NO_NAME < odds < _A_NAME or rng.random() ** 2 > _ALL_USES_KEPT / uses[key]:
            return UNKNOWN
        return OUTSIDE if odds <= _NO_NAME else PLACE_TAG if place_odds > 0 else PERSON_TAG

    for tokens, _, odds, place_odds, _ in lines:
        tags = map(tag, (token.key for token in tokens), odds.tolist(), place_odds.tolist())
        yield Sentence([token.text for token in tokens], list(tags))


def _vectors(ranking: Ranking, passage: Passage) -> Vectors:
    """The survey has composed a vector for each word already."""
    used = {token.key for line in passage.lines for token in line}
    has_vectors = ranking.vectors.shape[1] > 0
    rows = {
        f" {plain_form(word)}": row
        for row, (key, word) in enumerate(zip(ranking.keys, ranking.words, strict=True))
        if has_vectors and key in used
    }
    table = ranking.vectors[list(rows.values())] if has_vectors else np.zeros((0, 1))
    settings = Settings(dimensions=table.shape[1], ngram_lengths=_NGRAM_LENGTHS)
    composition = Composition(settings, Ngrams(_NGRAM_LENGTHS))
    return Vectors(composition, columns_of(rows), table.astype(np.float32), None)
