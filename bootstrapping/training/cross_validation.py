"""Cross-validation that stays honest while models train on what they have mined.

There is no development set, so the seeds are split into folds. For each fold, a series of models
trains and mines without ever seeing it. The held-out folds then measure those models, and tune the
reranker and the confidence.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from bootstrapping.alignment.em import align
from bootstrapping.decoding import priors
from bootstrapping.decoding.decoder import Decoder, Ensemble, HeldOut, tune
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.search import look_up
from bootstrapping.errors import PairsError
from bootstrapping.presets import DecoderConfig, Preset
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.parallel import in_parallel
from bootstrapping.runtime.progress import ProgressReporter
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.batches import Examples
from bootstrapping.symbols.unit_ids import Encoding
from bootstrapping.training.held_out_names import HeldOutName, spell_held_out
from bootstrapping.whole_names.seeds import Seeds, WeightedPair
from bootstrapping.whole_names.speller import Speller

_JUDGED_IN_A_FOLD = 750
_OWN_NAMES_TO_JUDGE = 20  # with fewer, borrowed names judge too
_BORROWED_WEIGHT = 0.3
_IMPLAUSIBLE = 0.0  # log odds: chance explains the spelling as well as the native word does
_DOUBTFUL = 6.0
_MOST_IMPLAUSIBLE = 0.3  # past this share it is the aligner that is at a loss, not the pairs


@dataclass(frozen=True)
class FoldModels:
    """Each fold's model after one round."""

    mined: Sequence[Sequence[WeightedPair]]
    decoders: Sequence[Decoder]
    first_answers: dict[str, str]  # for the held-out words
    names: Sequence[HeldOutName]
    # The mean share of the ranker's belief that goes to right answers. It follows the accuracy,
    # but does not jump when a near tie flips, so a few hundred words can tell rounds apart.
    expected_accuracy: float

    @property
    def accuracy(self) -> float:
        """Of whole names, as they are written."""
        return fmean(name.is_right for name in self.names) if self.names else 0.0


