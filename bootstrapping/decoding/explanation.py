"""Why a word got a spelling."""

from dataclasses import dataclass

import numpy as np

from bootstrapping.alignment.em import align
from bootstrapping.decoding.decoder import Decoder
from bootstrapping.decoding.reranker import PROPOSERS_SCORE, Candidates, family
from bootstrapping.symbols.batches import MAX_LETTERS

_NOTICEABLE = 0.05


@dataclass(frozen=True)
class Explanation:
    native: str
    spelling: str
    alignment: list[tuple[str, str]]  # a letter that the script leaves unwritten has no unit
    # In log odds, against the mean of the word's other candidates; the strongest first.
    factors: list[tuple[str, float]]


def explain(decoder: Decoder, word: str, spelling: str) -> Explanation:
    ensemble, config = decoder.ensemble, decoder.config
    words, alphabet = ensemble.encoding.encode([word]), ensemble.encoding.alphabet
    signs, shown = alphabet.spell(spelling), alphabet.as_name(spelling)
    ranked = decoder.rank(words)
    own = ranked.matching([[signs]])
    if own.any():
        aligned, features = ranked.spellings.take(np.flatnonzero(own)), ranked.features[own]
    else:
        aligned, plausibility = align(ensemble.encoding, words, [signs[:MAX_LETTERS]], np.ones(1))
        if not np.isfinite(plausibility[0]):
            return Explanation(word, shown, [(word, spelling)], [])
        bare = Candidates(words, aligned, (), np.empty((1, 0), np.float32))
        scored = ensemble.score(config.generators[:1], bare)
        best_score = ranked.features[:, PROPOSERS_SCORE].max(initial=-np.inf, keepdims=True)
        described = scored.described(ensemble.lexicon, best_score)
        features = ensemble.score(config.generators[1:], described).features

    rivals = ranked.features[~own] if (~own).any() else features
    effects = (features[0] - rivals.mean(axis=0)) * decoder.tuning.rankers[-1]
    factors = dict.fromkeys(map(family, ranked.names), 0.0)
    for name, effect in zip(ranked.names, effects.tolist(), strict=True):
        factors[family(name)] += effect

    labels = [""] * (2 * words.lengths[0] + 1)
    labels[1::2] = map(ensemble.encoding.label, words.units[0, : words.lengths[0]])
    return Explanation(
        word,
        shown,
        [
            slot
            for slot in zip(labels, map(alphabet.label, aligned.chunks(0)), strict=False)
            if any(slot)
        ],
        sorted(
            ((name, effect) for name, effect in factors.items() if abs(effect) >= _NOTICEABLE),
            key=lambda factor: -abs(factor[1]),
        ),
    )
