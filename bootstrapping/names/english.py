"""Whether a word sounds like an English name, or like an ordinary English word."""

import math
from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.built_in import PLACES, WORDS
from bootstrapping.dictionary.word_list import MAX_ENTRY_LETTERS
from bootstrapping.model import Model
from bootstrapping.runtime.cache import cached
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.parallel import batched, in_parallel
from bootstrapping.runtime.stage_progress import Report

_BATCH = 500
_GUESSES = 3
_STRETCH = 8.0  # log probability
_OTHER_LANGUAGES = ("de", "es", "fi", "pl", "it")
_RAREST = 1e-8
_RARE_WORD = 30  # in a hundred million


class Matches(NamedTuple):
    """Each is [word]: the model's confidence in such spellings, less for short ones."""

    name: Array
    famous: Array  # a name that is common in English text
    place: Array  # a country or a large town
    ordinary: Array


def match_english(keys: Sequence[str], model: Model, report: Report) -> Matches:
    spellings = np.zeros((len(keys), _GUESSES), f"S{MAX_ENTRY_LETTERS}")
    confidences = np.zeros(spellings.shape)
    row = 0
    batches = list(batched(keys, _BATCH))
    for batch, guessed in zip(batches, in_parallel(model.decoder.guess, batches), strict=True):
        for guesses in (guessed.get(key, []) for key in batch):
            best_score = max((guess.score for guess in guesses), default=0.0)
            for column, (spelling, confidence, _, fit) in enumerate(guesses[:_GUESSES]):
                spellings[row, column] = spelling.encode()
                # The model takes every word for a name, and will stretch its letters to reach one.
                confidences[row, column] = confidence * math.exp((fit - best_score) / _STRETCH)
            row += 1
        report(row / len(keys))

    # Nearly any three or four letters are a name somewhere.
    confidences *= np.clip((np.char.str_len(spellings) - 3) / 4, 0.05, 1)

    lists = {
        each.name: _look_up(spellings, *each.unpack())
        for each in model.decoder.ensemble.lexicon.lists
    }
    in_words, in_places = lists.pop(WORDS), lists.pop(PLACES)
    table = cached("english-names-2", f"wordfreq-{version('wordfreq')}", _rate_english)
    is_listed = sum(lists.values(), in_places) > 0
    rating = _look_up(spellings, table["words"], table["ratings"])
    # A word that is rare in English and is in a list of names has little else to be.
    is_name = np.maximum(rating, is_listed * (in_words < _RARE_WORD))
    kinds = (
        is_name,
        is_name * np.minimum(np.log1p(in_words) / 7, 1),
        (in_places > 0)
        * np.clip(np.log1p(in_places) / 6, 0.3, 1)
        * np.maximum(is_name, in_places > 300),
        (in_words > 0) * (1 - is_name),
    )
    return Matches(*((confidences * kind).sum(axis=1).astype(np.float32) for kind in kinds))


def _look_up(spellings: Array, entries: Array, values: Array) -> Array:
    if not len(entries):
        return np.zeros(spellings.shape)
    rows = np.minimum(np.searchsorted(entries, spellings), len(entries) - 1)
    return np.where(entries[rows] == spellings, values[rows], 0)


def _rate_english() -> dict[str, Array]:
    """How much of a name each English word is, from 0 to 1. The list has no capitals to go by.

    A name takes 's, or is about as common in other languages; and it takes no plural or -ing.
    """
    import wordfreq

    english = wordfreq.get_frequency_dict("en", "large")
    words = sorted(word for word in english if word.isascii() and word.isalpha())

    def frequencies(language: str, ending: str = "") -> Array:
        known = wordfreq.get_frequency_dict(language, "large")
        return np.array([known.get(word + ending, 0.0) for word in words])

    own = frequencies("en")
    abroad = np.median([frequencies(language) for language in _OTHER_LANGUAGES], axis=0)
    travels = np.log10((abroad + _RAREST) / own) + 1.3
    owns = 60 * frequencies("en", "'s") / own
    inflected = sum(frequencies("en", ending) for ending in ("s", "ed", "ing", "ly")) / own
    ratings = np.clip(np.maximum(travels, owns), 0, 1) * np.clip(1.2 - 12 * inflected, 0, 1)
    wordfreq.get_frequency_dict.cache_clear()
    wordfreq.get_frequency_list.cache_clear()
    return {
        "words": np.array(words, f"S{MAX_ENTRY_LETTERS}"),
        "ratings": ratings.astype(np.float32),
    }
