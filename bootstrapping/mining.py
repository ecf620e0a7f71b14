"""Put the vocabulary to each lineage's model, and keep the guesses that meet the constraints.

Each lineage leaves one part of the vocabulary unmined, and in the end proposes the spellings for
that part. So no word's confidence comes from a model that has trained on the word.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bootstrapping.decoder import Decoder, Guess
from bootstrapping.discovery import (
    Confident,
    Constraint,
    InDictionary,
    LongEnough,
    Proposal,
    UsualLengthRatio,
    allowed,
)
from bootstrapping.lineages import Generation, Lineages, WeightedPair, shuffled
from bootstrapping.model import Knowledge, Model
from bootstrapping.parallel import batched, in_parallel
from bootstrapping.presets import Preset
from bootstrapping.progress import Progress
from bootstrapping.spellings import MAX_UNITS
from bootstrapping.text.words import word_pairs

# More than this teach little more, so the rounds keep to a sample of a large vocabulary.
_WORDS_FOR_TRAINING = 12_000
_BATCH = 500
_SHOWN = 5

# Gives `model.guess(batch)` for each batch, in order, and calls the last argument while it waits.
Guesser = Callable[[Model, Sequence[list[str]], Callable[[], None]], Iterable[list[list[Guess]]]]


def guess_here(
    model: Model, batches: Sequence[list[str]], while_waiting: Callable[[], None]
) -> Iterable[list[list[Guess]]]:
    return in_parallel(model.guess, batches, while_waiting)


@dataclass
class Miner:
    vocabulary: Mapping[str, str]  # by key, as given
    knowledge: Knowledge
    lineages: Lineages
    preset: Preset
    seed: int
    progress: Progress

    def __post_init__(self) -> None:
        self._keys = shuffled(self.vocabulary, self.seed)
        self._listed_share = self.lineages.listed_share
        self._seed_words = {word for key in self.knowledge.given for word in key.split()}

    @property
    def steps_of_a_round(self) -> int:
        return sum(-(-len(self._sample(n)) // _BATCH) for n in range(len(self.lineages)))

    @property
    def steps_of_proposing(self) -> int:
        return len(self._keys) // _BATCH + len(self.lineages)

    def mine(self, generation: Generation, round_number: int) -> list[list[WeightedPair]]:
        """A new mined set for each lineage."""
        return [
            [
                pair
                for _, pairs in self._run(decoder, self._sample(n), round_number, guess_here)
                for pair in pairs
            ]
            for n, decoder in enumerate(generation.decoders)
        ]

    def propose(
        self, generation: Generation, round_number: int, guesser: Guesser
    ) -> tuple[list[Proposal], list[WeightedPair]]:
        """A proposal for every word, in the vocabulary's order, and pairs for the last model."""
        proposals: dict[str, Proposal] = {}
        mined: list[WeightedPair] = []
        for lineage, decoder in enumerate(generation.decoders):
            keys = self._keys[lineage :: len(self.lineages)]
            for proposal, pairs in self._run(decoder, keys, round_number, guesser):
                proposals[proposal.native] = proposal
                mined += pairs if len(mined) < _WORDS_FOR_TRAINING else []
        return [proposals[native] for native in self.vocabulary.values()], mined

    def _sample(self, lineage: int) -> list[str]:
        count, keys = len(self.lineages), self._keys[:_WORDS_FOR_TRAINING]
        return [key for row, key in enumerate(keys) if count == 1 or row % count != lineage]

    def _run(
        self, decoder: Decoder, keys: Sequence[str], round_number: int, guesser: Guesser
    ) -> Iterator[tuple[Proposal, list[WeightedPair]]]:
        model, constraints = Model(decoder, self.knowledge), self._constraints(round_number)
        batches = list(batched(keys, _BATCH))
        for batch, found in zip(batches, guesser(model, batches, self.progress.pulse), strict=True):
            self.progress.advance()
            lengths = self.lineages.encoding.encode(batch).lengths.tolist()
            for key, units, guesses in zip(batch, lengths, found, strict=True):
                pairs = [
                    WeightedPair(word, spelling, self._weight(guess[1]))
                    for guess in guesses[: self.preset.mined_per_word]
                    if units < MAX_UNITS and allowed(constraints, units, guess)
                    for word, spelling in word_pairs(key, guess[0])
                    if model.alphabet.spell(spelling) and word not in self._seed_words
                ]
                yield Proposal(self.vocabulary[key], units, guesses[:_SHOWN], constraints), pairs

    def _constraints(self, round_number: int) -> list[Constraint]:
        limits = self.preset.constraints
        return [
            InDictionary(),
            Confident(limits.confidence, calibrated=self.preset.recipe.learns_to_rank),
            UsualLengthRatio(self.lineages.length_ratio, limits.length_ratio),
            LongEnough(limits.min_length_in(round_number)),
        ]

    def _weight(self, confidence: float) -> float:
        """Mined pairs are all in the dictionary. Where few real answers are, they are a biased
        sample, and count for little."""
        return 0.7 * confidence * self._listed_share if self.preset.discounts_mined else 1.0
