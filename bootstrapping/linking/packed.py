"""Many lists or texts in a few arrays, which compiled loops can read and the cache can hold."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from bootstrapping.generators.base import prefixed, within
from bootstrapping.runtime.jit import Array, compiled
from bootstrapping.symbols.batches import to_symbols

Record = TypeVar("Record")


class Lists(NamedTuple):
    """List i is items[starts[i] : starts[i + 1]]."""

    starts: Array
    items: Array

    @classmethod
    def grouped(cls, keys: Array, items: Array, size: int) -> "Lists":
        """A list for each key below `size`, with its items in their order."""
        starts = np.zeros(size + 1, np.int32)
        np.cumsum(np.bincount(keys, minlength=size), out=starts[1:])
        return cls(starts, _scattered(keys.astype(np.int32), items.astype(np.int32), starts.copy()))

    @property
    def owners(self) -> Array:
        """[item]: the list that it is in."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))


@compiled
def _scattered(keys: Array, items: Array, places: Array) -> Array:
    ordered = np.empty_like(items)
    for row, key in enumerate(keys):
        ordered[places[key]] = items[row]
        places[key] += 1
    return ordered


class Texts(NamedTuple):
    """Text i is symbols[starts[i] : stops[i]]. Texts may overlap."""

    symbols: Array
    starts: Array
    stops: Array

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Texts":
        lengths = np.fromiter(map(len, texts), np.int32, len(texts))
        stops = np.cumsum(lengths, dtype=np.int32)
        return cls(to_symbols(["".join(texts)])[0], stops - lengths, stops)


def flattened(record: Any) -> dict[str, Array]:
    """The arrays of a named tuple, and of any named tuples in it."""
    arrays: dict[str, Array] = {}
    for name, field in record._asdict().items():
        arrays |= prefixed(name, flattened(field)) if isinstance(field, tuple) else {name: field}
    return arrays


def restored(kind: type[Record], arrays: Mapping[str, Array]) -> Record:
    fields = kind.__annotations__.items()
    return kind(*(arrays[n] if n in arrays else restored(t, within(n, arrays)) for n, t in fields))
