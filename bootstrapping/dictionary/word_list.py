"""Lists of English names, as users give them and as models carry them."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bootstrapping.cache import cached, content_hash
from bootstrapping.compiled import Array
from bootstrapping.errors import InputError
from bootstrapping.text.english import fold_english

MAX_ENTRY_LETTERS = 40
_MAX_UNPACKED_BYTES = 200_000_000
_MAX_COUNT = 10**15


@dataclass(frozen=True)
class PackedList:
    """Folded words in order, then an empty line, then their counts; all compressed."""

    name: str
    credit: str
    data: bytes

    @classmethod
    def of(
        cls, name: str, credit: str, key: str, names: Callable[[], Iterable[tuple[str, int]]]
    ) -> "PackedList":
        arrays = cached("word-list-1", key, lambda: {"data": _pack(names())})
        return cls(name, credit, arrays["data"].tobytes())

    def unpack(self) -> tuple[Array, Array]:
        try:
            words, counts = (
                zlib.decompressobj().decompress(self.data, _MAX_UNPACKED_BYTES).split(b"\n\n")
            )
            entries = np.array(words.split(), dtype=f"S{MAX_ENTRY_LETTERS}")
            numbers = np.array(counts.split(), dtype=np.int64)
            letters = words.replace(b"\n", b"")
            if len(entries) != len(numbers) or (numbers < 1).any():
                raise ValueError("counts do not fit")
            if letters and not (letters.isalpha() and letters.islower()):
                raise ValueError("not a-z")
        except (zlib.error, ValueError, OverflowError) as error:
            raise InputError(f"its word list “{self.name}” is damaged") from error
        return entries, numbers


@dataclass(frozen=True)
class WordList:
    """English names with how often each occurs. A name of several words counts for each word."""

    name: str
    counts: Mapping[str, int]
    credit: str = ""

    @cached_property
    def packed(self) -> PackedList:
        counts = np.fromiter(self.counts.values(), np.float64, len(self.counts))
        key = content_hash("\0".join(self.counts).encode(errors="replace"), counts.tobytes())
        return PackedList.of(self.name, self.credit, key, self.counts.items)


def _pack(names: Iterable[tuple[str, int]]) -> Array:
    counts = Counter[str]()
    for name, count in names:
        for word in fold_english(name).split():
            counts[word] += max(int(count), 1)
    words = sorted(word for word in counts if len(word) <= MAX_ENTRY_LETTERS)
    text = "\n".join(words) + "\n\n" + "\n".join(str(min(counts[w], _MAX_COUNT)) for w in words)
    return np.frombuffer(zlib.compress(text.encode()), np.uint8)
