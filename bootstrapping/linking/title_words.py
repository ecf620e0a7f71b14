"""The words of a list of titles, and what the list shows about each."""

import re
from collections import Counter
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.built_in import built_in_lists
from bootstrapping.dictionary.lexicon import Lexicon, Tables, build_tables
from bootstrapping.dictionary.search import look_up
from bootstrapping.errors import InputError
from bootstrapping.linking.packed import Lists, Texts
from bootstrapping.linking.titles import (
    HONORIFICS,
    MOST_WORDS,
    is_number,
    without_qualifier,
    words_in,
)
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import to_symbols

_DIGIT_RARITY = np.log(10)
_lower_case_word = re.compile(r"(?<= )[a-z]+\b")

WORD = np.dtype(
    [
        ("rarity", np.float32),  # how surprising it is in this list, in nats
        ("everyday", np.float32),  # how common it is in English, as a log count
        # Whether titles also use it without a capital, as "sea". Languages translate those.
        ("is_translated", np.bool_),
        ("is_honorific", np.bool_),
        ("is_number", np.bool_),
    ],
    align=True,
)


class TitleWords(NamedTuple):
    """Words are numbered as the tables' entries are, and numbers come after them."""

    text: Texts
    facts: Array  # [word]: see WORD
    of_title: Lists
    # [title], of the words before any qualifier:
    sizes: Array  # how many they are
    translated: Array  # how many of them languages translate
    fame: Array  # how everyday they are, in all
    first_letters: Array  # a bit for each symbol that begins one


def title_words(titles: list[str]) -> tuple[list[str], TitleWords, Tables]:
    """The distinct words as strings, as arrays, and as the tables that a model can search."""
    words, of_title, sizes = _split(titles)
    counts = np.bincount(of_title.items, minlength=len(words))
    spelt = list(filter(str.isalpha, words))
    if not spelt:
        raise InputError("The list has no name in Latin letters.")
    tables = build_tables([(np.array(spelt, "S"), counts[: len(spelt)])])
    facts, text = _facts(words, spelt, counts, tables, titles), Texts.of(words)
    is_main = remaining_words(of_title, sizes) > 0
    owners, items = of_title.owners[is_main], of_title.items[is_main]
    translated, fame = (
        np.bincount(owners, facts[fact][items], len(titles)).astype(np.uint8)
        for fact in ("is_translated", "everyday")
    )
    first_letters = np.zeros(len(titles), np.int64)
    np.bitwise_or.at(first_letters, owners, 1 << text.symbols[text.starts[items]].astype(np.int64))
    return words, TitleWords(text, facts, of_title, sizes, translated, fame, first_letters), tables


def remaining_words(of_title: Lists, sizes: Array) -> Array:
    """For each word of each title, how many there are from it up to the qualifier or the end."""
    ends: Array = (of_title.starts[:-1] + sizes)[of_title.owners]
    return ends - np.arange(len(ends))


def _split(titles: list[str]) -> tuple[list[str], Lists, Array]:
    """The distinct words in order, each title's words, and how many stand before its qualifier."""
    folded = cache(words_in)

    def split(text: str) -> tuple[str, ...]:
        return tuple(chain.from_iterable(map(folded, text.split())))[:MOST_WORDS]

    whole = list(map(split, titles))
    sizes = [
        len(some if (bare := without_qualifier(title)) == title else split(bare))
        for title, some in zip(titles, whole, strict=True)
    ]
    words = sorted(sorted(set(chain.from_iterable(whole))), key=str.isdecimal)
    numbers = {word: number for number, word in enumerate(words)}
    items = np.fromiter(map(numbers.__getitem__, chain.from_iterable(whole)), np.int32)
    starts = np.cumsum([0, *map(len, whole)], dtype=np.int32)
    return words, Lists(starts, items), np.array(sizes, np.uint8)


def _facts(
    words: list[str], spelt: list[str], counts: Array, tables: Tables, titles: list[str]
) -> Array:
    facts = np.zeros(len(words), WORD)
    english, text = Lexicon(built_in_lists()).tables, to_symbols(spelt)
    entries, in_english = look_up(english, text)
    of_numbers = [-_DIGIT_RARITY * (len(word) + 1) for word in words[len(spelt) :]]
    at_large, in_list = (
        np.concatenate([scores, of_numbers]) for scores in (in_english, look_up(tables, text)[1])
    )
    # How often the other titles have the word, with letter models for those that they lack.
    unseen = len(words) * (np.exp(at_large) + np.exp(in_list)) / 2
    facts["rarity"] = -np.log((counts - 1 + unseen) / (counts.sum() + len(words)))
    facts["everyday"][: len(spelt)] = np.maximum(english.log_counts[entries, 0], 0)
    lower = Counter(_lower_case_word.findall(" ".join(titles)))
    facts["is_translated"] = 250 * np.array([lower.get(word, 0) for word in words]) > counts
    facts["is_honorific"] = [word in HONORIFICS for word in words]
    facts["is_number"] = list(map(is_number, words))
    return facts
