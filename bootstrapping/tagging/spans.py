"""Entity tags and the spans that they mark."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

OUTSIDE = "O"
UNKNOWN = "?"  # training learns nothing of such a word, but sees it as a neighbour


class Span(NamedTuple):
    start: int
    stop: int
    type: str


def spans_of(tags: Sequence[str]) -> list[Span]:
    """Reads IO, IOB1, IOB2, BIOES and BILOU alike."""
    spans: list[Span] = []
    is_open = False
    for place, tag in enumerate(tags):
        prefix, _, kind = tag.partition("-")
        if is_open and prefix in ("I", "E", "L") and kind == spans[-1].type:
            spans[-1] = spans[-1]._replace(stop=place + 1)
        elif kind:
            spans.append(Span(place, place + 1, kind))
        is_open = bool(kind) and prefix in ("B", "I")
    return spans


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    """As IOB2, where every span begins with B."""
    tags = [OUTSIDE] * length
    for start, stop, kind in spans:
        tags[start:stop] = [f"B-{kind}", *[f"I-{kind}"] * (stop - start - 1)]
    return tags
