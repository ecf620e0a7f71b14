"""From single words to ranked spellings: propose, then score and prune in stages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from bootstrapping.decoding import priors
from bootstrapping.decoding.calibration import FEATURES, confidences, fit_confidence
from bootstrapping.decoding.reranker import (
    LISTED,
    PROPOSERS_SCORE,
    Candidates,
    dictionary_rule,
    fit_ranker,
)
from bootstrapping.dictionary.lexicon import Lexicon, Tables
from bootstrapping.generators.base import CancelCheck, Generator, Proposer, generator_class
from bootstrapping.learners.naive_bayes import WordClassifier
from bootstrapping.presets import Beam, DecoderConfig
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.parallel import in_parallel
from bootstrapping.symbols.batches import Examples, Words
from bootstrapping.symbols.unit_ids import Encoding


class Hypothesis(NamedTuple):
    """One way to spell a word."""

    spelling: str  # folded
    confidence: float
    is_listed: bool  # in the dictionary
    score: float  # the proposer's log probability


# Hypothesis(...) without its constructor, which is slow where a batch makes millions.
_hypothesis = partial(tuple.__new__, Hypothesis)

# Calibration says nothing about a letter that no example has.
_UNSEEN_LETTER_FACTOR = 0.4
_LOOKS_FOREIGN = 0.1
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
        config: DecoderConfig,
        examples: Examples,
        seed: int,
        check_cancelled: CancelCheck,
    ) -> "Ensemble":
        generators = {
            name: generator_class(name).fit(encoding, examples, seed, check_cancelled)
            for name in config.generators
        }
        seen = np.zeros(len(encoding), bool)
        seen[0] = seen[examples.words.units[examples.spellings.word]] = True
        return cls(encoding, lexicon.with_examples(examples.spellings.text), generators, seen)

    def propose(
        self, config: DecoderConfig, words: Words, searched: Tables | None = None
    ) -> Candidates:
        """The search keeps to the model's own dictionary, unless it is given another's tables."""
        proposer = self.generators[config.proposer]
        assert isinstance(proposer, Proposer)
        spellings, scores = proposer.propose(words, searched or self.lexicon.tables, config.beams)
        best_score = np.full(len(words.lengths), -np.inf)
        np.maximum.at(best_score, spellings.word, scores)
        proposed = Candidates(words, spellings, (proposer.feature,), scores[:, None])
        return proposed.described(self.lexicon, best_score)

    def score(self, names: Sequence[str], candidates: Candidates) -> Candidates:
        return candidates.scored([self.generators[name] for name in names])


@dataclass(frozen=True)
class Tuning:
    rankers: Sequence[Array]  # one for each stage
    confidence: Array


@dataclass(frozen=True)
class ForeignTuning:
    """For words that look foreign, which are far more often in the dictionary than local ones."""

    classifier: WordClassifier
    tuning: Tuning


@dataclass(frozen=True)
class Decoder:
    config: DecoderConfig
    ensemble: Ensemble
    tuning: Tuning
    foreign: ForeignTuning | None = None

    def rank(self, words: Words) -> Candidates:
        candidates = self.ensemble.propose(self.config, words)
        for stage, weights in zip(self.config.stages, self.tuning.rankers, strict=True):
            candidates = self.ensemble.score(stage.generators, candidates).best(weights, stage.kept)
        return candidates

    def tuned(self, tuning: Tuning) -> "Decoder":
        return Decoder(self.config, self.ensemble, tuning)

    def guess(self, words: Sequence[str]) -> dict[str, list[Hypothesis]]:
        """For words as match keys. One with a letter that nothing can read gets no guess."""
        if self.foreign:
            score = self.foreign.classifier.score
            foreign = {word: None for word in words if score(word) > _LOOKS_FOREIGN}
            local = [word for word in words if word not in foreign]
            return self.tuned(self.tuning).guess(local) | self.tuned(self.foreign.tuning).guess(
                [*foreign]
            )
        encoding = self.ensemble.encoding
        lost = encoding.unreadable(words)
        pieces = {word: encoding.pieces(word) for word in words if word not in lost}
        guesses = iter(self._guess_patiently(list(chain.from_iterable(pieces.values()))))
        return {word: reduce(_joined, islice(guesses, len(some))) for word, some in pieces.items()}

    def _guess_patiently(self, keys: Sequence[str]) -> list[list[Hypothesis]]:
        guesses = self._guess(keys) if keys else []
        # Now and then every likely path is malformed, and only unlikely ones can end the word.
        if stuck := [row for row, some in enumerate(guesses) if not some]:
            beams = self.config.beams._replace(free=_LAST_RESORT)
            patient = replace(self, config=replace(self.config, beams=beams))
            for row, some in zip(stuck, patient._guess([keys[row] for row in stuck]), strict=True):
                guesses[row] = some
        return guesses

    def _guess(self, keys: Sequence[str]) -> list[list[Hypothesis]]:
        return self.guesses_of(keys, self.rank(self.ensemble.encoding.encode(keys)))

    def guesses_of(self, keys: Sequence[str], ranked: Candidates) -> list[list[Hypothesis]]:
        confidence = confidences(ranked, self.tuning.rankers[-1], self.tuning.confidence)
        with_unknown = self.ensemble.encoding.unknown(keys)
        is_known = np.array([key not in with_unknown for key in keys], bool)
        is_known &= self.ensemble.seen[ranked.words.units].all(axis=1)
        familiar = is_known[ranked.spellings.word]
        columns = zip(
            self.ensemble.encoding.alphabet.read(ranked.spellings.text),
            np.where(familiar, confidence, _UNSEEN_LETTER_FACTOR * confidence).tolist(),
            (ranked.feature(LISTED) > 0).tolist(),
            ranked.features[:, PROPOSERS_SCORE].tolist(),
            strict=True,
        )
        guesses = list(map(_hypothesis, columns))
        return [guesses[start:stop] for start, stop in pairwise(ranked.starts.tolist())]


def _joined(first: list[Hypothesis], second: list[Hypothesis]) -> list[Hypothesis]:
    """The likeliest ways to put together guesses for the two halves of a long word."""
    joined = {
        (text := a.spelling + b.spelling): Hypothesis(
            text, a.confidence * b.confidence, False, a.score + b.score
        )
        for a in reversed(first)
        for b in reversed(second)
    }
    ranked = sorted(joined.values(), key=lambda guess: -guess.confidence)
    return ranked[: max(len(first), len(second))]


@dataclass(frozen=True)
class HeldOut:
    """Words with their right spellings in signs, and an ensemble that never saw them."""

    ensemble: Ensemble
    words: Words
    answers: Sequence[Sequence[str]]


def tune(
    config: DecoderConfig, folds: Sequence[HeldOut], usual: priors.Priors
) -> tuple[Tuning, list[Candidates]]:
    """Fit each stage's ranker and the confidence. Also gives each fold's ranked candidates."""
    candidates = list(in_parallel(lambda fold: fold.ensemble.propose(config, fold.words), folds))

    def right() -> list[Array]:
        return [some.matching(fold.answers) for some, fold in zip(candidates, folds, strict=True)]

    rankers = []
    for stage in config.stages:
        candidates = [
            fold.ensemble.score(stage.generators, some)
            for some, fold in zip(candidates, folds, strict=True)
        ]
        names = candidates[0].names
        if config.learns_to_rank:
            weights = fit_ranker(candidates, right(), priors.of(usual, stage.generators[-1], names))
        else:
            weights = dictionary_rule(names)
        candidates = [some.best(weights, stage.kept) for some in candidates]
        rankers.append(weights)
    prior = priors.of(usual, priors.CONFIDENCE, FEATURES)
    return Tuning(rankers, fit_confidence(candidates, right(), rankers[-1], prior)), candidates
