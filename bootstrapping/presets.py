"""The three ways to train. Each has one set of values for all languages."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bootstrapping.errors import InputError


class Beam(NamedTuple):
    width: int  # paths kept along the way
    kept: int  # spellings kept at the end
    margin: float  # paths whose chunks score this far below the best chunks are dropped


class BeamConfig(NamedTuple):
    listed: Beam  # keeps to the dictionary
    free: Beam


@dataclass(frozen=True)
class Stage:
    """These generators score the candidates, and the ranker keeps the best."""

    generators: tuple[str, ...]
    kept: int


@dataclass(frozen=True)
class DecoderConfig:
    proposer: str
    beams: BeamConfig
    stages: tuple[Stage, ...]
    # Otherwise the paper's rule holds: the first answer that is in the dictionary.
    learns_to_rank: bool = True

    @property
    def generators(self) -> list[str]:
        return [self.proposer, *(name for stage in self.stages for name in stage.generators)]

    def offering(self, answers: int) -> "DecoderConfig":
        """The same, widened if it would give fewer answers than this."""
        listed, free = self.beams
        free = Beam(max(free.width, answers), max(free.kept, answers), free.margin)
        stages = tuple(replace(stage, kept=max(stage.kept, answers)) for stage in self.stages)
        return replace(self, beams=BeamConfig(listed, free), stages=stages)


@dataclass(frozen=True)
class Constraints:
    """What a pair must meet to be mined, besides being in the dictionary."""

    confidence: float
    length_ratio: float  # how far letters per unit may lie from the seeds' mean
    min_length: int  # of the English side in the first round; it falls by one each round
    rounds: int

    def min_length_in(self, round_number: int) -> int:
        return max(self.min_length - (round_number - 1), 1)


_USUAL = Constraints(confidence=0.35, length_ratio=0.7, min_length=5, rounds=3)


@dataclass(frozen=True)
class Preset:
    config: DecoderConfig
    mining_config: DecoderConfig  # a cheaper one for the rounds
    constraints: Constraints = _USUAL
    folds: int = 4  # the pairs are split into this many parts,
    judged_folds: int = 4  # and this many are each held out in turn
    patience: int = 1  # rounds without a gain before mining stops
    # Native dictionaries are thin, so more of the answers must come from the free beam.
    native_beam: Beam | None = None
    # Whether to work out the language from the pairs if it is not given, and so use its data.
    guesses_language: bool = False
    mined_per_word: int = 1
    discounts_mined: bool = True

    def writing_natively(self) -> "Preset":
        beams = BeamConfig(self.config.beams.listed, self.native_beam or self.config.beams.free)
        return replace(self, config=replace(self.config, beams=beams))


_NO_BEAM = Beam(1, 1, 0.0)  # for generators whose search does not use the dictionary
_FAST = DecoderConfig(
    "context", BeamConfig(Beam(32, 8, 9.0), Beam(10, 10, 7.5)), (Stage(("joint",), 10),)
)
_MINING = DecoderConfig(
    "context",
    BeamConfig(Beam(60, 20, 13.0), Beam(8, 6, 9.0)),
    (Stage(("joint",), 10), Stage(("spelling", "channel"), 10)),
)
_BEST = DecoderConfig(
    "context",
    BeamConfig(Beam(150, 50, 15.0), Beam(24, 20, 12.0)),
    (Stage(("joint",), 25), Stage(("spelling", "channel"), 10)),
)
_PAPER = DecoderConfig(
    "paper network",
    BeamConfig(_NO_BEAM, Beam(10, 10, 0.0)),
    (Stage((), 10),),
    learns_to_rank=False,
)

DEFAULT_PRESET = "best"
PRESETS = {
    "fast": Preset(_FAST, _FAST),
    "best": Preset(_BEST, _MINING, native_beam=Beam(60, 50, 15.0), guesses_language=True),
    "paper": Preset(
        _PAPER,
        _PAPER,
        Constraints(confidence=0.1, length_ratio=0.5, min_length=10, rounds=7),
        folds=5,
        judged_folds=1,
        patience=3,
        mined_per_word=10,
        discounts_mined=False,
    ),
}


# Generators that can search, each alone. The first answer in the dictionary wins, as in `paper`.
SINGLE_GENERATORS = {
    name: DecoderConfig(name, BeamConfig(_NO_BEAM, Beam(40, 40, 0.0)), (Stage((), 10),), False)
    for name in ("syllables", "characters", "sound-and-tone")
}


def preset_named(name: str, generator: str | None = None) -> Preset:
    if generator and generator not in SINGLE_GENERATORS:
        raise InputError(
            f"There is no generator “{generator}”. Choose one of: {', '.join(SINGLE_GENERATORS)}."
        )
    if name not in PRESETS:
        raise InputError(f"There is no preset “{name}”. Choose one of: {', '.join(PRESETS)}.")
    if generator:
        return Preset(SINGLE_GENERATORS[generator], SINGLE_GENERATORS[generator])
    return PRESETS[name]
