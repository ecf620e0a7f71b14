"""A list of English titles, indexed by whole title, by word and by sound."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from bootstrapping.dictionary.lexicon import Tables
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.titles import read_titles
from bootstrapping.generators.base import prefixed, within
from bootstrapping.linking.packed import Lists, flattened, restored
from bootstrapping.linking.terms import Terms, terms_of
from bootstrapping.linking.title_words import TitleWords, title_words
from bootstrapping.linking.titles import exact_hash, exact_key
from bootstrapping.runtime.cache import cached, content_hash
from bootstrapping.runtime.jit import Array
from bootstrapping.text.cleaning import clean

LAYOUT = "titles-3"


class TitleIndex:
    """Built once for each list of titles, and then mapped from the cache."""

    def __init__(self, key: str, titles: Callable[[], Iterable[str]]) -> None:
        arrays = cached(LAYOUT, key, lambda: _build(list(dict.fromkeys(titles()))))
        self._titles = restored(Lists, within("titles", arrays))
        self._hashes, self._by_hash = arrays["hashes"], arrays["by_hash"]
        self.tables = restored(Tables, within("tables", arrays))
        self.words = restored(TitleWords, within("words", arrays))
        self.terms = restored(Terms, within("terms", arrays))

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
        return text[starts[row] : starts[row + 1]].tobytes().decode(errors="surrogatepass")

    def exact(self, mention: str) -> list[int]:
        """The titles that equal the mention but for case and a qualifier, the plain ones first."""
        key = exact_key(mention)
        start, stop = self._hashes.searchsorted(np.arange(2) + exact_hash(key))
        rows = (row for row in self._by_hash[start:stop].tolist() if exact_key(self[row]) == key)
        return sorted(rows, key=lambda row: len(self[row]))

    def equal(self, text: str) -> list[int]:
        """The titles that equal the text but for case."""
        rows = self.exact(text)
        return [row for row in rows if clean(self[row]).casefold() == clean(text).casefold()]


def _build(titles: list[str]) -> dict[str, Array]:
    vocabulary, words, tables = title_words(titles)
    encoded = [title.encode(errors="surrogatepass") for title in titles]
    text = Lists(np.cumsum([0, *map(len, encoded)]), np.frombuffer(b"".join(encoded), np.uint8))
    hashes = np.array([exact_hash(exact_key(title)) for title in titles])
    by_hash = np.argsort(hashes, kind="stable")
    return (
        {"hashes": hashes[by_hash], "by_hash": by_hash}
        | prefixed("titles", flattened(text))
        | prefixed("tables", flattened(tables))
        | prefixed("words", flattened(words))
        | prefixed("terms", flattened(terms_of(vocabulary, words)))
    )
