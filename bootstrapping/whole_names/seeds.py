"""The pairs that people gave or rejected, turned the model's way, as names and as words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bootstrapping.alignment.words import WordAlignment, align_words
from bootstrapping.errors import PairsError
from bootstrapping.symbols.batches import MAX_LETTERS
from bootstrapping.symbols.direction import Direction, Pairs
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.parts import Kind
from bootstrapping.text.scripts import in_script, main_script, script_name
from bootstrapping.whole_names.initials import is_initial
from bootstrapping.whole_names.memory import Memory, by_key

MIN_PAIRS = 10

Pair = tuple[str, str]


class WordPair(NamedTuple):
    word: str  # its match key
    spelling: str  # folded


class WeightedPair(NamedTuple):
    word: str
    spelling: str
    weight: float


@dataclass(frozen=True)
class Seeds:
    direction: Direction
    pairs: Mapping[str, Sequence[Pair]]  # by the name's key, borrowed ones included
    given: Mapping[str, Sequence[str]]
    rejected: Mapping[str, Sequence[str]]

    @classmethod
    def of(
        cls,
        pairs: Pairs,
        rejected: Pairs = (),
        orthography: Orthography | None = None,
        borrowed: Pairs = (),
        *,
        reverse: bool = False,
        dictionary: Iterable[str] = (),
        starter: Sequence[Pair] = (),
    ) -> "Seeds":
        """With starter pairs, no others are needed."""
        pairs, borrowed = list(pairs), list(borrowed)
        direction = Direction.of(pairs + borrowed, orthography, reverse, dictionary, starter)
        seeds = cls.from_turned(direction, *map(direction.turned, (pairs, rejected, borrowed)))
        if pairs and not seeds.given and not seeds.rejected:
            raise PairsError("No pair has a native name and an English spelling in Latin letters.")
        if not direction.script or len(seeds.pairs) + len(starter) < MIN_PAIRS:
            raise PairsError(
                f"Too few pairs: training needs {MIN_PAIRS} different names, "
                f"and has {len(seeds.pairs)}. If you name the language, it needs none."
            )
        script, lent = main_script(seeds.given), seeds.pairs.keys() - seeds.given.keys()
        if script and lent and not any(in_script(key, script) for key in lent):
            raise PairsError(f"The borrowed pairs are not in {script_name(script)} letters.")
        return seeds

    @classmethod
    def from_turned(
        cls, direction: Direction, pairs: Pairs, rejected: Pairs, borrowed: Pairs = ()
    ) -> "Seeds":
        own, given, refused = by_key(direction, pairs, rejected)
        others, _, _ = by_key(direction, borrowed, rejected)
        by_name: dict[str, list[Pair]] = {}
        # Sorted, so that the order of a file's rows changes nothing.
        for key, pair in sorted({*own, *(each for each in others if each[0] not in given)}):
            by_name.setdefault(key, []).append(pair)
        return cls(direction, by_name, given, refused)

    @cached_property
    def alignments(self) -> list[tuple[str, WordAlignment]]:
        """Of each pair, with its name's key."""
        keys = [key for key, some in self.pairs.items() for _ in some]
        pairs = [pair for some in self.pairs.values() for pair in some]
        return list(zip(keys, align_words(self.direction, pairs), strict=True))

    @cached_property
    def memory(self) -> Memory:
        own = (each for each in self.alignments if each[0] in self.given)
        return Memory.of(self.given, self.rejected, own)

    @cached_property
    def words(self) -> Mapping[str, Mapping[str, Pair]]:
        """By a word's key and then its folded spelling, the first pair that holds them, as given.

        An own spelling replaces a borrowed one.
        """
        pairs = self.direction.turned(pair for some in self.pairs.values() for pair in some)
        own: dict[str, dict[str, Pair]] = {}
        lent: dict[str, dict[str, Pair]] = {}
        for (key, _), pair, found in zip(self.alignments, pairs, self._word_pairs, strict=True):
            for word, spelling in found:
                (own if key in self.given else lent).setdefault(word, {}).setdefault(spelling, pair)
        return lent | own

    @cached_property
    def words_of_names(self) -> Mapping[str, list[str]]:
        words: dict[str, list[str]] = {key: [] for key in self.pairs}
        for (key, _), found in zip(self.alignments, self._word_pairs, strict=True):
            words[key] += [word for word, _ in found]
        return words

    @cached_property
    def borrowed(self) -> Set[str]:
        """The words that only a related language has."""
        return self.words.keys() - {word for key in self.given for word in self.words_of_names[key]}

    @cached_property
    def _word_pairs(self) -> list[list[WordPair]]:
        return [list(word_pairs(self.direction, alignment)) for _, alignment in self.alignments]


def word_pairs(direction: Direction, alignment: WordAlignment) -> Iterator[WordPair]:
    """The words that are spelt by their sounds, which are all that the decoder learns from.

    If none is, the whole pair counts as one word, so that training finds it wrong and says so.
    """
    source, target, links = alignment
    spelt = [(source.parts[a], target.parts[b]) for a, b, is_spelt in links if is_spelt]
    found = [
        (word.key, spelling.text)
        for word, spelling in spelt
        if word.kind is spelling.kind is Kind.WORD and not (word.dot and is_initial(word))
    ]
    if source.parts and not spelt:
        found = [(source.key(0, len(source.parts)), target.written())]
    for word, text in found:
        spelling = direction.alphabet.fold(text).replace(" ", "")
        if 0 < len(direction.alphabet.spell(spelling)) <= MAX_LETTERS:
            yield WordPair(word.replace(" ", ""), spelling)
