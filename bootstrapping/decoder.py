"""From single words to ranked spellings: propose, then score and prune in stages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain, islice, pairwise

import numpy as np

from bootstrapping.compiled import Array
from bootstrapping.confidence import confidences, fit_confidence
from bootstrapping.dictionary.lexicon import Lexicon, Tables
from bootstrapping.encoding import Encoding
from bootstrapping.generators.base import Generator, Proposer, Pulse, generator_class
from bootstrapping.parallel import in_parallel
from bootstrapping.presets import Beam, Recipe
from bootstrapping.ranking import (
    LISTED,
    PROPOSERS_SCORE,
    Candidates,
    dictionary_rule,
    fit_ranker,
)
from bootstrapping.spellings import Examples, Words

# A folded spelling, its confidence, whether the dictionary has it, and the proposer's log
# probability. A plain tuple, since large batches make millions.
Guess = tuple[str, float, bool, float]

# Calibration says nothing about a letter that no example has.
_UNSEEN_LETTER_FACTOR = 0.4
_LAST_RESORT = Beam(200, 20, 40.0)


@dataclass(frozen=True)
class Ensemble:
    """The generators that one set of examples has trained."""

    encoding: Encoding
    lexicon: Lexicon
    generators: Mapping[str, Generator]
    seen: Array  # [unit]

    @classmethod
    def fit(
        cls,
        encoding: Encoding,
        lexicon: Lexicon,
        recipe: Recipe,
        examples: Examples,
        seed: int,
        pulse: Pulse,
    ) -> "Ensemble":
        generators = {
            name: generator_class(name).fit(encoding, examples, seed, pulse)
            for name in recipe.generators
        }
        seen = np.zeros(len(encoding), bool)
        seen[0] = seen[examples.words.units[examples.spellings.word]] = True
        return cls(encoding, lexicon.with_examples(examples.spellings.text), generators, seen)

    def propose(self, recipe: Recipe, words: Words, searched: Tables | None = None) -> Candidates:
        """The search keeps to the model's own dictionary, unless it is given another's tables."""
        proposer = self.generators[recipe.proposer]
        assert isinstance(proposer, Proposer)
        spellings, scores = proposer.propose(words, searched or self.lexicon.tables, recipe.effort)
        plainest = np.full(len(words.lengths), -np.inf)
        np.maximum.at(plainest, spellings.word, scores)
        proposed = Candidates(words, spellings, (proposer.feature,), scores[:, None])
        return proposed.described(self.lexicon, plainest)

    def score(self, names: Sequence[str], candidates: Candidates) -> Candidates:
        return candidates.scored([self.generators[name] for name in names])


@dataclass(frozen=True)
class Tuning:
    rankers: Sequence[Array]  # one for each stage
    confidence: Array


@dataclass(frozen=True)
class Decoder:
    recipe: Recipe
    ensemble: Ensemble
    tuning: Tuning

    def rank(self, words: Words) -> Candidates:
        candidates = self.ensemble.propose(self.recipe, words)
        for stage, weights in zip(self.recipe.stages, self.tuning.rankers, strict=True):
            candidates = self.ensemble.score(stage.generators, candidates).best(weights, stage.kept)
        return candidates

    def guess(self, words: Sequence[str]) -> dict[str, list[Guess]]:
        """For words as match keys. One with a letter that nothing can read gets no guess."""
        encoding = self.ensemble.encoding
        lost = encoding.unreadable(words)
        pieces = {word: encoding.pieces(word) for word in words if word not in lost}
        guesses = iter(self._guess_patiently(list(chain.from_iterable(pieces.values()))))
        return {word: reduce(_joined, islice(guesses, len(some))) for word, some in pieces.items()}

    def _guess_patiently(self, keys: Sequence[str]) -> list[list[Guess]]:
        guesses = self._guess(keys) if keys else []
        # Now and then every likely path is malformed, and only unlikely ones can end the word.
        if stuck := [row for row, some in enumerate(guesses) if not some]:
            effort = self.recipe.effort._replace(free=_LAST_RESORT)
            patient = replace(self, recipe=replace(self.recipe, effort=effort))
            for row, some in zip(stuck, patient._guess([keys[row] for row in stuck]), strict=True):
                guesses[row] = some
        return guesses

    def _guess(self, keys: Sequence[str]) -> list[list[Guess]]:
        return self.guesses_of(keys, self.rank(self.ensemble.encoding.encode(keys)))

    def guesses_of(self, keys: Sequence[str], ranked: Candidates) -> list[list[Guess]]:
        confidence = confidences(ranked, self.tuning.rankers[-1], self.tuning.confidence)
        with_unknown = self.ensemble.encoding.unknown(keys)
        is_known = np.array([key not in with_unknown for key in keys], bool)
        is_known &= self.ensemble.seen[ranked.words.units].all(axis=1)
        familiar = is_known[ranked.spellings.word]
        guesses = list(
            zip(
                self.ensemble.encoding.alphabet.read(ranked.spellings.text),
                np.where(familiar, confidence, _UNSEEN_LETTER_FACTOR * confidence).tolist(),
                (ranked.feature(LISTED) > 0).tolist(),
                ranked.features[:, PROPOSERS_SCORE].tolist(),
                strict=True,
            )
        )
        return [guesses[start:stop] for start, stop in pairwise(ranked.starts.tolist())]


def _joined(first: list[Guess], second: list[Guess]) -> list[Guess]:
    """The likeliest ways to put together guesses for the two halves of a long word."""
    joined = {
        a[0] + b[0]: (a[0] + b[0], a[1] * b[1], False, a[3] + b[3])
        for a in reversed(first)
        for b in reversed(second)
    }
    return sorted(joined.values(), key=lambda guess: -guess[1])[: max(len(first), len(second))]


@dataclass(frozen=True)
class HeldOut:
    """Words with their right spellings in signs, and an ensemble that never saw them."""

    ensemble: Ensemble
    words: Words
    answers: Sequence[Sequence[str]]


def tune(recipe: Recipe, folds: Sequence[HeldOut]) -> tuple[Tuning, list[Candidates]]:
    """Fit each stage's ranker and the confidence. Also gives each fold's ranked candidates."""
    candidates = list(in_parallel(lambda fold: fold.ensemble.propose(recipe, fold.words), folds))

    def right() -> list[Array]:
        return [some.matching(fold.answers) for some, fold in zip(candidates, folds, strict=True)]

    rankers = []
    for stage in recipe.stages:
        candidates = [
            fold.ensemble.score(stage.generators, some)
            for some, fold in zip(candidates, folds, strict=True)
        ]
        learns = recipe.learns_to_rank
        weights = (
            fit_ranker(candidates, right()) if learns else dictionary_rule(candidates[0].names)
        )
        candidates = [some.best(weights, stage.kept) for some in candidates]
        rankers.append(weights)
    return Tuning(rankers, fit_confidence(candidates, right(), rankers[-1])), candidates
