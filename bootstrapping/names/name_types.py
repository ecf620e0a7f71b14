"""Suggest whether a name is that of a person, a place or an organisation."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from bootstrapping.learners.logistic import corrections
from bootstrapping.names.families import Families
from bootstrapping.runtime.jit import Array
from bootstrapping.text.entity_types import TYPES

_GUESS_WEIGHT = 0.5
_LEAST_WEIGHT = 0.1
_FIRST_GUESS_KEPT = 0.7
_ANSWER_WEIGHT = 3.0


def suggest_types(families: Families, likelihoods: Array, typed: Mapping[int, str]) -> Array:
    """[family]: an index into TYPES. Guesses and typed names teach endings and contexts."""
    scores = _first_guess(families, likelihoods)
    answered = np.fromiter(typed, np.int64)
    answers = np.eye(len(TYPES))[[TYPES.index(kind) for kind in typed.values()]]
    weights, targets = _GUESS_WEIGHT * likelihoods, expit(scores)
    weights[answered], targets[answered] = _ANSWER_WEIGHT, answers
    rows = np.union1d(families.commonest[weights[families.commonest] > _LEAST_WEIGHT], answered)
    blocks = [(families.letters, 0.3), *((context, 1.5) for context in families.contexts)]
    scores *= _FIRST_GUESS_KEPT
    for column in range(len(TYPES)):
        scores[:, column] += corrections(blocks, rows, targets[rows, column], 0.0, weights[rows])
    scores[answered] = answers
    return np.asarray(scores.argmax(axis=1), np.int8)


def _first_guess(families: Families, likelihoods: Array) -> Array:
    """[family, type] log odds."""
    matches, known = families.matches, families.survey.gazetteer
    listed = np.array([known.place_odds(key) for key in families.numbers])
    place = listed + 1.5 * matches.place - matches.name - 0.3
    if families.survey.is_text:
        # People's names come in twos, and a place's name is more often inflected.
        name_before, name_after = families.beside(likelihoods)
        place = place + 1 - 3 * name_before - 2 * name_after + families.inflected_share
    organisation = 7 * families.is_acronym - 4
    return np.column_stack([-np.maximum(place, organisation), place, organisation])
