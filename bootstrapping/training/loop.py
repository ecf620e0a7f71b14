"""Train on people's pairs, and bootstrap on a vocabulary. One loop serves every preset."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from bootstrapping.alignment.inventory import correspondences
from bootstrapping.dictionary.word_list import WordList
from bootstrapping.dictionary.written_forms import written_forms
from bootstrapping.errors import InputError
from bootstrapping.model import Model
from bootstrapping.presets import (
    DEFAULT_PRESET,
    PRESETS,
    Constraints,
    DecoderConfig,
    Preset,
    preset_named,
)
from bootstrapping.runtime.progress import Listener, ProgressReporter
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.direction import Pairs
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script, script_name
from bootstrapping.training.constraints import Proposal
from bootstrapping.training.cross_validation import CrossValidation, FoldModels, NameKind
from bootstrapping.training.foreign_names import ForeignNames, are_unlike
from bootstrapping.training.held_out_names import calibrated
from bootstrapping.training.leakage import lexicon_for
from bootstrapping.training.mining import Guesser, Miner, guess_here
from bootstrapping.training.starter.language import (
    language_named,
    likely_language,
    starting_language,
)
from bootstrapping.training.starter.native_words import native_lists
from bootstrapping.training.starter.pairs import StarterPair, starter_pairs
from bootstrapping.training.starting import MOST_PAIRS, Starter
from bootstrapping.whole_names.fitting import fit_casing, fit_speller
from bootstrapping.whole_names.seeds import MIN_PAIRS, Seeds, WeightedPair


class Round(NamedTuple):
    number: int  # 0 is the seeds alone
    mined: int  # by one fold's model, from its share of the vocabulary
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
    accuracy: float  # of whole names as they are written, cross-validated
    held_out: int  # names; with none, the accuracy is unknown
    held_out_kind: NameKind
    is_unlike_vocabulary: bool  # the held-out names are, so the accuracy says little of it
    suspects: list[Suspect]  # given pairs that look wrong, the worst first

    @property
    def mined(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.mined]


def train(
    pairs: Pairs = (),
    *,
    language: str = "",
    starter: Sequence[StarterPair] | None = None,
    vocabulary: Iterable[str] = (),
    dictionary: Iterable[WordList] = (),
    preset: str = DEFAULT_PRESET,
    generator: str | None = None,
    reverse: bool = False,
    orthography: Orthography | None = None,
    rejected: Pairs = (),
    borrowed: Pairs = (),
    constraints: Constraints | None = None,
    seed: int = 0,
    progress: Listener | None = None,
    guesser: Guesser = guess_here,
) -> Training:
    """Train on (native, English) pairs; with a vocabulary of native words, also mine it.

    With a `language`, a BCP 47 tag, it starts from that language's `starter_pairs`, and needs no
    others. `starter` replaces those, as when a test set must be kept out of them.
    With `reverse` the model writes the native side, and the vocabulary joins its dictionary.
    `generator` names one generator to use alone, in place of the preset's.
    `borrowed` pairs, from a related language, count for less and are never given as answers.
    `progress` is told the stage and the fraction done, and can raise to stop the training.
    `guesser` may share out among machines the guesses for the whole vocabulary.
    """
    settings, lists, seed = preset_named(preset, generator), list(dictionary), seed % 2**64
    if reverse and (listed := Counter(iter(vocabulary))):
        lists, vocabulary = [WordList("vocabulary", listed), *lists], ()
    reporter = ProgressReporter(progress)
    reporter.begin("Reading the word lists", 0.05)
    pairs, borrowed = list(pairs), list(borrowed)
    if language:
        orthography = orthography or Orthography(language_named(language).code)
        language = starting_language(language, pairs + borrowed)
    elif settings.guesses_language and len(dict(pairs + borrowed)) >= MIN_PAIRS:
        language = likely_language(pairs + borrowed, orthography)
    if len(pairs) > MOST_PAIRS:
        starter = ()
    elif starter is None:
        starter = starter_pairs(language) if language else ()
    built_in = native_lists(language) if reverse and language else ()
    entries = chain.from_iterable(word_list.counts for word_list in (*built_in, *lists))
    started = [(pair.native, pair.english) for pair in starter]
    seeds = Seeds.of(
        pairs, rejected, orthography, borrowed, reverse=reverse, dictionary=entries, starter=started
    )
    if seeds.direction.alphabet is not ENGLISH:
        settings = settings.writing_natively()
    settings = replace(settings, constraints=constraints or settings.constraints)
    words = _new_words(vocabulary, seeds)
    casing = fit_casing(seeds, written_forms(lists) if seeds.direction.alphabet is ENGLISH else {})
    foreign = ForeignNames.of(seeds, language, starter, words)
    lexicon, start = lexicon_for(seeds, lists, built_in), Starter(seeds, foreign, starter)
    speller_without = cache(partial(fit_speller, seeds, casing, start.local_names, foreign.keys))
    speller = speller_without(())

    def cross_validation(weight: float) -> CrossValidation:
        others = start.words(weight)
        return CrossValidation(
            seeds, foreign, others, words, lexicon, speller_without, settings, seed, reporter
        )

    reporter.begin("Training on the pairs", 0.1 if words else 0.8, settings.judged_folds)
    config = settings.mining_config if words else settings.config
    folds, best = _with_the_best_start(list(map(cross_validation, start.total_weights)), config)
    miner = Miner(words, seeds.words.keys(), speller, folds, settings, seed, reporter)
    rounds, best_round = [Round(0, 0, best.reported.accuracy, settings.constraints.min_length)], 0
    proposals: list[Proposal] = []
    mined: list[WeightedPair] = []
    if words:
        if best.own.names:  # with nothing to judge them by, mined pairs are not trained on
            best, best_round = _bootstrap(best, rounds, folds, miner, settings, reporter)
        if settings.mining_config != settings.config:
            reporter.begin("Training the full model", 0.75, len(folds))
            best = folds.train(settings.config, best.mined)
        reporter.begin("Proposing spellings", 0.9, miner.steps_of_proposing)
        proposals, mined = miner.propose(best, best_round + 1, guesser)
    reporter.begin("Training on everything", 1.0)
    decoder = folds.train_on_everything(best, mined if best_round else [])
    letters = correspondences(folds.encoding, folds.examples)
    model = Model(decoder, calibrated(speller, best.own.names), letters)

    suspects = [
        Suspect(*seeds.words[pair.word][pair.spelling], model.alphabet.as_name(expected))
        for pair, expected in folds.suspects(best)
    ]
    verdict = best.reported
    return Training(
        model=model,
        proposals=proposals,
        rounds=rounds,
        best_round=best_round,
        accuracy=verdict.accuracy,
        held_out=len(verdict.names),
        held_out_kind=verdict.kind,
        is_unlike_vocabulary=are_unlike(verdict.keys, words),
        suspects=suspects,
    )


def _with_the_best_start(
    choices: list[CrossValidation], config: DecoderConfig
) -> tuple[CrossValidation, FoldModels]:
    """Each choice gives the starter pairs another weight. The quickest decoder tells them apart."""
    trial = PRESETS["fast"].config if choices[1:] else config
    tried = ((folds, folds.train(trial)) for folds in choices)
    folds, models = max(tried, key=lambda each: each[1].own.expected_accuracy)
    return folds, models if trial == config else folds.train(config)


def _bootstrap(
    first: FoldModels,
    rounds: list[Round],
    folds: CrossValidation,
    miner: Miner,
    preset: Preset,
    progress: ProgressReporter,
) -> tuple[FoldModels, int]:
    """Mine and retrain until the held-out words stop gaining. Appends to `rounds`."""
    best, latest, best_round = first, first, 0
    limits = preset.constraints
    for number in range(1, limits.rounds + 1):
        steps = miner.steps_of_a_round + len(folds)
        progress.begin(f"Mining, round {number}", 0.1 + 0.45 * number / limits.rounds, steps)
        latest = folds.train(preset.mining_config, miner.mine(latest, number))
        mined = sum(map(len, latest.mined)) // len(folds)
        rounds.append(Round(number, mined, latest.reported.accuracy, limits.min_length_in(number)))
        if latest.own.expected_accuracy > best.own.expected_accuracy:
            best, best_round = latest, number
        elif number - best_round >= preset.patience:
            break
    return best, best_round


def _new_words(vocabulary: Iterable[str], seeds: Seeds) -> dict[str, str]:
    """The words that nobody has answered, each as first given, by key."""
    words: dict[str, str] = {}
    for word in vocabulary:
        if (key := seeds.direction.orthography.key(word)) and key not in seeds.given:
            words.setdefault(key, word)
    if words and not any(in_script(word, seeds.direction.script) for word in words):
        script = script_name(seeds.direction.script)
        raise InputError(f"The vocabulary has no new word in the pairs' script, {script}.")
    return words
