"""How likely each word is to be a name.

A word's own evidence makes a first guess. The contexts of the likeliest names then point to more,
for a few rounds. Last, people's verdicts correct the whole.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from bootstrapping.learners.logistic import corrections, cross_fitted, log_odds
from bootstrapping.names.families import Families
from bootstrapping.names.letters import LetterModel
from bootstrapping.runtime.jit import Array

# Log odds. They were set on development text in three scripts, and serve every language.
_EVIDENCE = {
    "an English name": 0.9,
    "a famous name": 1.2,
    "an ordinary English word": -0.7,
    "in the gazetteer": 0.8,
    "spelt like known names": 0.05,
    "spelt like the seeds": 0.3,
    "very common": -0.7,
    "one letter": -3.0,
    "a capital": 6.0,
    "no capital": -3.0,
}
_CONTEXT_VIEWS = (0.5, 0.25, 0.35)  # the weight of each of Families.contexts
_BESIDE_A_NAME = 0.25
_A_SEED = 2.0
_IN_A_LIST_OF_NAMES = 3.0

_USUAL_SHARE = 0.05  # of a text's distinct words that are names
_USUAL_BAR = 1.0  # the evidence that so many have, for a text too short to tell
_ENOUGH_WORDS = 500
_COMMON_SHARE = 3e-4
_ROUNDS = 3
_VERDICT_WEIGHT = 3.0


def name_likelihoods(
    families: Families, seeds: Array, verdicts: Mapping[int, bool], lists_names: bool
) -> Array:
    """[family]. `seeds` is true for the families that people gave."""
    judged = np.fromiter(verdicts, np.int64)
    answers = np.fromiter(verdicts.values(), np.float64)
    evidence = _evidence(families, seeds)
    own = evidence @ np.array(list(_EVIDENCE.values()))
    scores = own / 2 + _IN_A_LIST_OF_NAMES if lists_names else _centred(own, families)

    views = np.zeros((len(families), 0))
    for _ in range(_ROUNDS if families.survey.is_text else 0):
        # Doubled, since the contexts are better learnt from a few sure names than from many.
        targets, weights = np.maximum(expit(2 * scores), seeds), np.ones(len(families))
        targets[judged], weights[judged] = answers, _VERDICT_WEIGHT
        views = _context_views(families, np.union1d(families.commonest, judged), targets, weights)
        beside = (_BESIDE_A_NAME, _BESIDE_A_NAME)
        scores = _centred(own + views @ np.array([*_CONTEXT_VIEWS, *beside]), families)

    if verdicts:
        blocks = [
            (np.ones((len(families), 1)), 2.0),
            (evidence, 1.0),
            (views, 0.3),
            (families.letters, 0.2),
            *((context, 1.0) for context in families.contexts),
        ]
        scores = scores + corrections(blocks, judged, answers, scores[judged])
    likelihoods: Array = expit(scores + _A_SEED * seeds)
    likelihoods[judged] = answers
    return likelihoods


def _evidence(families: Families, seeds: Array) -> Array:
    """[family, kind of evidence]"""
    matches, counts, capitals = families.matches, families.counts, families.capitals
    rows = np.union1d(families.commonest, np.flatnonzero(seeds))
    given = seeds[rows].astype(float)
    # In a short text even a word that occurs once has a large share.
    common = max(_COMMON_SHARE * counts.sum(), 3)
    keys = list(families.numbers)
    as_names = families.survey.gazetteer.letters.log_probabilities(keys)
    as_words = LetterModel([keys[row] for row in families.commonest]).log_probabilities(keys)
    columns = {
        "an English name": matches.name,
        "a famous name": matches.famous,
        "an ordinary English word": matches.ordinary,
        "in the gazetteer": families.known,
        "spelt like known names": np.clip(as_names - as_words, -10, 6),
        "spelt like the seeds": corrections(
            [(families.letters, 0.3)], rows, given, log_odds(given)
        ),
        "very common": np.log(np.maximum(counts / common, 1)) * (capitals <= 0),
        "one letter": np.array([len(key) == 1 for key in families.numbers]),
        "a capital": np.maximum(capitals, 0),
        "no capital": np.maximum(-capitals, 0),
    }
    return np.column_stack([columns[kind] for kind in _EVIDENCE])


def _centred(scores: Array, families: Families) -> Array:
    """Shifted so that, capitals aside, the usual share of the words are more likely than not."""
    capitals = families.capitals
    case = np.where(capitals > 0, _EVIDENCE["a capital"], -_EVIDENCE["no capital"]) * capitals
    bar = np.quantile((scores - case)[families.counts > 0], 1 - _USUAL_SHARE)
    trust = _trust(families)
    return np.asarray(scores - trust * bar - (1 - trust) * _USUAL_BAR)


def _context_views(families: Families, rows: Array, targets: Array, weights: Array) -> Array:
    """[family, view], each in standard deviations."""
    learnt = [cross_fitted((context, 1.0), rows, targets, weights) for context in families.contexts]
    views = np.column_stack([*learnt, *families.beside(targets)])
    usual = views[families.commonest]
    return np.asarray(_trust(families) * (views - usual.mean(axis=0)) / (usual.std(axis=0) + 1e-9))


def _trust(families: Families) -> float:
    """How far the vocabulary's own statistics can be believed, from 0 to 1."""
    return len(families.commonest) / (len(families.commonest) + _ENOUGH_WORDS)
