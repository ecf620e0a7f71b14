"""A text cut at its names."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar


class Stretch(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def stop(self) -> int: ...


Name = TypeVar("Name", bound=Stretch)


def pieces_of(text: str, names: Iterable[Name]) -> Iterator[tuple[str, Name | None]]:
    """The whole text in order, as names and what stands between them."""
    done = 0
    for name in names:
        yield from ((text[done : name.start], None), (text[name.start : name.stop], name))
        done = name.stop
    yield text[done:], None
