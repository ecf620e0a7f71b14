"""All of a model's word lists, merged into the tables that searching and ranking use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.cache import cached, content_hash
from bootstrapping.compiled import Array
from bootstrapping.dictionary.letter_model import build_letter_model
from bootstrapping.dictionary.trie import build_trie
from bootstrapping.dictionary.word_list import MAX_ENTRY_LETTERS, PackedList
from bootstrapping.spellings import to_symbols

# A name's prior grows far more slowly than its count: people ask about rare names too.
_COUNT_POWER = 0.3


class Tables(NamedTuple):
    nodes: Array  # see trie.NODE
    entries: Array  # [node]: the entry that ends here, or -1
    log_priors: Array  # [entry]
    log_counts: Array  # [entry, list], -1 where the list lacks it
    steps: Array  # see letter_model


class Lexicon:
    def __init__(self, lists: Sequence[PackedList]) -> None:
        self.lists = tuple(lists)
        key = content_hash(*(word_list.data for word_list in lists))
        self.tables = Tables(**cached("lexicon-1", key, self._build))

    def _build(self) -> dict[str, Array]:
        return build_tables([word_list.unpack() for word_list in self.lists])._asdict()


def build_tables(lists: Sequence[tuple[Array, Array]]) -> Tables:
    """From each list's words and counts. Entries are numbered in the words' sorted order."""
    words = np.unique(np.concatenate([entries for entries, _ in lists]))
    log_counts = np.full((len(words), len(lists)), -1, np.float32)
    priors = np.zeros(len(words))
    for column, (entries, counts) in enumerate(lists):
        if len(entries):
            rows = np.searchsorted(words, entries)
            # Relative to the list's rarest, so that it does not matter what its counts are per.
            log_counts[rows, column] = np.log(counts / counts.min())
            priors[rows] += np.exp(_COUNT_POWER * log_counts[rows, column])
    priors /= priors.sum()
    text = to_symbols(words, MAX_ENTRY_LETTERS + 1)
    nodes, node_entries = build_trie(text, priors)
    log_priors = np.log(priors).astype(np.float32)
    return Tables(nodes, node_entries, log_priors, log_counts, build_letter_model(text))
