"""How likely each answer is to be right, calibrated on people's answers."""

from collections.abc import Sequence

import numpy as np

from bootstrapping.decoding.reranker import LISTED, PROPOSERS_SCORE, Candidates
from bootstrapping.learners.conditional_logit import fit_choice, round_to_float32, softmax, weigh
from bootstrapping.runtime.jit import Array

# A word has three outcomes: its first answer is right, another one is, or none. These are the
# usual weights of the first two against the last, for the columns of `_evidence`.
_PRIOR = np.array([[1.0, 1.4, -0.35, 0.2, 0.5, 0.0], [0.8, 0.6, 0.7, 0.2, 0.7, 0.0]])
_SPREAD = np.array([1.0, 0.5, 0.3, 0.15, 0.7, 0.3] * 2)
_OUTCOMES = 3
_CAUTION = 0.92  # the ranker was fitted on the same few words, which makes its leads look surer
WEIGHTS = _PRIOR.size


def fit_confidence(folds: Sequence[Candidates], right: Sequence[Array], ranker: Array) -> Array:
    evidence, outcomes = [], []
    for fold, is_right in zip(folds, right, strict=True):
        firsts, word = np.unique(fold.spellings.word, return_index=True, return_inverse=True)[1:]
        evidence.append(_evidence(fold, fold.shares(ranker)[firsts], firsts))
        found = np.bincount(word, is_right, len(firsts)) > 0
        outcomes.append(np.column_stack([is_right[firsts], found & ~is_right[firsts], ~found]))
    rows, happened = np.concatenate(evidence), np.concatenate(outcomes).ravel()
    starts = np.arange(0, len(rows) + 1, _OUTCOMES)
    return _CAUTION * fit_choice(rows, starts, happened, _PRIOR.ravel(), _SPREAD**-2)


def confidences(ranked: Candidates, ranker: Array, weights: Array) -> Array:
    """[spelling]: falling within a word, and adding up to at most one."""
    firsts, word = np.unique(ranked.spellings.word, return_index=True, return_inverse=True)[1:]
    shares = ranked.shares(ranker)
    rows = _evidence(ranked, shares[firsts], firsts)
    outcomes = softmax(weigh(rows, weights), np.arange(0, len(rows) + 1, _OUTCOMES))
    first, another = outcomes[0::_OUTCOMES], outcomes[1::_OUTCOMES]
    shares[firsts] = 0
    others = np.bincount(word, shares, len(firsts)) + 1e-300
    result: Array = np.minimum(shares / others[word] * another[word], first[word])
    result[firsts] = first
    return round_to_float32(result)


def _evidence(ranked: Candidates, share: Array, firsts: Array) -> Array:
    """[word and outcome, weight]: the first answer's lead over the rest, and how well it fits."""
    units = ranked.words.lengths[ranked.spellings.word[firsts]]
    columns = np.column_stack(
        [
            np.ones(len(firsts)),
            np.log(share),
            np.log(1.001 - share),
            np.maximum(ranked.features[firsts, PROPOSERS_SCORE], -20) + 3,
            ranked.feature(LISTED)[firsts],
            np.log(np.maximum(units, 1) / 7),
        ]
    )
    rows = np.zeros((len(firsts), _OUTCOMES, *_PRIOR.shape), np.float32)
    rows[:, 0, 0] = rows[:, 1, 1] = columns
    return rows.reshape(-1, _PRIOR.size)
