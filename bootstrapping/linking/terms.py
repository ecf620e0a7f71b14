"""What finds a title: each of its words, and each run of words that may be written as one."""

from typing import NamedTuple

import numpy as np

from bootstrapping.linking.packed import Lists, Texts
from bootstrapping.linking.phonetic_keys import plain, sound_keys
from bootstrapping.linking.title_words import TitleWords, remaining_words
from bootstrapping.runtime.jit import Array

LONGEST_RUN = 3  # in words, unless it is the whole name


class Terms(NamedTuple):
    """The words keep their numbers, and the runs come after them."""

    text: Texts  # in plain form
    sizes: Array  # [term], in words
    rarity: Array  # [term]
    titles: Lists
    of_key: Lists  # by sound key, modulo the number of lists; the commonest words first


def terms_of(vocabulary: list[str], words: TitleWords) -> Terms:
    items, owners, count = words.of_title.items, words.of_title.owners, len(vocabulary)
    firsts, run_sizes = _runs(words)
    sizes = np.concatenate([np.ones(count, np.uint8), run_sizes])
    # Each word alone, and then every title word after word, so that a run is a stretch of it.
    plain_words = plain(vocabulary)
    symbols, starts, stops = Texts.of([*plain_words, *map(plain_words.__getitem__, items.tolist())])
    first_words = np.concatenate([np.arange(count), count + firsts])
    text = Texts(symbols, starts[first_words], stops[first_words + sizes - 1])
    summed = np.concatenate(([0], np.cumsum(words.facts["rarity"][items], dtype=np.float64)))
    rarity = np.concatenate([words.facts["rarity"], summed[firsts + run_sizes] - summed[firsts]])
    runs = np.arange(count, len(sizes))
    titles = Lists.grouped(
        np.concatenate([items, runs]), np.concatenate([owners, owners[firsts]]), len(sizes)
    )
    order = np.concatenate([np.argsort(-np.diff(titles.starts)[:count], kind="stable"), runs])
    rows, keys = sound_keys(Texts(symbols, text.starts[order], text.stops[order]), count)
    of_key = Lists.grouped(keys % len(keys), order[rows], len(keys))
    return Terms(text, sizes, rarity.astype(np.float32), titles, of_key)


def _runs(words: TitleWords) -> tuple[Array, Array]:
    """Each run's first word, as a place among all the titles' words, and its size."""
    remaining = remaining_words(words.of_title, words.sizes)
    firsts = [np.flatnonzero(remaining >= size) for size in range(2, LONGEST_RUN + 1)]
    sizes = [np.full(len(some), size, np.uint8) for size, some in enumerate(firsts, 2)]
    long = words.sizes > LONGEST_RUN
    return (
        np.concatenate([*firsts, words.of_title.starts[:-1][long]]),
        np.concatenate([*sizes, words.sizes[long]]),
    )
