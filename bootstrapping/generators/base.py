"""What every model of spellings offers."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, ClassVar, Protocol, Self, runtime_checkable

from bootstrapping.dictionary.lexicon import Tables
from bootstrapping.presets import BeamConfig
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import Examples, Spellings, Words
from bootstrapping.symbols.unit_ids import Encoding

# Long training calls this now and then. It raises when the job is cancelled.
CancelCheck = Callable[[], None]

_GENERATORS = {
    "context": "context.ContextGenerator",
    "joint": "joint.JointGenerator",
    "spelling": "joint.SpellingGenerator",
    "channel": "channel.ChannelGenerator",
    "syllables": "segment.SyllableGenerator",
    "characters": "segment.CharacterGenerator",
    "sound-and-tone": "segment.SoundAndToneGenerator",
    "network": "network.NetworkGenerator",
    "paper network": "network.PaperNetworkGenerator",
}


class Generator(Protocol):
    feature: ClassVar[str]  # what the ranker and explanations call its score

    @classmethod
    def fit(
        cls, encoding: Encoding, examples: Examples, seed: int, check_cancelled: CancelCheck
    ) -> Self: ...

    def score(self, words: Words, spellings: Spellings) -> Array:
        """The log probability of each aligned spelling, whoever proposed it."""

    def arrays(self) -> dict[str, Array]: ...

    @classmethod
    def from_arrays(cls, encoding: Encoding, arrays: Mapping[str, Array]) -> Self: ...


@runtime_checkable
class Proposer(Generator, Protocol):
    """A generator that can also search for spellings."""

    def propose(self, words: Words, tables: Tables, beams: BeamConfig) -> tuple[Spellings, Array]:
        """Distinct spellings for each word, and their scores."""


def generator_class(name: str) -> type[Generator]:
    """Imported on demand, so that only models with a network pay for importing torch."""
    module, class_name = _GENERATORS[name].split(".")
    found: type[Generator] = getattr(import_module(f"{__package__}.{module}"), class_name)
    return found


def prefixed(prefix: str, arrays: Mapping[str, Any]) -> dict[str, Array]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def within(prefix: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    start = f"{prefix}."
    return {name.removeprefix(start): a for name, a in arrays.items() if name.startswith(start)}
