"""Constrained discovery: the tests that a guess must pass to be mined."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bootstrapping.model import Answer
from bootstrapping.whole_names.speller import NameHypothesis


class Check(NamedTuple):
    name: str
    passed: bool
    detail: str


class Constraint(Protocol):
    """`units` is the length of the native word."""

    @property
    def name(self) -> str: ...

    def allows(self, units: int, guess: NameHypothesis) -> bool: ...

    def describe(self, units: int, guess: NameHypothesis) -> str: ...


class InDictionary:
    name = "dictionary"

    def allows(self, units: int, guess: NameHypothesis) -> bool:
        return guess.is_listed

    def describe(self, units: int, guess: NameHypothesis) -> str:
        return (
            "a known English name or word"
            if guess.is_listed
            else "not in any list of English names"
        )


@dataclass(frozen=True)
class Confident:
    least: float
    calibrated: bool  # otherwise the proposer's own probability counts, as in the paper
    name = "confidence"

    def allows(self, units: int, guess: NameHypothesis) -> bool:
        return self._of(guess) > self.least

    def describe(self, units: int, guess: NameHypothesis) -> str:
        return f"{self._of(guess):.0%}; over {self.least:.0%} is needed"

    def _of(self, guess: NameHypothesis) -> float:
        return guess.confidence if self.calibrated else math.exp(guess.score)


@dataclass(frozen=True)
class UsualLengthRatio:
    usual: float
    tolerance: float
    name = "length ratio"

    def allows(self, units: int, guess: NameHypothesis) -> bool:
        return abs(guess.letters / units - self.usual) <= self.tolerance

    def describe(self, units: int, guess: NameHypothesis) -> str:
        allowed = f"{self.usual:.2f} ± {self.tolerance:.2f}"
        return f"{guess.letters / units:.2f} English letters to a native one; {allowed} is allowed"


@dataclass(frozen=True)
class LongEnough:
    letters: int
    name = "minimum length"

    def allows(self, units: int, guess: NameHypothesis) -> bool:
        return guess.letters >= self.letters

    def describe(self, units: int, guess: NameHypothesis) -> str:
        return f"{guess.letters} letters; at least {self.letters} are needed"


@dataclass(frozen=True, slots=True)
class Proposal:
    """A vocabulary word with its likeliest spellings."""

    native: str
    units: int
    guesses: Sequence[NameHypothesis]
    constraints: Sequence[Constraint]

    @property
    def answers(self) -> list[Answer]:
        return [Answer(guess.spelling, guess.confidence) for guess in self.guesses]

    @property
    def mined(self) -> bool:
        return bool(self.guesses) and allowed(self.constraints, self.units, self.guesses[0])

    @property
    def checks(self) -> list[Check]:
        """Why the first answer was mined, or was not."""
        return [
            Check(each.name, each.allows(self.units, guess), each.describe(self.units, guess))
            for guess in self.guesses[:1]
            for each in self.constraints
        ]


def allowed(constraints: Sequence[Constraint], units: int, guess: NameHypothesis) -> bool:
    return all(constraint.allows(units, guess) for constraint in constraints)
