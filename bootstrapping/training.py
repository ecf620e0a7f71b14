"""Train on people's pairs, and bootstrap on a vocabulary.

There is no development set, so the pairs are split into folds. Each fold has a lineage of models
that trains and mines without ever seeing it. Its pairs judge that lineage, tune the ranker and
calibrate the confidence. Each lineage also leaves a part of the vocabulary unmined, and at the end
proposes spellings for that part, so that no word is scored by a model that has learnt it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from bootstrapping.alignment import align
from bootstrapping.compiled import Array
from bootstrapping.decoder import Decoder, Ensemble, Guess, HeldOut, tune
from bootstrapping.dictionary.built_in import built_in_lists
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.word_list import WordList
from bootstrapping.discovery import (
    Confident,
    Constraint,
    InDictionary,
    LongEnough,
    Proposal,
    UsualLengthRatio,
    allowed,
    min_length,
)
from bootstrapping.encoding import Encoding
from bootstrapping.errors import InputError
from bootstrapping.generators.inventory import correspondences
from bootstrapping.model import Knowledge, Model
from bootstrapping.parallel import batched, in_parallel
from bootstrapping.presets import Constraints, Preset, Recipe, preset_named
from bootstrapping.progress import Listener, Progress
from bootstrapping.seeds import Seeds
from bootstrapping.spellings import MAX_UNITS, Examples
from bootstrapping.text.english import as_name
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.words import word_pairs
from bootstrapping.tuning import T

# More mined pairs than this teach little more, so the rounds keep to a sample of a large list.
_MINED_FOR_TRAINING = 12_000
_JUDGED_IN_A_FOLD = 750
_BATCH = 500
_IMPLAUSIBLE = T.get("pl", 0.0)  # log odds
_MOST_IMPLAUSIBLE = 0.3  # past this share it is the aligner that is at a loss, not the pairs


class Round(NamedTuple):
    number: int  # 0 is the seeds alone
    mined: int
    accuracy: float
    min_length: int


class Suspect(NamedTuple):
    native: str
    english: str
    expected: str


@dataclass(frozen=True)
class Training:
    model: Model
    proposals: list[Proposal]
    rounds: list[Round]
    best_round: int
    accuracy: float  # cross-validated
    held_out: int
    suspects: list[Suspect]

    @property
    def mined(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.mined]


def train(
    pairs: Iterable[tuple[str, str]],
    *,
    vocabulary: Iterable[str] = (),
    dictionary: Iterable[WordList] = (),
    preset: str = "best",
    orthography: Orthography | None = None,
    rejected: Iterable[tuple[str, str]] = (),
    constraints: Constraints | None = None,
    seed: int = 0,
    progress: Listener | None = None,
) -> Training:
    """Train on (native, English) pairs; with a vocabulary of native words, also mine it.

    `progress` is told the stage and the fraction done, and can raise to stop the training.
    """
    settings = preset_named(preset)
    settings = replace(settings, constraints=constraints or settings.constraints)
    seeds = Seeds.of(pairs, rejected, orthography)
    reporter = Progress(progress)
    reporter.begin("Reading the word lists", 0.0, 0.05, 1)
    words = _new_words(vocabulary, seeds)
    lexicon = Lexicon([*built_in_lists(), *(word_list.packed for word_list in dictionary)])
    return _Bootstrap(settings, seeds, words, lexicon, abs(seed), reporter).run()


def _new_words(vocabulary: Iterable[str], seeds: Seeds) -> dict[str, str]:
    """The words that nobody has answered, each as first given, by key."""
    words: dict[str, str] = {}
    for word in vocabulary:
        if (key := seeds.orthography.key(word)) and key not in seeds.given:
            words.setdefault(key, word)
    return words


class _Mined(NamedTuple):
    key: str
    spelling: str
    weight: float


@dataclass(frozen=True)
class _Generation:
    """Every lineage's model after one round."""

    mined: Sequence[Sequence[_Mined]]
    decoders: Sequence[Decoder]
    expected: dict[str, str]  # each held-out word's first answer
    accuracy: float
    merit: float


