"""What counts for or against a title, and by how much."""

import json
from enum import IntEnum, auto
from functools import cache
from pathlib import Path

import numpy as np

from bootstrapping.learners.conditional_logit import weigh
from bootstrapping.runtime.jit import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # benchmarks/matching_weights.py fits it


class Clue(IntEnum):
    """The columns of a title's evidence. Each is a sum over the words that it concerns."""

    # Native parts that are paired with English letters.
    PAIRED = 0
    GUESSED = auto()  # how high the ranker, or a person, puts the spelling, as a logarithm
    SAID = auto()  # how much of that comes from people
    CARRIED = auto()  # a number, or text that is in Latin letters already
    BEST_SOUND = auto()  # the log probability of the part's likeliest spelling
    LETTERS = auto()
    RARITY = auto()
    WORDS = auto()
    JOINED = auto()  # two parts in one English word
    SPLIT = auto()  # one part in two English words
    NATIVE_INITIAL = auto()
    ENGLISH_INITIAL = auto()
    INITIAL_SOUND = auto()  # the log probability of the letter
    # Native parts that are left over.
    MISSING = auto()
    MISSING_MIDDLE = auto()
    MISSING_PIECE = auto()
    MISSING_INITIAL = auto()
    MISSING_NUMBER = auto()
    MISSING_HONORIFIC = auto()  # or any word that the pairs drop
    # English words that are left over.
    EXTRA = auto()
    EXTRA_MIDDLE = auto()
    EXTRA_INITIAL = auto()
    EXTRA_NUMBER = auto()
    EXTRA_HONORIFIC = auto()  # or any word that the pairs add
    EXTRA_TRANSLATED = auto()
    EXTRA_EVERYDAY = auto()
    EXTRA_QUALIFIER = auto()
    # The whole.
    WORST_SOUND = auto()  # how far the worst part lies below its likeliest spelling
    FAR_SOUND = auto()  # the same, where it is so far that the word may be another
    WORST_GUESSED = auto()
    PERFECT = auto()  # the worst part's share, if nothing is left over
    SHORTER = auto()
    LONGER = auto()
    REPLACED = auto()  # both sides have a word left over
    REPLACED_GUESSED = auto()  # relatives share words too, so those words then say less
    REPLACED_EVERYDAY = auto()  # the word may be a translation
    UNEVEN = auto()  # how many more words one side has left over
    LOOSE_INITIAL = auto()  # an initial fits so many words that it cannot make up for much
    OTHER_INITIAL = auto()  # it is left over, and so is a word that it cannot stand for
    OTHER_NUMBER = auto()
    LONE_WORD = auto()  # one word is all that a longer name shares
    ROTATED = auto()  # as when the surname moves to the other end
    SHUFFLED = auto()
    FAME = auto()  # people mention what English mentions
    KNOWN = auto()  # the title is the name itself, or a spelling that a person gave for it
    # The list.
    CHANCE = auto()  # always 1
    LIST_SIZE = auto()  # as a logarithm


CLUES = len(Clue)
_SUREST = 30.0  # in log odds, so that no probability rounds to 1
_ANOTHER_WORD = 6.0  # of FAR_SOUND


@cache
def weights(task: str) -> Array:
    """[clue]: in log odds, for "linking" or "matching"."""
    by_name = json.loads(WEIGHTS_FILE.read_text("utf-8"))[task]
    return np.array([by_name[clue.name.lower()] for clue in Clue], np.float64)


def likelihoods(evidence: Array, task: str) -> Array:
    """[title]: how much likelier its evidence is if it is the name than if nothing is."""
    return np.exp(np.minimum(weigh(evidence, weights(task)), _SUREST))


def may_be_relatives(evidence: Array) -> Array:
    """[title]: whether it shares one word with the name, and clashes in another."""
    is_far = evidence[:, Clue.FAR_SOUND] > _ANOTHER_WORD
    clashes = (is_far | (evidence[:, Clue.REPLACED] > 0)) & (evidence[:, Clue.KNOWN] == 0)
    return np.asarray(clashes & (evidence[:, Clue.PAIRED] - is_far == 1))
