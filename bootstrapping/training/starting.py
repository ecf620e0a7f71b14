"""What a training takes from the language's starter pairs, and how they fade as answers come."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from bootstrapping.alignment.words import WordAlignment
from bootstrapping.symbols.direction import Direction
from bootstrapping.training.foreign_names import ForeignNames
from bootstrapping.training.starter.pairs import AT_HOME, StarterPair
from bootstrapping.whole_names.seeds import Seeds, WeightedPair

# Together they weigh as much as this many of the own words, for cross-validation to choose from.
_TOTAL_WEIGHTS = (0.0, 30.0, 300.0)
_WITH_NO_NAMES, _WITH_FEW_NAMES = 1500.0, 100.0
_NAMES_TO_CHOOSE = 15
MOST_PAIRS = 3000  # with more pairs of its own, a model has no use for them


@dataclass(frozen=True)
class Starter:
    own: Seeds
    foreign: ForeignNames
    pairs: Sequence[StarterPair] = ()

    @property
    def total_weights(self) -> Sequence[float]:
        if not self.pairs:
            return (0.0,)
        if self._own_names < _NAMES_TO_CHOOSE:
            return (_WITH_FEW_NAMES if self._own_names else _WITH_NO_NAMES,)
        return _TOTAL_WEIGHTS

    def words(self, total: float) -> list[WeightedPair]:
        """Those that no person has spelt, with weights that add up to the total."""
        if not total:
            return []
        scale = total / sum(pair.weight for pair in self._words)
        return [pair._replace(weight=pair.weight * scale) for pair in self._words]

    @cached_property
    def local_names(self) -> list[WordAlignment]:
        """Places in the language's own countries, which show where English puts its spaces."""
        if self._own_names:
            return []
        local = {(pair.native, pair.english) for pair in self.pairs if pair.origin == AT_HOME}
        turned = set(self.own.direction.turned(local))
        pairs = (pair for some in self._seeds.pairs.values() for pair in some)
        aligned = zip(pairs, self._seeds.alignments, strict=True)
        return [each for pair, (_, each) in aligned if pair in turned and each.is_word_for_word]

    @property
    def _own_names(self) -> int:
        return len(self.own.pairs) - len(self.foreign.keys)

    @cached_property
    def _seeds(self) -> Seeds:
        direction = self.own.direction
        reading = direction.parsers, direction.alphabet.identity, repr(direction.pronunciation)
        pairs = tuple(direction.turned((pair.native, pair.english) for pair in self.pairs))
        return _aligned(_Start(pairs, reading, direction))

    @cached_property
    def _words(self) -> list[WeightedPair]:
        weights = {(pair.native, pair.english): pair.weight for pair in self.pairs}
        return [
            WeightedPair(word, spelling, weights[pair])
            for word, spellings in sorted(self._seeds.words.items())
            if word not in self.own.words
            for spelling, pair in sorted(spellings.items())
        ]


@dataclass(frozen=True)
class _Start:
    pairs: tuple[tuple[str, str], ...]
    reading: Hashable  # all of the direction that their alignment depends on
    direction: Direction = field(compare=False)


@lru_cache(maxsize=4)
def _aligned(start: _Start) -> Seeds:
    """Kept, since a project trains every few seconds and aligning these takes the longest."""
    return Seeds.from_turned(start.direction, start.pairs, ())