class CrossValidation:
    def __init__(
        self,
        seeds: Seeds,
        starter: Sequence[WeightedPair],
        vocabulary: Iterable[str],
        lexicon: Lexicon,
        fit_speller: Callable[[tuple[str, ...]], Speller],
        preset: Preset,
        seed: int,
        progress: ProgressReporter,
    ) -> None:
        self._seeds, self._lexicon, self._seed, self._progress = seeds, lexicon, seed, progress
        others = [pair.word for pair in starter]
        self.encoding = Encoding.covering(seeds.direction, seeds.words, others, vocabulary)
        self._alphabet = seeds.direction.alphabet
        words = shuffled(seeds.words, seed)
        own = seeds.words.keys() - seeds.borrowed
        judges = seeds.given if len(seeds.given) >= _OWN_NAMES_TO_JUDGE else seeds.pairs
        folds = _folds(seeds, shuffled(judges, seed), preset.folds)[: preset.judged_folds]
        folds = folds or [_Fold([], [])] * bool(starter)
        self._names, self._folds = [fold.names for fold in folds], [fold.words for fold in folds]
        # However many are borrowed, together they weigh no more than the own words, or 100.
        lent = min(_BORROWED_WEIGHT, max(len(own), 100) / max(len(seeds.borrowed), 1))
        weights = {word: lent if word in seeds.borrowed else 1.0 for word in words}
        pairs = [
            WeightedPair(word, spelling, weights[word] * len(seeds.words[word]) ** -0.5)
            for word in words
            for spelling in sorted(seeds.words[word])
        ]
        is_starter = sum(pair.weight for pair in starter) > sum(pair.weight for pair in pairs)
        case = priors.case_of(writes_english=self._alphabet is ENGLISH, is_starter=is_starter)
        self._priors = priors.fitted()[case]
        pairs += starter
        examples, plausibility = self._align(pairs)
        cut = min(_IMPLAUSIBLE, np.quantile(plausibility, _MOST_IMPLAUSIBLE, method="lower"))
        usable = np.isfinite(plausibility) & (plausibility >= cut)
        self._doubtful = [
            (pairs[row], usable[row])
            for row in np.argsort(plausibility)
            if plausibility[row] < _DOUBTFUL and pairs[row].word in own
        ]
        self._pairs = [pairs[row] for row in np.flatnonzero(usable)]
        usable_words = {pair.word for pair in self._pairs}
        if not folds or any(len(usable_words - set(f.words)) < preset.folds for f in folds):
            raise PairsError("Too few different words have a spelling that fits them.")
        self.examples = examples.take(np.flatnonzero(usable))
        self._spellers = [fit_speller(tuple(names)) for names in self._names]

    def __len__(self) -> int:
        return len(self._folds)

    @property
    def length_ratio(self) -> float:
        words, spellings, _ = self.examples
        letters = [len(pair.spelling) for pair in self._pairs]
        return float(np.mean(letters / words.lengths[spellings.word]))

    @property
    def listed_share(self) -> float:
        """How many of the seeds' spellings the dictionary has."""
        rows = [row for row, pair in enumerate(self._pairs) if pair.word in self._seeds.words]
        entries, _ = look_up(self._lexicon.tables, self.examples.spellings.text[rows])
        return float(np.mean(entries >= 0)) if rows else 0.0

    def train(
        self, config: DecoderConfig, mined: Sequence[Sequence[WeightedPair]] = ()
    ) -> FoldModels:
        mined = mined or [[]] * len(self)
        judged = [fold[:_JUDGED_IN_A_FOLD] for fold in self._folds]
        spell = self._alphabet.spell

        def fit(fold_number: int) -> HeldOut:
            ensemble = self._fit(config, set(self._folds[fold_number]), mined[fold_number])
            answers = [list(map(spell, self._seeds.words[word])) for word in judged[fold_number]]
            return HeldOut(ensemble, self.encoding.encode(judged[fold_number]), answers)

        held_out = list(in_parallel(fit, range(len(self)), self._progress.check_cancelled))
        tuning, ranked = tune(config, held_out, self._priors)
        decoders = [Decoder(config, fold.ensemble, tuning) for fold in held_out]
        first_answers: dict[str, str] = {}
        names: list[HeldOutName] = []
        belief = 0.0
        for fold_number, (decoder, candidates) in enumerate(zip(decoders, ranked, strict=True)):
            words = judged[fold_number]
            guesses = dict(zip(words, decoder.guesses_of(words, candidates), strict=True))
            first_answers |= {
                word: some[0].spelling if some else "" for word, some in guesses.items()
            }
            is_right = candidates.matching(held_out[fold_number].answers)
            belief += candidates.shares(tuning.rankers[-1])[is_right].sum()
            keys = self._names[fold_number][:_JUDGED_IN_A_FOLD]
            names += spell_held_out(
                self._seeds, self._spellers[fold_number], decoder, keys, guesses
            )
        return FoldModels(
            mined, decoders, first_answers, names, belief / max(len(first_answers), 1)
        )

    def train_on_everything(self, last: FoldModels, mined: Sequence[WeightedPair]) -> Decoder:
        config, tuning = last.decoders[0].config, last.decoders[0].tuning
        (ensemble,) = in_parallel(
            lambda pairs: self._fit(config, set(), pairs), [mined], self._progress.check_cancelled
        )
        return Decoder(config, ensemble, tuning)

    def suspects(self, last: FoldModels) -> Iterator[tuple[WeightedPair, str]]:
        """Seeds that fit badly or are far from their held-out answer, each with that answer."""
        for pair, was_used in self._doubtful:
            expected = last.first_answers.get(pair.word, "")
            is_far = expected and Indel.normalized_similarity(expected, pair.spelling) < 0.5
            if expected != pair.spelling and (is_far or not was_used):
                yield pair, expected

    def _fit(
        self, config: DecoderConfig, hidden: set[str], mined: Sequence[WeightedPair]
    ) -> Ensemble:
        rows = [row for row, pair in enumerate(self._pairs) if pair.word not in hidden]
        examples = self.examples.take(np.array(rows))
        if mined:
            examples, plausibility = self._align([*(self._pairs[row] for row in rows), *mined])
            examples = examples.take(np.flatnonzero(np.isfinite(plausibility)))
        check_cancelled = self._progress.check_cancelled
        ensemble = Ensemble.fit(
            self.encoding, self._lexicon, config, examples, self._seed, check_cancelled
        )
        self._progress.advance()
        return ensemble

    def _align(self, pairs: Sequence[WeightedPair]) -> tuple[Examples, Array]:
        words = self.encoding.encode([pair.word for pair in pairs])
        weights = np.array([pair.weight for pair in pairs])
        spelt = [self._alphabet.spell(pair.spelling) for pair in pairs]
        aligned = align(self.encoding, words, spelt, weights)
        return Examples(words, aligned.spellings, weights), aligned.plausibility


class _Fold(NamedTuple):
    names: list[str]
    words: list[str]  # hidden from its decoder: those that no earlier name has


def _folds(seeds: Seeds, names: Sequence[str], count: int) -> list[_Fold]:
    """The English spellings of one native name share a fold, or each would give away the rest."""
    folds = [_Fold([], []) for _ in range(count)]
    fold_of: dict[str, int] = {}
    placed: set[str] = set()
    for key in names:
        spellings = (seeds.direction.alphabet.key(spelling) for _, spelling in seeds.pairs[key])
        native = min(spellings) if seeds.direction.is_reverse else key
        fold = folds[fold_of.setdefault(native, len(fold_of) % count)]
        fold.names.append(key)
        fold.words.extend(w for w in dict.fromkeys(seeds.words_of_names[key]) if w not in placed)
        placed.update(seeds.words_of_names[key])
    return [fold for fold in folds if fold.words]


def shuffled(words: Iterable[str], seed: int) -> list[str]:
    """Sorted first, so that the order of a file's rows changes nothing."""
    in_order = sorted(words)
    return [in_order[row] for row in np.random.default_rng(seed).permutation(len(in_order))]
