"""All of a model's word lists, merged into the tables that searching and ranking use."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.letter_model import build_letter_model
from bootstrapping.dictionary.trie import build_trie
from bootstrapping.dictionary.word_list import MAX_ENTRY_LETTERS, PackedList
from bootstrapping.errors import InputError
from bootstrapping.runtime.cache import cached, content_hash
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.alphabets.base import Alphabet
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.batches import to_symbols

MAX_LISTS = 100
# A name's prior grows far more slowly than its count: people ask about rare names too.
_COUNT_POWER = 0.3
_ENOUGH_FOR_A_LETTER_MODEL = 30_000
_WIDTH = MAX_ENTRY_LETTERS + 1


class Tables(NamedTuple):
    nodes: Array  # see trie.NODE
    entries: Array  # [node]: the entry that ends here, or -1
    log_priors: Array  # [entry]
    log_counts: Array  # [entry, list], -1 where the list lacks it; the last row is for no entry
    steps: Array  # see letter_model
    forms: Array  # see Alphabet


class Lexicon:
    def __init__(self, lists: Sequence[PackedList], alphabet: Alphabet = ENGLISH) -> None:
        if len(lists) > MAX_LISTS:
            raise InputError(f"A model takes at most {MAX_LISTS} word lists; join some of them")
        self.lists, self._alphabet = tuple(lists), alphabet
        self.taught: Array = np.zeros((0, _WIDTH), np.uint8)
        key = content_hash(alphabet.identity.encode(), *(word_list.data for word_list in lists))
        self.tables = Tables(**cached("lexicon-2", key, self._build) if lists else self._build())

    def with_examples(self, text: Array) -> "Lexicon":
        """Short lists say too little about how names go on, so these spellings add to them."""
        if len(self.tables.log_priors) >= _ENOUGH_FOR_A_LETTER_MODEL:
            return self
        lexicon = copy(self)
        lexicon.taught = np.zeros((len(text), _WIDTH), np.uint8)
        lexicon.taught[:, : min(text.shape[1], _WIDTH - 1)] = text[:, : _WIDTH - 1]
        listed = [
            to_symbols(word_list.unpack(self._alphabet)[0], _WIDTH) for word_list in self.lists
        ]
        known = np.unique(np.concatenate([lexicon.taught, *listed]), axis=0)
        steps = build_letter_model(known, len(self._alphabet.signs) + 1)
        lexicon.tables = self.tables._replace(steps=steps)
        return lexicon

    def _build(self) -> dict[str, Array]:
        lists = [word_list.unpack(self._alphabet) for word_list in self.lists]
        return build_tables(lists, self._alphabet)._asdict()


def build_tables(lists: Sequence[tuple[Array, Array]], alphabet: Alphabet = ENGLISH) -> Tables:
    """From each list's words and counts. Entries are numbered in the order of their symbols."""
    spelt = [to_symbols(entries, _WIDTH).view(f"S{_WIDTH}").ravel() for entries, _ in lists]
    words = np.unique(np.concatenate([np.empty(0, f"S{_WIDTH}"), *spelt]))
    log_counts = np.full((len(words) + 1, len(lists)), -1, np.float32)
    priors = np.zeros(len(words))
    for column, (entries, (_, counts)) in enumerate(zip(spelt, lists, strict=True)):
        if len(entries):
            rows = np.searchsorted(words, entries)
            # Relative to the list's rarest, so that it does not matter what its counts are per.
            log_counts[rows, column] = np.log(counts / counts.min())
            priors[rows] += np.exp(_COUNT_POWER * log_counts[rows, column])
    priors /= priors.sum()
    text = words.view(np.uint8).reshape(len(words), _WIDTH)
    nodes, node_entries = build_trie(text, priors)
    log_priors = np.log(priors).astype(np.float32)
    steps = build_letter_model(text, len(alphabet.signs) + 1)
    return Tables(nodes, node_entries, log_priors, log_counts, steps, alphabet.forms)
