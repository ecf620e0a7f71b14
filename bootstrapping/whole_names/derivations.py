"""An aligned pair as the choices that lead from the name to its spelling."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bootstrapping.alignment.words import WordAlignment
from bootstrapping.text.parts import INSIDE, Name, Part


class Derivation(NamedTuple):
    """All in the order of the name that is read."""

    kept: Name  # without its dropped parts
    spellings: tuple[Part, ...]
    is_spelt: tuple[bool, ...]
    separators: tuple[str, ...]  # those of the spelling; the outer two hold any added words
    order: tuple[int, ...]  # of the groups, in the spelling


def group_starts(source: Sequence[str], target: Sequence[str]) -> list[int]:
    """From both sides' separators. A group is the parts between spaces, and moves as one."""
    return [0] + [at for at in range(1, len(source) - 1) if " " in source[at] + target[at]]


def derive(alignment: WordAlignment) -> Derivation:
    source, target, links = alignment
    kept = source.only([link.source for link in links])
    places = [link.target for link in links]
    written = sorted(places)
    before = dict.fromkeys(places, " ")  # where a word was added, or the order changes
    for one, other in pairwise(written):
        if other == one + 1:
            before[other] = target.separators[other].strip(INSIDE)
    first, last = written[0], written[-1] + 1
    opening = (
        target.separators[0] + target.written(0, first) + target.separators[first] * (first > 0)
    )
    closing = target.separators[last] + target.written(last)
    closing += target.separators[-1] * (last < len(target.parts))

    follows = [written.index(b) == written.index(a) + 1 for a, b in pairwise(places)]
    inner = [before[b] if is_next else " " for b, is_next in zip(places[1:], follows, strict=True)]
    separators = [opening.replace(INSIDE, ""), *inner, closing.replace(INSIDE, "")]
    starts = group_starts(kept.separators, separators)
    order = sorted(range(len(starts)), key=lambda group: places[starts[group]])
    # Groups change places, and what stands between them stays where it is.
    for start, group in zip(starts[1:], order[1:], strict=True):
        separators[start] = before[places[starts[group]]]
    return Derivation(
        kept,
        tuple(target.parts[place] for place in places),
        tuple(link.is_spelt for link in links),
        tuple(separators),
        tuple(order),
    )
