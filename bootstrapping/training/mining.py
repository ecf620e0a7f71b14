"""Put the vocabulary to each fold's model, and keep the guesses that meet the constraints.

Each fold's model leaves one part of the vocabulary unmined, and in the end proposes the spellings
for that part. So no word's confidence comes from a model that has trained on the word.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from bootstrapping.model import Model
from bootstrapping.presets import Preset
from bootstrapping.runtime.parallel import batched, in_parallel
from bootstrapping.runtime.progress import ProgressReporter
from bootstrapping.symbols.batches import MAX_UNITS
from bootstrapping.training.constraints import (
    Confident,
    Constraint,
    InDictionary,
    LongEnough,
    Proposal,
    UsualLengthRatio,
    allowed,
)
from bootstrapping.training.cross_validation import (
    CrossValidation,
    FoldModels,
    shuffled,
)
from bootstrapping.training.held_out_names import calibrated
from bootstrapping.whole_names.seeds import WeightedPair
from bootstrapping.whole_names.speller import NameHypothesis, Speller

# More than this teach little more, so the rounds keep to a sample of a large vocabulary.
_WORDS_FOR_TRAINING = 12_000
_BATCH = 500
_SHOWN = 5

# Gives `model.hypotheses(batch)` for each batch in order. It calls the last argument as it waits.
Guesser = Callable[
    [Model, Sequence[list[str]], Callable[[], None]], Iterable[list[list[NameHypothesis]]]
]


def guess_here(
    model: Model, batches: Sequence[list[str]], while_waiting: Callable[[], None]
) -> Iterable[list[list[NameHypothesis]]]:
    return in_parallel(model.hypotheses, batches, while_waiting)


@dataclass
class Miner:
    vocabulary: Mapping[str, str]  # by key, as given
    seed_words: Set[str]
    speller: Speller
    folds: CrossValidation
    preset: Preset
    seed: int
    progress: ProgressReporter

    def __post_init__(self) -> None:
        self._keys = shuffled(self.vocabulary, self.seed)
        self._listed_share = self.folds.listed_share

    @property
    def steps_of_a_round(self) -> int:
        return sum(-(-len(self._sample(n)) // _BATCH) for n in range(len(self.folds)))

    @property
    def steps_of_proposing(self) -> int:
        return len(self._keys) // _BATCH + len(self.folds)

    def mine(self, fold_models: FoldModels, round_number: int) -> list[list[WeightedPair]]:
        """A new mined set for each fold."""
        return [
            [
                pair
                for _, pairs in self._run(model, self._sample(n), round_number, guess_here)
                for pair in pairs
            ]
            for n, model in enumerate(self._models(fold_models))
        ]

    def propose(
        self, fold_models: FoldModels, round_number: int, guesser: Guesser
    ) -> tuple[list[Proposal], list[WeightedPair]]:
        """A proposal for every word, in the vocabulary's order, and pairs for the last model."""
        proposals: dict[str, Proposal] = {}
        mined: list[WeightedPair] = []
        for fold_number, model in enumerate(self._models(fold_models)):
            keys = self._keys[fold_number :: len(self.folds)]
            for proposal, pairs in self._run(model, keys, round_number, guesser):
                proposals[proposal.native] = proposal
                mined += pairs if len(mined) < _WORDS_FOR_TRAINING else []
        return [proposals[native] for native in self.vocabulary.values()], mined

    def _sample(self, fold_number: int) -> list[str]:
        count, keys = len(self.folds), self._keys[:_WORDS_FOR_TRAINING]
        return [key for row, key in enumerate(keys) if count == 1 or row % count != fold_number]

    def _models(self, fold_models: FoldModels) -> list[Model]:
        speller = calibrated(self.speller, fold_models.own.names)
        return [Model(decoder, speller) for decoder in fold_models.decoders]

    def _run(
        self, model: Model, keys: Sequence[str], round_number: int, guesser: Guesser
    ) -> Iterator[tuple[Proposal, list[WeightedPair]]]:
        constraints = self._constraints(round_number)
        batches = [[self.vocabulary[key] for key in batch] for batch in batched(keys, _BATCH)]
        found = guesser(model, batches, self.progress.check_cancelled)
        for batch, answers in zip(batched(keys, _BATCH), found, strict=True):
            self.progress.advance()
            lengths = self.folds.encoding.encode(batch).lengths.tolist()
            for key, units, some in zip(batch, lengths, answers, strict=True):
                pairs = [
                    WeightedPair(word, guess.spelling, self._weight(hypothesis.confidence))
                    for hypothesis in some[: self.preset.mined_per_word]
                    if units < MAX_UNITS and allowed(constraints, units, hypothesis)
                    for word, guess in hypothesis.words
                    if model.alphabet.spell(guess.spelling) and word not in self.seed_words
                ]
                yield Proposal(self.vocabulary[key], units, some[:_SHOWN], constraints), pairs

    def _constraints(self, round_number: int) -> list[Constraint]:
        limits = self.preset.constraints
        return [
            InDictionary(),
            Confident(limits.confidence, calibrated=self.preset.config.learns_to_rank),
            UsualLengthRatio(self.folds.length_ratio, limits.length_ratio),
            LongEnough(limits.min_length_in(round_number)),
        ]

    def _weight(self, confidence: float) -> float:
        """Mined pairs are all in the dictionary. Where few real answers are, they are a biased
        sample, and count for little."""
        return 0.7 * confidence * self._listed_share if self.preset.discounts_mined else 1.0
