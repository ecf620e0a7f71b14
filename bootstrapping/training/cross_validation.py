"""Cross-validation that stays honest while models train on what they have mined.

There is no development set, so the seeds are split into folds. For each fold, a series of models
trains and mines without ever seeing it. The held-out folds then measure those models, and tune the
reranker and the confidence.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from bootstrapping.alignment.em import align
from bootstrapping.decoding import priors
from bootstrapping.decoding.decoder import Decoder, Ensemble, ForeignTuning, HeldOut, Tuning, tune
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
from bootstrapping.training.foreign_names import ForeignNames
from bootstrapping.training.held_out_names import HeldOutName, spell_held_out
from bootstrapping.whole_names.seeds import Seeds, WeightedPair
from bootstrapping.whole_names.speller import Speller

_JUDGED_IN_A_FOLD = 750
_OWN_NAMES_TO_JUDGE = 20  # with fewer, borrowed names judge too
_BORROWED_WEIGHT, _LEAST_LENT = 0.3, 100.0
_IMPLAUSIBLE = 0.0  # log odds: chance explains the spelling as well as the native word does
_DOUBTFUL = 6.0
_MOST_IMPLAUSIBLE = 0.3  # past this share it is the aligner that is at a loss, not the pairs

# Local and foreign names are told apart where many of those given are well-known places abroad.
NameKind = Literal["given", "local", "foreign", "borrowed"]


@dataclass(frozen=True)
class Verdict:
    """What held-out names of one kind show."""

    kind: NameKind
    keys: Sequence[str]
    tuning: Tuning
    first_answers: dict[str, str]  # for their words
    names: Sequence[HeldOutName]
    # The mean share of the ranker's belief that goes to right answers. It follows the accuracy,
    # but does not jump when a near tie flips, so a few hundred words can tell rounds apart.
    expected_accuracy: float

    @property
    def accuracy(self) -> float:
        """Of whole names, as they are written."""
        return fmean(name.is_right for name in self.names) if self.names else 0.0


@dataclass(frozen=True)
class FoldModels:
    """Each fold's model after one round."""

    mined: Sequence[Sequence[WeightedPair]]
    decoders: Sequence[Decoder]
    own: Verdict  # on all the names, or on the local ones if some are set apart as foreign
    foreign: Verdict | None

    @property
    def reported(self) -> Verdict:
        is_enough = len(self.own.names) >= _OWN_NAMES_TO_JUDGE
        return self.own if is_enough or not self.foreign else self.foreign


class CrossValidation:
    def __init__(
        self,
        seeds: Seeds,
        foreign: ForeignNames,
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
        self._folds, self._foreign = folds, foreign
        self._kind: NameKind = (
            "local" if foreign.keys else "borrowed" if len(judges) > len(seeds.given) else "given"
        )
        weights = _weights(seeds, foreign.words, sum(pair.weight for pair in starter))
        pairs = [
            WeightedPair(word, spelling, weights[word] * len(seeds.words[word]) ** -0.5)
            for word in words
            for spelling in sorted(seeds.words[word])
        ]
        self._is_starter = sum(pair.weight for pair in starter) > sum(p.weight for p in pairs)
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
        self._spellers = [fit_speller(tuple(fold.names)) for fold in folds]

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
        ensembles = list(
            in_parallel(
                lambda fold: self._fit(config, set(self._folds[fold].words), mined[fold]),
                range(len(self)),
                self._progress.check_cancelled,
            )
        )
        own = self._judge(config, ensembles, self._kind)
        foreign, for_foreign = None, None
        if classifier := self._foreign.classifier:
            foreign = self._judge(config, ensembles, "foreign")
            for_foreign = ForeignTuning(classifier, foreign.tuning)
        decoders = [Decoder(config, ensemble, own.tuning, for_foreign) for ensemble in ensembles]
        return FoldModels(mined, decoders, own, foreign)

    def train_on_everything(self, last: FoldModels, mined: Sequence[WeightedPair]) -> Decoder:
        config = last.decoders[0].config
        (ensemble,) = in_parallel(
            lambda pairs: self._fit(config, set(), pairs), [mined], self._progress.check_cancelled
        )
        return replace(last.decoders[0], ensemble=ensemble)

    def suspects(self, last: FoldModels) -> Iterator[tuple[WeightedPair, str]]:
        """Seeds that fit badly or are far from their held-out answer, each with that answer."""
        answers = last.own.first_answers | (last.foreign.first_answers if last.foreign else {})
        for pair, was_used in self._doubtful:
            expected = answers.get(pair.word, "")
            is_far = expected and Indel.normalized_similarity(expected, pair.spelling) < 0.5
            if expected != pair.spelling and (is_far or not was_used):
                yield pair, expected

    def _judge(
        self, config: DecoderConfig, ensembles: Sequence[Ensemble], kind: NameKind
    ) -> Verdict:
        are_foreign = kind == "foreign"

        def of_the_kind(keys: Sequence[str], foreign: Set[str]) -> list[str]:
            return [key for key in keys if (key in foreign) == are_foreign][:_JUDGED_IN_A_FOLD]

        seeds, spell = self._seeds, self._alphabet.spell
        judged = [of_the_kind(fold.words, self._foreign.words) for fold in self._folds]
        held_out = [
            HeldOut(
                ensemble,
                self.encoding.encode(words),
                [list(map(spell, seeds.words[word])) for word in words],
            )
            for ensemble, words in zip(ensembles, judged, strict=True)
        ]
        is_starter = self._is_starter and not are_foreign
        case = priors.case_of(writes_english=self._alphabet is ENGLISH, is_starter=is_starter)
        tuning, ranked = tune(config, held_out, priors.fitted()[case])
        first_answers: dict[str, str] = {}
        names: list[HeldOutName] = []
        all_keys: list[str] = []
        belief = 0.0
        for fold, (words, candidates) in enumerate(zip(judged, ranked, strict=True)):
            decoder = Decoder(config, ensembles[fold], tuning)
            guesses = dict(zip(words, decoder.guesses_of(words, candidates), strict=True))
            first_answers |= {w: some[0].spelling if some else "" for w, some in guesses.items()}
            is_right = candidates.matching(held_out[fold].answers)
            belief += candidates.shares(tuning.rankers[-1])[is_right].sum()
            keys = of_the_kind(self._folds[fold].names, self._foreign.keys)
            names += spell_held_out(seeds, self._spellers[fold], decoder, keys, guesses)
            all_keys += keys
        belief /= max(len(first_answers), 1)
        return Verdict(kind, all_keys, tuning, first_answers, names, belief)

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


def _weights(seeds: Seeds, foreign: Set[str], starter: float) -> dict[str, float]:
    """However many words are borrowed, together they weigh no more than the own ones, or 100.

    Foreign ones are treated so too. Once there are local names, they fade with the starter pairs.
    """
    own = len(seeds.words.keys() - seeds.borrowed - foreign)
    weights = dict.fromkeys(seeds.words, 1.0)
    least = min(starter, _LEAST_LENT) if own >= _OWN_NAMES_TO_JUDGE else _LEAST_LENT
    for words, total in ((foreign, max(own, least)), (seeds.borrowed, max(own, _LEAST_LENT))):
        weights |= dict.fromkeys(words, min(_BORROWED_WEIGHT, total / max(len(words), 1)))
    return weights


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
