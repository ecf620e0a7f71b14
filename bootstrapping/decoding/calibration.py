"""How likely each answer is to be right, calibrated on people's answers."""

from collections.abc import Sequence

import numpy as np

from bootstrapping.decoding.reranker import LISTED, PROPOSERS_SCORE, Candidates
from bootstrapping.learners.conditional_logit import fit_choice, round_to_float32, softmax, weigh
from bootstrapping.runtime.jit import Array

# A word has three outcomes: its first answer is right, another one is, or none. The first two are
# weighed against the last, each by the columns of `_evidence`.
_OUTCOMES = 3
_EVIDENCE = ("constant", "share", "others' share", "score", "listed", "length")
FEATURES = [f"{outcome}: {column}" for outcome in ("first", "another") for column in _EVIDENCE]
_CAUTION = 0.92  # the reranker was fitted on the same few words, which makes its leads look surer


def fit_confidence(
    folds: Sequence[Candidates], right: Sequence[Array], ranker: Array, prior: tuple[Array, Array]
) -> Array:
    return _CAUTION * fit_choice(*outcomes(folds, right, ranker), *prior)


def outcomes(
    folds: Sequence[Candidates], right: Sequence[Array], ranker: Array
) -> tuple[Array, Array, Array]:
    """A row for each outcome of each word; where each word's rows start; which ones happened."""
    evidence, happened = [], []
    for fold, is_right in zip(folds, right, strict=True):
        firsts, word = np.unique(fold.spellings.word, return_index=True, return_inverse=True)[1:]
        evidence.append(_evidence(fold, fold.shares(ranker)[firsts], firsts))
        found = np.bincount(word, is_right, len(firsts)) > 0
        happened.append(np.column_stack([is_right[firsts], found & ~is_right[firsts], ~found]))
    rows = np.concatenate(evidence)
    return rows, np.arange(0, len(rows) + 1, _OUTCOMES), np.concatenate(happened).ravel()


def confidences(ranked: Candidates, ranker: Array, weights: Array) -> Array:
    """[spelling]: falling within a word, and adding up to at most one."""
    firsts, word = np.unique(ranked.spellings.word, return_index=True, return_inverse=True)[1:]
    shares = ranked.shares(ranker)
    rows = _evidence(ranked, shares[firsts], firsts)
    chances = softmax(weigh(rows, weights), np.arange(0, len(rows) + 1, _OUTCOMES))
    first, another = chances[0::_OUTCOMES], chances[1::_OUTCOMES]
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
    rows = np.zeros((len(firsts), _OUTCOMES, 2, len(_EVIDENCE)), np.float32)
    rows[:, 0, 0] = rows[:, 1, 1] = columns
    return rows.reshape(-1, len(FEATURES))
