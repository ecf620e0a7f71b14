"""Put the vocabulary to each lineage's model, and keep the guesses that meet the constraints.

Each lineage leaves one part of the vocabulary unmined, and in the end proposes the spellings for
that part. So no word's confidence comes from a model that has trained on the word.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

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
from bootstrapping.model import Model
from bootstrapping.parallel import batched, in_parallel
from bootstrapping.presets import Preset
from bootstrapping.progress import Progress
from bootstrapping.spellings import MAX_UNITS
from bootstrapping.whole_names.speller import Hypothesis, Speller
from bootstrapping.whole_names.validation import calibrated

# More than this teach little more, so the rounds keep to a sample of a large vocabulary.
_WORDS_FOR_TRAINING = 12_000
_BATCH = 500
_SHOWN = 5

# Gives `model.hypotheses(batch)` for each batch in order. It calls the last argument as it waits.
Guesser = Callable[
    [Model, Sequence[list[str]], Callable[[], None]], Iterable[list[list[Hypothesis]]]
]


def guess_here(
    model: Model, batches: Sequence[list[str]], while_waiting: Callable[[], None]
) -> Iterable[list[list[Hypothesis]]]:
    return in_parallel(model.hypotheses, batches, while_waiting)


@dataclass
class Miner:
    vocabulary: Mapping[str, str]  # by key, as given
    seed_words: Set[str]
    speller: Speller
    lineages: Lineages
    preset: Preset
    seed: int
    progress: Progress

    def __post_init__(self) -> None:
        self._keys = shuffled(self.vocabulary, self.seed)
        self._listed_share = self.lineages.listed_share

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
                for _, pairs in self._run(model, self._sample(n), round_number, guess_here)
                for pair in pairs
            ]
            for n, model in enumerate(self._models(generation))
        ]

    def propose(
        self, generation: Generation, round_number: int, guesser: Guesser
    ) -> tuple[list[Proposal], list[WeightedPair]]:
        """A proposal for every word, in the vocabulary's order, and pairs for the last model."""
        proposals: dict[str, Proposal] = {}
        mined: list[WeightedPair] = []
        for lineage, model in enumerate(self._models(generation)):
            keys = self._keys[lineage :: len(self.lineages)]
            for proposal, pairs in self._run(model, keys, round_number, guesser):
                proposals[proposal.native] = proposal
                mined += pairs if len(mined) < _WORDS_FOR_TRAINING else []
        return [proposals[native] for native in self.vocabulary.values()], mined

    def _sample(self, lineage: int) -> list[str]:
        count, keys = len(self.lineages), self._keys[:_WORDS_FOR_TRAINING]
        return [key for row, key in enumerate(keys) if count == 1 or row % count != lineage]

    def _models(self, generation: Generation) -> list[Model]:
        speller = calibrated(self.speller, generation.names)
        return [Model(decoder, speller) for decoder in generation.decoders]

    def _run(
        self, model: Model, keys: Sequence[str], round_number: int, guesser: Guesser
    ) -> Iterator[tuple[Proposal, list[WeightedPair]]]:
        constraints = self._constraints(round_number)
        batches = [[self.vocabulary[key] for key in batch] for batch in batched(keys, _BATCH)]
        found = guesser(model, batches, self.progress.pulse)
        for batch, answers in zip(batched(keys, _BATCH), found, strict=True):
            self.progress.advance()
            lengths = self.lineages.encoding.encode(batch).lengths.tolist()
            for key, units, some in zip(batch, lengths, answers, strict=True):
                pairs = [
                    WeightedPair(word, guess[0], self._weight(hypothesis.confidence))
                    for hypothesis in some[: self.preset.mined_per_word]
                    if units < MAX_UNITS and allowed(constraints, units, hypothesis)
                    for word, guess in hypothesis.words
                    if model.alphabet.spell(guess[0]) and word not in self.seed_words
                ]
                yield Proposal(self.vocabulary[key], units, some[:_SHOWN], constraints), pairs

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
