"""Lists of names, as users give them and as models carry them."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bootstrapping.errors import InputError
from bootstrapping.runtime.archive import unpacked_limit
from bootstrapping.runtime.cache import cached, content_hash
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.alphabets.base import Alphabet
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.batches import to_symbols

MAX_ENTRY_LETTERS = 40
_MAX_COUNT = 10**15


@dataclass(frozen=True)
class PackedList:
    """Words in signs and in order, then an empty line, then their counts; all compressed."""

    name: str
    credit: str
    data: bytes

    @classmethod
    def of(
        cls,
        name: str,
        credit: str,
        key: str,
        names: Callable[[], Iterable[tuple[str, int]]],
        alphabet: Alphabet = ENGLISH,
    ) -> "PackedList":
        arrays = cached("word-list-1", key, lambda: {"data": _pack(_spelt(names(), alphabet))})
        return cls(name, credit, arrays["data"].tobytes())

    def unpack(self, alphabet: Alphabet = ENGLISH) -> tuple[Array, Array]:
        try:
            words, counts = (
                zlib.decompressobj()
                .decompress(self.data, unpacked_limit(len(self.data)))
                .split(b"\n\n")
            )
            entries = np.array(words.split(), dtype=f"S{MAX_ENTRY_LETTERS}")
            numbers = np.array(counts.split(), dtype=np.int64)
            if (
                len(entries) != len(numbers)
                or (numbers < 1).any()
                or (entries[1:] <= entries[:-1]).any()
            ):
                raise ValueError("not distinct words in order, each with a count")
            if words.translate(None, alphabet.signs.encode() + b"\n"):
                raise ValueError("not the alphabet's signs")
        except (zlib.error, ValueError, OverflowError) as error:
            raise InputError(f"its word list “{self.name}” is damaged") from error
        return entries, numbers

    def without(self, words: Set[bytes], alphabet: Alphabet) -> "PackedList":
        entries = zip(*(array.tolist() for array in self.unpack(alphabet)), strict=True)
        kept = {word.decode(): count for word, count in entries if word not in words}
        return replace(self, data=_pack(kept).tobytes())


@dataclass(frozen=True)
class WordList:
    """Names with how often each occurs. A name of several words counts for each word."""

    name: str
    counts: Mapping[str, int]
    credit: str = ""
    # Those of its names that were put to people to make pairs, if that is known.
    drawn: Set[str] | None = None

    def packed(self, alphabet: Alphabet = ENGLISH) -> PackedList:
        key = content_hash(self._digest.encode(), alphabet.identity.encode())
        return PackedList.of(self.name, self.credit, key, self.counts.items, alphabet)

    @cached_property
    def _digest(self) -> str:
        counts = np.fromiter(self.counts.values(), np.float64, len(self.counts))
        return content_hash("\0".join(self.counts).encode(errors="replace"), counts.tobytes())


def _spelt(names: Iterable[tuple[str, int]], alphabet: Alphabet) -> dict[str, int]:
    counts = Counter[str]()
    for name, count in names:
        for word in alphabet.fold(name).split():
            counts[alphabet.spell(word)] += max(int(count), 1)
    words = [word for word in counts if len(word) <= MAX_ENTRY_LETTERS]
    # A malformed word reads as nothing.
    read = alphabet.read(to_symbols(words))
    return {word: counts[word] for word, text in zip(words, read, strict=True) if text}


def _pack(counts: Mapping[str, int]) -> Array:
    words = sorted(counts)
    text = "\n".join(words) + "\n\n" + "\n".join(str(min(counts[w], _MAX_COUNT)) for w in words)
    return np.frombuffer(zlib.compress(text.encode()), np.uint8)
