"""The three ways to train. Each has one set of values for all languages."""

from dataclasses import dataclass
from typing import NamedTuple

from bootstrapping.errors import InputError
from bootstrapping.tuning import T


class Beam(NamedTuple):
    width: int  # paths kept along the way
    kept: int  # spellings kept at the end
    margin: float  # paths whose chunks score this far below the best chunks are dropped


class Effort(NamedTuple):
    listed: Beam  # keeps to the dictionary
    free: Beam


@dataclass(frozen=True)
class Stage:
    """These generators score the candidates, and the ranker keeps the best."""

    generators: tuple[str, ...]
    kept: int


@dataclass(frozen=True)
class Recipe:
    proposer: str
    effort: Effort
    stages: tuple[Stage, ...]
    # Otherwise the paper's rule holds: the first answer that is in the dictionary.
    learns_to_rank: bool = True

    @property
    def generators(self) -> list[str]:
        return [self.proposer, *(name for stage in self.stages for name in stage.generators)]


@dataclass(frozen=True)
class Constraints:
    """What a pair must meet to be mined, besides being in the dictionary."""

    confidence: float
    length_ratio: float  # how far letters per unit may lie from the seeds' mean
    min_length: int  # of the English side in the first round; it falls by one each round
    rounds: int


@dataclass(frozen=True)
class Preset:
    recipe: Recipe
    mining_recipe: Recipe  # a cheaper one for the rounds
    constraints: Constraints
    folds: int  # the pairs are split into this many parts,
    judged_folds: int  # and this many are each held out in turn
    patience: int  # rounds without a gain before mining stops
    mined_per_word: int
    mined_weight: float


_FAST = Recipe("context", Effort(Beam(*T.get("fl", [32, 8, 9.0])), Beam(*T.get("ff", [10, 10, 7.5]))), (Stage(("joint",), 10),))
_MINING = Recipe("context", Effort(Beam(60, 20, 13.0), Beam(8, 6, 9.0)), (Stage(("joint",), 10), Stage(("spelling", "channel"), 10)))
_BEST = Recipe(
    "context",
    Effort(Beam(*T.get("bl", [150, 50, 15.0])), Beam(24, 20, 12.0)),
    (Stage(("joint",), 25), Stage(("spelling", "channel"), 10), Stage(tuple(T.get("net", ["network"])), 10)),
)
_PAPER = Recipe("paper network", Effort(Beam(0, 0, 0.0), Beam(10, 10, 0.0)), (Stage((), 10),), learns_to_rank=False)
_CONSTRAINTS = Constraints(confidence=T.get("conf", 0.35), length_ratio=T.get("lr", 0.7), min_length=5, rounds=T.get("rounds", 3))

PRESETS = {
    "fast": Preset(_FAST, _FAST, _CONSTRAINTS, 4, 4, 1, 1, T.get("mw", 0.5)),
    "best": Preset(_BEST, _MINING, _CONSTRAINTS, 4, 4, T.get("pat", 1), 1, T.get("mw", 0.5)),
    "paper": Preset(_PAPER, _PAPER, Constraints(0.1, 0.5, 10, 7), 5, 1, 3, 10, 1.0),
}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"There is no preset “{name}”. Choose one of: {', '.join(PRESETS)}.")
    return PRESETS[name]