class _Bootstrap:
    def __init__(
        self,
        preset: Preset,
        seeds: Seeds,
        vocabulary: dict[str, str],
        lexicon: Lexicon,
        seed: int,
        progress: Progress,
    ) -> None:
        self.preset, self.seeds, self.vocabulary = preset, seeds, vocabulary
        self.lexicon, self.seed, self.progress = lexicon, seed, progress
        self.encoding = Encoding.covering(chain(seeds.words, vocabulary))
        random = np.random.default_rng(seed)
        # Sorted first, so that the order of a file's rows changes nothing.
        shuffled = sorted(seeds.words)
        random.shuffle(shuffled)
        self.folds = [shuffled[fold :: preset.folds] for fold in range(preset.judged_folds)]
        self.unknown = sorted(vocabulary)
        random.shuffle(self.unknown)

        pairs = [(word, spelling) for word in shuffled for spelling in sorted(seeds.words[word])]
        weights = np.array([len(seeds.words[word]) ** -0.5 for word, _ in pairs])
        self.examples, plausibility = self._align(pairs, weights)
        cut = min(_IMPLAUSIBLE, np.quantile(plausibility, _MOST_IMPLAUSIBLE, method="lower"))
        usable = np.isfinite(plausibility) & (plausibility >= cut)
        if usable.sum() < preset.folds:
            raise InputError("The pairs cannot be aligned: are the English sides spellings of names?")
        self.implausible = [pairs[row] for row in np.argsort(plausibility) if not usable[row]]
        self.examples = self.examples.take(np.flatnonzero(usable))
        self.pairs = [pair for pair, kept in zip(pairs, usable, strict=True) if kept]
        units = self.examples.words.lengths[self.examples.spellings.word]
        self.length_ratio = float(np.mean(self.examples.spellings.lengths() / units))
        from bootstrapping.dictionary.search import look_up
        self.coverage = float(np.mean(look_up(lexicon.tables, self.examples.spellings.text)[0] >= 0))
        self.knowledge = Knowledge(
            seeds.orthography,
            seeds.script,
            seeds.given,
            seeds.rejected,
            correspondences(self.encoding, self.examples),
        )

    def run(self) -> Training:
        preset = self.preset
        mining = bool(self.vocabulary)
        self.progress.begin("Training on the pairs", 0.05, 0.1 if mining else 0.8, len(self.folds))
        first_recipe = preset.mining_recipe if mining else preset.recipe
        best = latest = self._generation(first_recipe, [[] for _ in self.folds])
        rounds = [Round(0, 0, best.accuracy, preset.constraints.min_length)]
        best_round = 0
        for number in range(1, preset.constraints.rounds + 1 if mining else 0):
            latest = self._next_round(latest, number)
            mined = round(np.mean([len(some) for some in latest.mined]))
            rounds.append(Round(number, mined, latest.accuracy, min_length(preset.constraints, number)))
            if T.get("v"): print(rounds[-1], round(best.merit, 4), round(latest.merit, 4))
            if latest.merit > best.merit or T.get("force"):
                best, best_round = latest, number
            elif number - best_round >= preset.patience:
                break

        if first_recipe != preset.recipe:
            self.progress.begin("Training the full model", 0.55, 0.75, len(self.folds))
            best = self._generation(preset.recipe, best.mined)
        proposals, mined_for_last = self._propose(best, best_round + 1)
        self.progress.begin("Training on everything", 0.9 if mining else 0.8, 1.0, 1)
        ensemble = self._fit(preset.recipe, [], mined_for_last if best_round else [])
        model = Model(replace(best.decoders[0], ensemble=ensemble), self.knowledge)
        suspects = [
            Suspect(*self.seeds.words[word][spelling], as_name(best.expected.get(word, "")))
            for word, spelling in self.implausible
            if best.expected.get(word) != spelling
        ]
        return Training(
            model, proposals, rounds, best_round, best.accuracy, len(best.expected), suspects
        )

    def _next_round(self, last: _Generation, number: int) -> _Generation:
        sample, lineages = self.unknown[:_MINED_FOR_TRAINING], len(self.folds)
        share = 0.45 / self.preset.constraints.rounds
        steps = lineages + len(sample) * max(lineages - 1, 1) // _BATCH
        self.progress.begin(f"Mining, round {number}", 0.1 + share * (number - 1), 0.1 + share * number, steps)
        constraints = self._constraints(number)
        mined = []
        for lineage, decoder in enumerate(last.decoders):
            keys = [key for i, key in enumerate(sample) if lineages == 1 or i % lineages != lineage]
            mined.append(self._mine(self._guess(decoder, keys), constraints))
        return self._generation(self.preset.mining_recipe, mined)

    def _propose(self, generation: _Generation, number: int) -> tuple[list[Proposal], list[_Mined]]:
        if not self.vocabulary:
            return [], []
        self.progress.begin("Proposing spellings", 0.75, 0.9, len(self.unknown) // _BATCH)
        constraints = self._constraints(number)
        proposals: dict[str, Proposal] = {}
        mined: list[_Mined] = []
        for lineage, decoder in enumerate(generation.decoders):
            keys = self.unknown[lineage :: len(self.folds)]
            for guessed in batched(self._guess(decoder, keys), _BATCH):
                mined += self._mine(guessed, constraints)
                for key, units, guesses in guessed:
                    proposals[key] = Proposal.of(self.vocabulary[key], units, guesses, constraints)
        return [proposals[key] for key in self.vocabulary], mined[:_MINED_FOR_TRAINING]

    def _guess(self, decoder: Decoder, keys: Sequence[str]) -> Iterable[tuple[str, int, list[Guess]]]:
        model = Model(decoder, self.knowledge)

        def guess(batch: list[str]) -> Iterable[tuple[str, int, list[Guess]]]:
            units = np.maximum(self.encoding.encode(batch).lengths, 1).tolist()
            return zip(batch, units, model.guess(batch), strict=True)

        for guessed in in_parallel(guess, batched(keys, _BATCH)):
            self.progress.advance()
            yield from guessed

    def _constraints(self, number: int) -> list[Constraint]:
        limits = self.preset.constraints
        return [
            InDictionary(),
            Confident(limits.confidence, calibrated=self.preset.recipe.learns_to_rank),
            UsualLengthRatio(self.length_ratio, limits.length_ratio),
            LongEnough(min_length(limits, number)),
        ]

    def _mine(
        self, guessed: Iterable[tuple[str, int, list[Guess]]], constraints: Sequence[Constraint]
    ) -> list[_Mined]:
        return [
            _Mined(word, spelling, self.preset.mined_weight * self.coverage ** T.get("cov", 0) * (guess[1] if T.get("cw") else 1))
            for key, units, guesses in guessed
            for guess in guesses[: T.get("mpw", self.preset.mined_per_word)]
            if allowed(constraints, units, guess)
            for word, spelling in word_pairs(key, guess[0])
            if word not in self.seeds.words and spelling.isalpha() and units < MAX_UNITS
        ]

    def _generation(self, recipe: Recipe, mined: Sequence[Sequence[_Mined]]) -> _Generation:
        def fit(lineage: int) -> HeldOut:
            ensemble = self._fit(recipe, self.folds[lineage], mined[lineage])
            judged = self.folds[lineage][:_JUDGED_IN_A_FOLD]
            answers = [list(self.seeds.words[word]) for word in judged]
            return HeldOut(ensemble, self.encoding.encode(judged), answers)

        held_out = list(in_parallel(fit, range(len(self.folds)), self.progress.pulse))
        tuning, ranked = tune(recipe, held_out)
        expected: dict[str, str] = {}
        merit = 0.0
        from bootstrapping.learners.choice import softmax, weigh
        for fold, judged, candidates in zip(self.folds, held_out, ranked, strict=True):
            expected |= dict.fromkeys(fold[:_JUDGED_IN_A_FOLD], "")
            firsts = candidates.best(tuning.rankers[-1], 1).spellings
            expected |= zip([fold[word] for word in firsts.word], firsts.strings(), strict=True)
            merit += softmax(weigh(candidates.features, tuning.rankers[-1]), candidates.starts)[candidates.matching(judged.answers)].sum()
        right = sum(first in self.seeds.words[word] for word, first in expected.items())
        decoders = [Decoder(recipe, fold.ensemble, tuning) for fold in held_out]
        return _Generation(mined, decoders, expected, right / len(expected), merit / len(expected))

    def _fit(self, recipe: Recipe, held_out: Sequence[str], mined: Sequence[_Mined]) -> Ensemble:
        hidden = set(held_out)
        rows = [row for row, (word, _) in enumerate(self.pairs) if word not in hidden]
        examples = self.examples.take(np.array(rows))
        if mined:
            pairs = [self.pairs[row] for row in rows] + [(m.key, m.spelling) for m in mined]
            weights = np.concatenate([examples.weights, [m.weight for m in mined]])
            examples, plausibility = self._align(pairs, weights)
            examples = examples.take(np.flatnonzero(np.isfinite(plausibility)))
        pulse = self.progress.pulse
        ensemble = Ensemble.fit(self.encoding, self.lexicon, recipe, examples, self.seed, pulse)
        self.progress.advance()
        return ensemble

    def _align(self, pairs: Sequence[tuple[str, str]], weights: Array) -> tuple[Examples, Array]:
        words = self.encoding.encode([word for word, _ in pairs])
        aligned = align(self.encoding, words, [spelling for _, spelling in pairs], weights)
        return Examples(words, aligned.spellings, weights), aligned.plausibility
