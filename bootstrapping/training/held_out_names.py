"""Spell held-out names whole, to learn how accurate the model is and how sure it may be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bootstrapping.decoding.decoder import Decoder, Hypothesis
from bootstrapping.learners.conditional_logit import fit_choice
from bootstrapping.whole_names.seeds import Seeds
from bootstrapping.whole_names.speller import UNCALIBRATED, Speller

_SPREAD = np.array([0.7, 0.25])  # of the calibration's offset and slope


class HeldOutName(NamedTuple):
    is_right: bool
    confidence: float
    is_one_word: bool


def spell_held_out(
    seeds: Seeds,
    speller: Speller,
    decoder: Decoder,
    keys: Sequence[str],
    guessed: Mapping[str, list[Hypothesis]],
) -> list[HeldOutName]:
    """`guessed` has the words that the decoder has spelt already."""

    def guess(words: list[str]) -> Mapping[str, list[Hypothesis]]:
        return {**guessed, **decoder.guess([word for word in words if word not in guessed])}

    to_key, parse = seeds.direction.spelling_key, seeds.direction.parsers[0].parse
    names = [seeds.pairs[key][0][0] for key in keys]
    return [
        HeldOutName(
            any(to_key(a.spelling) == to_key(right) for a in some for _, right in seeds.pairs[key]),
            some[0].confidence if some else 0.0,
            speller.is_one_word(parse(name)),
        )
        for key, name, some in zip(keys, names, speller.spell(names, guess, 1), strict=True)
    ]


def calibrated(speller: Speller, held_out: Sequence[HeldOutName]) -> Speller:
    """The confidence of a single word is calibrated already."""
    names = [name for name in held_out if not name.is_one_word and 0 < name.confidence < 1]
    rows = np.zeros((len(names), 2, 2), np.float32)  # [name, right or wrong, weight]
    rows[:, 0, 0] = 1
    rows[:, 0, 1] = [np.log(name.confidence / (1 - name.confidence)) for name in names]
    happened = np.array([(name.is_right, not name.is_right) for name in names], bool).ravel()
    starts = np.arange(0, 2 * len(names) + 1, 2)
    prior = np.array(UNCALIBRATED)
    weights = fit_choice(rows.reshape(-1, 2), starts, happened, prior, _SPREAD**-2)
    return replace(speller, calibration=tuple(weights.tolist()))
