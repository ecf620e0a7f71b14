"""How many names of a list have a match, and of what form, learnt from the list itself.

One pair of lists agrees word for word, and another always lacks the middle name. In one nearly
every name has a match, and in another hardly any. The same evidence means different things in each.
"""

from enum import IntEnum, auto

import numpy as np

from bootstrapping.linking.evidence import Clue
from bootstrapping.runtime.jit import Array


class Outcome(IntEnum):
    NO_MATCH = 0
    WORD_FOR_WORD = auto()
    REORDERED = auto()
    INITIALS = auto()
    SHORTER = auto()
    LONGER = auto()


USUAL = np.array([0.5, 0.39, 0.04, 0.03, 0.02, 0.02])  # [outcome]
_STRENGTH = 6.0  # how many names the usual shares are worth
_ROUNDS = 50
# Among unrelated names, the runners-up add up to about this. One name counts for so much at most.
_USUAL_RUNNERS_UP, _MOST_RUNNERS_UP = 0.3, 10.0


def outcomes_of(evidence: Array) -> Array:
    """[title]: the form of the match, if this title is it. The greatest difference decides."""
    clues = {
        Outcome.LONGER: [Clue.LONGER],
        Outcome.SHORTER: [Clue.SHORTER],
        Outcome.INITIALS: [Clue.NATIVE_INITIAL, Clue.ENGLISH_INITIAL],
        Outcome.REORDERED: [Clue.ROTATED, Clue.SHUFFLED],
    }
    shown = [evidence[:, some].any(axis=1) for some in clues.values()]
    return np.select(shown, list(clues), Outcome.WORD_FOR_WORD)


def shares_of(counts: Array) -> Array:
    """[outcome], from how many names had each."""
    shares: Array = (counts + _STRENGTH * USUAL) / (counts.sum() + _STRENGTH)
    return shares


def fit_priors(firsts: Array, runners_up: Array) -> Array:
    """[outcome]: what to multiply a likelihood by, to get a posterior up to a factor.

    Both are [name, outcome]: the likelihood of each name's best title, and of all its others.
    """
    # Runners-up are wrong, so they show what chance alone achieves where names are much alike.
    chance = np.minimum(runners_up, _MOST_RUNNERS_UP).sum(axis=0) / (len(firsts) + _STRENGTH)
    crowding = np.maximum(chance / _USUAL_RUNNERS_UP, 1)
    likelihoods = (firsts + runners_up) / crowding
    likelihoods[:, Outcome.NO_MATCH] = 1
    shares = USUAL
    for _ in range(_ROUNDS):  # expectation maximisation
        joint = likelihoods * shares
        shares = shares_of((joint / joint.sum(axis=1, keepdims=True)).sum(axis=0))
    priors: Array = shares / crowding
    return priors
