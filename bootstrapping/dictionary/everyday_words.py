"""Which English words are names, and which are everyday words."""

from importlib.metadata import version

import numpy as np

from bootstrapping.dictionary.word_list import MAX_ENTRY_LETTERS
from bootstrapping.runtime.cache import cached
from bootstrapping.runtime.jit import Array

_OTHER_LANGUAGES = ("de", "es", "fi", "pl", "it")
_RAREST = 1e-8


def name_ratings() -> tuple[Array, Array]:
    """English words in order, and for each how much of a name it is, from 0 to 1."""
    table = cached("english-names-2", f"wordfreq-{version('wordfreq')}", _rate_english)
    return table["words"], table["ratings"]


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
