"""The ways to write each part of a batch of names, with an eye to the titles' words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from bootstrapping.decoding.decoder import Hypothesis
from bootstrapping.decoding.reranker import PROPOSERS_SCORE
from bootstrapping.dictionary.lexicon import Tables
from bootstrapping.learners.conditional_logit import best_rows, softmax, weigh
from bootstrapping.linking.titles import HONORIFICS, other_numerals, words_in
from bootstrapping.model import Model
from bootstrapping.presets import Beam, BeamConfig
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import MAX_LETTERS, from_symbols, to_symbols
from bootstrapping.text.parts import Kind, Part
from bootstrapping.whole_names import initials
from bootstrapping.whole_names.casing import Role
from bootstrapping.whole_names.options import Options

_FREE_BEAM = Beam(8, 5, 10.0)
_TEMPERATURE = 1.6  # names stray further from the training pairs than the ranker expects
_LIKELIEST, _LIKELY = 4, 0.1
_ANY_PLACE = "anywhere"
_OTHER_NUMERALS, _LETTER_NAMED = 0.2, 0.5  # as probabilities


class Spellings(NamedTuple):
    """Part p has the rows from starts[p] up to starts[p + 1]."""

    starts: Array
    text: Array  # [spelling, position], without spaces
    shares: Array  # [spelling]
    is_said: Array  # [spelling]: it needed no model


class Reading(NamedTuple):
    likeliest: list[tuple[float, str]]  # spellings, each after its share
    is_initial: bool

    @property
    def is_honorific(self) -> bool:
        return any(text in HONORIFICS and share > _LIKELY for share, text in self.likeliest)


def spell(
    parts: Sequence[Part], model: Model, titles: Tables, beam: Beam
) -> tuple[Spellings, list[Reading]]:
    owners, text, shares, scores = _guess(parts, model, titles, beam)
    starts = np.searchsorted(owners, np.arange(len(parts) + 1))
    best = best_rows(shares, starts, _LIKELIEST)
    found = zip(from_symbols(text[best]), shares[best].tolist(), scores[best].tolist(), strict=True)
    guesses = {
        part.key: [Hypothesis(s, share, False, score) for s, share, score in islice(found, count)]
        for part, count in zip(parts, np.minimum(np.diff(starts), _LIKELIEST).tolist(), strict=True)
        if count
    }
    speller = model.speller
    options = Options(
        speller.memory, speller.conventions, speller.casing, parts, lambda _: guesses, 1
    )
    said = [_said(part, guesses.get(part.key, []), options) for part in parts]
    readings = [_reading(p, guesses.get(p.key, []), s) for p, s in zip(parts, said, strict=True)]
    said_text = [text for some in said for text in some]
    width = max(text.shape[1], max(map(len, said_text), default=0) + 1)
    text = np.pad(text, ((0, 0), (0, width - text.shape[1])))
    owners = np.concatenate([owners, np.repeat(np.arange(len(parts)), list(map(len, said)))])
    order = np.argsort(owners, kind="stable")
    spellings = Spellings(
        np.searchsorted(owners[order], np.arange(len(parts) + 1)),
        np.concatenate([text, to_symbols(said_text, width)])[order],
        np.concatenate([shares, [share for some in said for share in some.values()]])[order],
        order >= len(shares),
    )
    return spellings, readings


def _guess(
    parts: Sequence[Part], model: Model, titles: Tables, beam: Beam
) -> tuple[Array, Array, Array, Array]:
    """Spellings in the order of their parts: the part's row, the text, its share and its score."""
    decoder = model.decoder
    rows = spelt_rows(parts, model)
    if not len(rows):
        return rows, to_symbols([]), np.zeros(0), np.zeros(0)
    words = decoder.ensemble.encoding.encode([parts[row].key for row in rows])
    config = replace(decoder.config, beams=BeamConfig(beam, _FREE_BEAM))
    candidates = decoder.ensemble.propose(config, words, titles)
    # The later stages are far slower, and match no better.
    candidates = decoder.ensemble.score(decoder.config.stages[0].generators, candidates)
    scores = weigh(candidates.features, decoder.tuning.rankers[0]) / _TEMPERATURE
    shares = softmax(scores, candidates.starts)
    spellings = candidates.spellings
    return rows[spellings.word], spellings.text, shares, candidates.features[:, PROPOSERS_SCORE]


def spelt_rows(parts: Sequence[Part], model: Model) -> Array:
    """The parts that the word model can spell."""
    lost = model.decoder.ensemble.encoding.unreadable([p.key for p in parts if p.kind is Kind.WORD])
    return np.flatnonzero([part.kind is Kind.WORD and part.key not in lost for part in parts])


def _said(part: Part, guesses: list[Hypothesis], options: Options) -> dict[str, float]:
    """What people gave, numbers, initials, and text that is in Latin letters already."""
    if part.kind is Kind.WORD and options.plain_guesses(part):
        return {}
    said: dict[str, float] = {}
    for share, written, guess in options.of(part, _ANY_PLACE, Role.WORD):
        if not guess and (text := "".join(words_in(written))[:MAX_LETTERS]):
            said[text] = said.get(text, 0) + share
    if part.kind in (Kind.NUMBER, Kind.CARRIED):
        said |= {other: _OTHER_NUMERALS for text in said for other in other_numerals(text)}
    if part.dot:
        named = initials.letters_named(guess.spelling for guess in guesses)
        said = dict.fromkeys(named, _LETTER_NAMED / max(len(named), 1)) | said
    return said


def _reading(part: Part, guesses: list[Hypothesis], said: dict[str, float]) -> Reading:
    rest = max(1 - sum(said.values()), 0)
    shares = {guess.spelling: rest * guess.confidence for guess in guesses}
    shares |= {text: share + shares.get(text, 0) for text, share in said.items()}
    likeliest = sorted(((share, text) for text, share in shares.items()), reverse=True)
    is_letter = any(len(text) == 1 and text.isalpha() for text in said)
    is_initial = initials.is_initial(part) or (is_letter and bool(part.dot or part.text.isupper()))
    return Reading(likeliest[:_LIKELIEST], is_initial)
