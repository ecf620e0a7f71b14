"""What people have said: about whole names, and about the words and phrases inside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

from bootstrapping.alignment.words import WordAlignment, align_words
from bootstrapping.symbols.direction import Direction, Pairs
from bootstrapping.text.cleaning import clean
from bootstrapping.text.parts import INSIDE

FIRST = "first"  # the place of a name's first word; any other's is the separator before it
DROPPED = ""
# Of a translation that may be a misaligned or wrong pair: alone it yields to the model's guess.
_DOUBTFUL = 0.3
_TEACHERS = 150

Counts = dict[str, dict[str, float]]  # by spelling, then by place


class Phrase(NamedTuple):
    key: str  # with the full stop of an abbreviation
    place: str
    spelling: str
    weight: float


@dataclass(frozen=True)
class Memory:
    """All by the match keys of whole names."""

    given: Mapping[str, Sequence[str]]  # spellings as they were typed
    rejected: Mapping[str, Sequence[str]]  # spellings as keys
    phrases: Mapping[str, Sequence[Phrase]] = field(default_factory=dict)
    # Their spellings have the words in another order, so a longer name cannot take them whole.
    reordered: Sequence[str] = ()

    @classmethod
    def of(
        cls,
        given: Mapping[str, Sequence[str]],
        rejected: Mapping[str, Sequence[str]],
        alignments: Iterable[tuple[str, WordAlignment]],
    ) -> "Memory":
        phrases, reordered = defaultdict[str, list[Phrase]](list), set()
        for key, alignment in alignments:
            if alignment.source.parts[1:]:
                phrases[key] += _phrases(alignment)
            if any(a.target > b.target for a, b in pairwise(alignment.links)):
                reordered.add(key)
        return cls(given, rejected, dict(phrases), sorted(reordered))

    def told(
        self, direction: Direction, accepted: Pairs, rejected: Pairs, about: Set[str] | None
    ) -> "Memory":
        """With these verdicts in place of all that it knew, or of what it knew about these keys."""
        pairs, given, refused = by_key(direction, accepted, rejected)
        if about is not None:
            given = {k: list(some) for k, some in self.given.items() if k not in about} | given
            refused = {
                k: list(some) for k, some in self.rejected.items() if k not in about
            } | refused
        same = {key for key, spellings in given.items() if self.given.get(key) == spellings}
        new = [(key, pair) for key, pair in pairs if key not in same]
        aligned = self.align(direction, [pair for _, pair in new])
        learnt = Memory.of({}, {}, zip((key for key, _ in new), aligned, strict=True))
        # Words whose names were private are filed under no given name, and stay.
        phrases = {k: some for k, some in self.phrases.items() if k in same or k not in self.given}
        reordered = [*same.intersection(self.reordered), *learnt.reordered]
        return Memory(given, refused, phrases | dict(learnt.phrases), sorted(reordered))

    def align(self, direction: Direction, pairs: Sequence[tuple[str, str]]) -> list[WordAlignment]:
        """New pairs, with some of the given ones to show how letters sound."""
        sample = islice(self.given.items(), 0, None, len(self.given) // _TEACHERS + 1)
        return align_words(direction, pairs, [(key, spellings[0]) for key, spellings in sample])

    def without(self, keys: set[str]) -> "Memory":
        given = {key: some for key, some in self.given.items() if key not in keys}
        phrases = {key: some for key, some in self.phrases.items() if key not in keys}
        return Memory(given, self.rejected, phrases, self.reordered)

    @cached_property
    def counts(self) -> Mapping[str, Counts]:
        """How each word, piece of a word and phrase was spelt inside longer names."""
        counts: dict[str, Counts] = {}
        for key, place, spelling, weight in chain(*self.phrases.values()):
            counts.setdefault(key, {}).setdefault(spelling, defaultdict(float))[place] += weight
        return counts

    @cached_property
    def reordered_names(self) -> frozenset[str]:
        return frozenset(self.reordered)


def by_key(
    direction: Direction, accepted: Pairs, rejected: Pairs
) -> tuple[list[tuple[str, tuple[str, str]]], dict[str, list[str]], dict[str, list[str]]]:
    """The accepted pairs with their keys; then by key, the spellings accepted and rejected.

    A rejection wins.
    """
    refused = defaultdict[str, list[str]](list)
    for name, spelling in rejected:
        refused[direction.orthography.key(name)].append(direction.spelling_key(spelling))
    pairs, given = [], defaultdict[str, list[str]](list)
    for name, spelling in accepted:
        key = direction.orthography.key(name)
        is_refused = key in refused and direction.spelling_key(spelling) in refused[key]
        if key and direction.alphabet.key(spelling) and not is_refused:
            pairs.append((key, (name, spelling)))
            given[key].append(clean(spelling))
    return pairs, dict(sorted(given.items())), dict(sorted(refused.items()))


def _phrases(alignment: WordAlignment) -> Iterator[Phrase]:
    source, target, links = alignment
    linked = {link.source: link for link in links}
    is_anchored = any(link.is_spelt for link in links)
    is_in_order = all(a.target < b.target for a, b in pairwise(links))

    def phrase(start: int, stop: int, weight: float) -> Phrase:
        first, last = linked[start].target, linked[stop - 1].target
        before = target.separators[first].strip(INSIDE) if first else " "
        place = FIRST if start == links[0].source else " " if " " in before else before
        spelling = target.written(first, last + 1)
        # Lower case marks a particle only where a word stands alone.
        if first and " " not in before:
            spelling = spelling[0].title() + spelling[1:]
        return Phrase(source.key(start, stop) + source.parts[stop - 1].dot, place, spelling, weight)

    start = 0
    for at, part in enumerate(source.parts):
        if not (link := linked.get(at)):
            yield Phrase(part.key + part.dot, FIRST, DROPPED, 1.0 if is_anchored else _DOUBTFUL)
            start = at + 1
            continue
        is_cut = INSIDE in source.separators[at : at + 2]
        is_sure = link.is_spelt or (is_anchored and is_in_order and not is_cut)
        yield phrase(at, at + 1, 1.0 if is_sure else _DOUBTFUL)
        # Parts that are one word on either side are remembered together as well.
        following = linked.get(at + 1)
        goes_on = following and following.target == link.target + 1
        if goes_on and INSIDE in (source.separators[at + 1], target.separators[link.target + 1]):
            continue
        is_whole = INSIDE not in (source.separators[start], source.separators[at + 1])
        if is_whole and 0 < at - start < len(source.parts) - 1:
            yield phrase(start, at + 1, 1.0)
        start = at + 1
