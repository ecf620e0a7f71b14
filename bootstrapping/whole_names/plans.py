"""Ways to take a name apart: into known phrases, words, and pieces of words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bootstrapping.text.parts import INSIDE, Kind, Name, Part
from bootstrapping.whole_names.conventions import Conventions
from bootstrapping.whole_names.memory import DROPPED, Memory
from bootstrapping.whole_names.segmenter import Pieces

# What people gave for a name shares this much confidence; the model's own guesses get the rest.
GIVEN_CONFIDENCE = 0.95
_LONGEST_PHRASE = 8  # in parts
_STRENGTH_OF_CUTTING = 0.8  # against the times that a word or phrase was seen whole
_STRENGTH_OF_KEEPING = 1.5  # so a word is dropped once two names have dropped it
_KEPT, _UNLIKELY = 6, 0.02


class Step(NamedTuple):
    part: Part
    start: int  # it comes from these parts of the name
    stop: int
    is_dropped: bool = False


class Plan(NamedTuple):
    probability: float
    name: Name  # what is to be spelt, part by part
    steps: Sequence[Step]  # one for each of those parts


Ways = list[tuple[float, tuple[Step, ...]]]


@dataclass(frozen=True)
class Planner:
    memory: Memory
    conventions: Conventions
    cuts: Mapping[str, list[tuple[float, Pieces]]]  # of the words in hand

    def plans(self, name: Name) -> list[Plan]:
        ways = self._ways(name, 0, len(name.parts))
        plans = [_plan(name, *way) for way in ways if not all(step.is_dropped for step in way[1])]
        steps = tuple(Step(part, at, at + 1) for at, part in enumerate(name.parts))
        return plans or [Plan(_UNLIKELY, name, steps)]

    def _ways(self, name: Name, start: int, stop: int) -> Ways:
        """The longest known phrase inside these parts is taken whole, and so on for the rest."""
        if stop - start == 1:
            return self._ways_of_part(name, start)
        for size in range(min(stop - start, _LONGEST_PHRASE), 1, -1):
            for first in range(start, stop - size + 1):
                if phrase := self._phrase(name, first, first + size):
                    sides = ((start, first), (first + size, stop))
                    before, after = ([self._ways(name, a, b)] if a < b else [] for a, b in sides)
                    return _product([*before, phrase, *after])
        return _product(self._ways_of_part(name, at) for at in range(start, stop))

    def _phrase(self, name: Name, start: int, stop: int) -> Ways:
        key, dot = name.key(start, stop), name.parts[stop - 1].dot
        is_inside = stop - start < len(name.parts)
        if is_inside and key in self.memory.given and key not in self.memory.reordered_names:
            share = GIVEN_CONFIDENCE
        elif seen := self._times_seen(key, dot)[0]:
            share = seen / (seen + _STRENGTH_OF_CUTTING)
        else:
            return []
        whole = Step(Part(Kind.PHRASE, name.written(start, stop), key, dot), start, stop)
        apart = _product(self._ways_of_part(name, at) for at in range(start, stop))
        return [(share, (whole,)), *((p * (1 - share), steps) for p, steps in apart)]

    def _ways_of_part(self, name: Name, at: int) -> Ways:
        part = name.parts[at]
        whole = (Step(part, at, at + 1),)
        is_inside = len(name.parts) > 1
        if is_inside and part.key in self.memory.given:
            return [(1.0, whole)]
        seen, dropped = self._times_seen(part.key, part.dot)
        ways: Ways = [(1.0, whole)]
        if cuts := self.cuts.get(part.key):
            share = _STRENGTH_OF_CUTTING / (seen + _STRENGTH_OF_CUTTING)
            ways = [(share * p, _steps(part, at, pieces)) for p, pieces in cuts if pieces[1:]]
            uncut = sum(p for p, pieces in cuts if not pieces[1:])
            ways = _likeliest([*ways, (1 - share + share * uncut, whole)])
        usual = self.conventions.chance_of_dropping(len(name.parts), at) * (part.kind is Kind.WORD)
        chance = (dropped + _STRENGTH_OF_KEEPING * usual) / (seen + dropped + _STRENGTH_OF_KEEPING)
        if not is_inside or chance < _UNLIKELY:
            return ways
        kept = ((p * (1 - chance), steps) for p, steps in ways)
        return _likeliest([(chance, (Step(part, at, at + 1, is_dropped=True),)), *kept])

    def _times_seen(self, key: str, dot: str) -> tuple[float, float]:
        """How often it was spelt inside a name, and how often dropped."""
        counts = self.memory.counts.get(key + dot) or self.memory.counts.get(key)
        if not counts:
            return 0, 0
        dropped = sum(counts.get(DROPPED, {}).values())
        return sum(sum(places.values()) for places in counts.values()) - dropped, dropped


def _steps(part: Part, at: int, pieces: Pieces) -> tuple[Step, ...]:
    dots = [""] * (len(pieces) - 1) + [part.dot]
    return tuple(
        Step(Part(Kind.WORD, piece, piece, dot), at, at + 1)
        for piece, dot in zip(pieces, dots, strict=True)
    )


def _likeliest(ways: Ways) -> Ways:
    ways.sort(key=lambda way: -way[0])
    return [way for way in ways[:_KEPT] if way[0] >= _UNLIKELY * ways[0][0]]


def _product(stretches: Iterable[Ways]) -> Ways:
    ways: Ways = [(1.0, ())]
    for some in stretches:
        ways = [(p * q, before + after) for p, before in ways for q, after in some]
        ways = _likeliest(ways) if ways[1:] else ways
    return ways


def _plan(name: Name, probability: float, steps: tuple[Step, ...]) -> Plan:
    cut = Name(tuple(step.part for step in steps), (*_separators(name, steps), name.separators[-1]))
    kept = [at for at, step in enumerate(steps) if not step.is_dropped]
    return Plan(probability, cut.only(kept), [steps[at] for at in kept])


def _separators(name: Name, steps: Sequence[Step]) -> Iterator[str]:
    previous = -1
    for step in steps:
        yield INSIDE if step.start == previous else name.separators[step.start]
        previous = step.start
