"""Candidates with their features, and the log-linear ranker that weighs them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.search import look_up
from bootstrapping.generators.base import Generator
from bootstrapping.learners.conditional_logit import best_rows, fit_choice, softmax, weigh
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import Spellings, Words

PROPOSERS_SCORE = 0  # the first feature
LISTED = "in the dictionary"
_LM_SCORE = "looks like a name"
_LISTED_LM_SCORE = "in the dictionary and looks like a name"
_SMALL_GAP = "close to the plainest reading"
_LARGE_GAP = "far from the plainest reading"
_IN_LIST = "in the list"
_COUNT_IN_LIST = "common in the list"
_DESCRIBED = ("length", _LM_SCORE, LISTED, _LISTED_LM_SCORE, _SMALL_GAP, _LARGE_GAP)

_USUAL_LM_SCORE = -20.0
_FAMILIES = {
    _LARGE_GAP: _SMALL_GAP,
    "length": _LM_SCORE,
    _LISTED_LM_SCORE: _LM_SCORE,
    _IN_LIST: LISTED,
    _COUNT_IN_LIST: LISTED,
}


@dataclass(frozen=True)
class Candidates:
    words: Words
    spellings: Spellings
    names: tuple[str, ...]
    features: Array  # [spelling, name]

    @property
    def starts(self) -> Array:
        return self.spellings.starts(len(self.words.lengths))

    def feature(self, name: str) -> Array:
        return self.features[:, self.names.index(name)]

    def described(self, lexicon: Lexicon, best_score: Array) -> "Candidates":
        """Add the features that need no generator. `best_score` is each word's highest."""
        gap = np.maximum(best_score[self.spellings.word] - self.features[:, PROPOSERS_SCORE], 0)
        entries, lm_score = look_up(lexicon.tables, self.spellings.text)
        listed = entries >= 0
        log_counts = lexicon.tables.log_counts[entries]
        names = list(_DESCRIBED)
        columns = [
            self.spellings.lengths(),
            lm_score,
            listed,
            listed * (lm_score - _USUAL_LM_SCORE),
        ]
        columns += [np.exp(-gap), np.sqrt(gap + 1)]
        for kind in (_IN_LIST, _COUNT_IN_LIST):
            names += [f"{kind}: {word_list.name}" for word_list in lexicon.lists]
        # A second logarithm, or everyday words such as "half" would draw in every name near them.
        return self._with(names, [*columns, log_counts >= 0, np.log1p(np.maximum(log_counts, 0))])

    def scored(self, generators: Sequence[Generator]) -> "Candidates":
        names = [generator.feature for generator in generators]
        return self._with(names, [g.score(self.words, self.spellings) for g in generators])

    def best(self, weights: Array, kept: int) -> "Candidates":
        rows = best_rows(weigh(self.features, weights), self.starts, kept)
        return replace(
            self, spellings=self.spellings.take(rows), features=self.features.take(rows, axis=0)
        )

    def shares(self, weights: Array) -> Array:
        """[spelling]: the ranker's belief in it, adding up to one for each word."""
        return softmax(weigh(self.features, weights), self.starts)

    def matching(self, answers: Sequence[Iterable[str]]) -> Array:
        """[spelling]: whether it is one of its word's answers, which are in signs."""
        right = {(word, answer) for word, some in enumerate(answers) for answer in some}
        spelt = zip(self.spellings.word.tolist(), self.spellings.strings(), strict=True)
        return np.array([pair in right for pair in spelt], bool)

    def _with(self, names: Sequence[str], columns: Sequence[Array]) -> "Candidates":
        blocks = [column[:, None] if column.ndim == 1 else column for column in columns]
        features = np.concatenate([self.features, *blocks], axis=1, dtype=np.float32)
        return replace(self, names=(*self.names, *names), features=features)


def described_features(lexicon: Lexicon) -> int:
    return len(_DESCRIBED) + 2 * len(lexicon.lists)


def fit_ranker(
    folds: Sequence[Candidates], right: Sequence[Array], prior: tuple[Array, Array]
) -> Array:
    """Weights from candidates for words that their generators never saw."""
    sizes = np.concatenate([np.diff(fold.starts) for fold in folds])
    starts = np.concatenate(([0], np.cumsum(sizes)))
    features = np.concatenate([fold.features for fold in folds])
    return fit_choice(features, starts, np.concatenate(right), *prior)


def family(feature: str) -> str:
    """Features that offset each other mean something to a reader only as a sum."""
    kind = feature.split(":")[0]
    return _FAMILIES.get(kind, kind)


def dictionary_rule(names: Sequence[str]) -> Array:
    """Weights that put the proposer's first answer in the dictionary first."""
    weights = np.zeros(len(names))
    weights[PROPOSERS_SCORE], weights[names.index(LISTED)] = 1, 500
    return weights
