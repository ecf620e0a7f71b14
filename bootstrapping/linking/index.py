"""A list of English titles, indexed by whole title, by word and by sound."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.built_in import built_in_lists
from bootstrapping.dictionary.lexicon import Lexicon, Tables, build_tables
from bootstrapping.dictionary.search import look_up
from bootstrapping.dictionary.word_list import MAX_ENTRY_LETTERS
from bootstrapping.errors import InputError
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.titles import read_titles
from bootstrapping.generators.base import prefixed, within
from bootstrapping.linking.phonetic_keys import SKELETON_BUCKETS, plain, skeletons
from bootstrapping.runtime.cache import cached, content_hash
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import to_symbols
from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import fold_english

MOST_WORDS = 12  # of a title or a mention
_lower_case_word = re.compile(r"(?<= )[a-z]+\b")
_qualifier = re.compile(r"\s*\([^()]*\)$")  # as in "Chicago (band)"


class Lists(NamedTuple):
    """List i is items[starts[i] : starts[i + 1]]."""

    starts: Array
    items: Array


class TitleWords(NamedTuple):
    """Words are numbered as the tables' entries are."""

    text: Array  # [word, position], in plain form
    everyday: Array  # [word]: how common it is in English, as a log count
    # [word]: whether titles also use it without a capital, as "sea". Languages translate those.
    translated: Array
    of_title: Lists
    titles_of: Lists
    of_skeleton: Lists  # the commonest words first


class TitleIndex:
    """Built once for each list of titles, and then mapped from the cache."""

    def __init__(self, key: str, titles: Callable[[], Iterable[str]]) -> None:
        arrays = cached("titles-2", key, lambda: _build(list(dict.fromkeys(titles()))))
        self._titles = Lists(**within("titles", arrays))
        self._hashes, self._by_hash = arrays["hashes"], arrays["by_hash"]
        self.tables = Tables(**within("tables", arrays))
        self.words = TitleWords(
            arrays["text"],
            arrays["everyday"],
            arrays["translated"],
            *(Lists(**within(name, arrays)) for name in ("of_title", "titles_of", "of_skeleton")),
        )

    @classmethod
    def of(cls, titles: Sequence[str]) -> "TitleIndex":
        key = content_hash(b"list", "\0".join(titles).encode(errors="replace"))
        return cls(key, lambda: filter(None, map(clean, titles)))

    @classmethod
    def from_file(cls, data: bytes, name: str, choices: Choices = NO_CHOICES) -> "TitleIndex":
        key = content_hash(data, repr(choices).encode())
        return cls(key, lambda: read_titles(data, name, choices=choices).items)

    def __len__(self) -> int:
        return len(self._hashes)

    def __getitem__(self, row: int) -> str:
        starts, text = self._titles
        return text[starts[row] : starts[row + 1]].tobytes().decode()

    def exact(self, mention: str) -> list[int]:
        """The titles that equal the mention but for case and a qualifier, the plain ones first."""
        key = _exact_key(mention)
        start, stop = self._hashes.searchsorted(np.array([_hash(key), _hash(key) + 1]))
        rows = (row for row in self._by_hash[start:stop].tolist() if _exact_key(self[row]) == key)
        return sorted(rows, key=lambda row: len(self[row]))


def _exact_key(title: str) -> str:
    return clean(_qualifier.sub("", title).replace("_", " ")).casefold()


def _hash(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace"))


def _build(titles: list[str]) -> dict[str, Array]:
    split = [
        [word[:MAX_ENTRY_LETTERS] for word in fold_english(_qualifier.sub("", title)).split()][
            :MOST_WORDS
        ]
        for title in titles
    ]
    counts = Counter(chain.from_iterable(split))
    if not counts:
        raise InputError("The list has no title in Latin letters.")
    words = sorted(counts)
    numbers = {word: number for number, word in enumerate(words)}
    title_words = np.fromiter(map(numbers.__getitem__, chain.from_iterable(split)), np.int32)
    title_rows = np.repeat(np.arange(len(titles)), list(map(len, split)))
    by_use = sorted(words, key=lambda word: -counts[word])
    buckets = np.array([(b, numbers[word]) for word in by_use for b in skeletons(word)])
    english = Lexicon(built_in_lists()).tables
    entries, _ = look_up(english, to_symbols(words))
    lower = Counter(_lower_case_word.findall(" ".join(titles)))
    encoded = [title.encode(errors="replace") for title in titles]
    hashes = np.array([_hash(_exact_key(title)) for title in titles])
    by_hash = np.argsort(hashes, kind="stable")
    lists = {
        "titles": Lists(
            np.cumsum([0, *map(len, encoded)]), np.frombuffer(b"".join(encoded), np.uint8)
        ),
        "of_title": _grouped(title_rows, title_words, len(titles)),
        "titles_of": _grouped(title_words, title_rows, len(words)),
        "of_skeleton": _grouped(buckets[:, 0], buckets[:, 1], SKELETON_BUCKETS),
    }
    tables = build_tables([(np.array(words, "S"), np.array([counts[word] for word in words]))])
    arrays = {
        "text": to_symbols([plain(word) for word in words]),
        "everyday": np.where(entries >= 0, np.maximum(english.log_counts[entries, 0], 0), 0),
        "translated": np.array([250 * lower[word] > counts[word] for word in words]),
        "hashes": hashes[by_hash],
        "by_hash": by_hash,
    }
    for name, parts in lists.items():
        arrays |= prefixed(name, parts._asdict())
    return arrays | prefixed("tables", tables._asdict())


def _grouped(keys: Array, items: Array, size: int) -> Lists:
    starts = np.concatenate(([0], np.cumsum(np.bincount(keys, minlength=size))))
    return Lists(starts, items[np.argsort(keys, kind="stable")].astype(np.int32))
