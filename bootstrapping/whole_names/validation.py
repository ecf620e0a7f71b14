"""Spell held-out names whole, to learn how accurate the model is and how sure it may be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from bootstrapping.decoder import Decoder, Guess
from bootstrapping.learners.choice import fit_choice
from bootstrapping.seeds import Seeds
from bootstrapping.whole_names.casing import Casing
from bootstrapping.whole_names.conventions import Conventions
from bootstrapping.whole_names.segmenter import Segmenter
from bootstrapping.whole_names.speller import UNCALIBRATED, Speller

_SPREAD = np.array([0.7, 0.25])  # of the calibration's offset and slope


class HeldOutName(NamedTuple):
    is_right: bool
    confidence: float
    is_one_word: bool


def fit_casing(seeds: Seeds, forms: Mapping[str, str]) -> Casing:
    return Casing.fit(seeds.direction.alphabet, forms, chain(*seeds.given.values()))


def fit_speller(seeds: Seeds, casing: Casing, hidden: Sequence[str] = ()) -> Speller:
    """From all the names but those with these keys."""
    keys = set(hidden)
    aligned = [alignment for key, alignment in seeds.alignments if key not in keys]
    segmenter = Segmenter.fit(seeds.direction.pronunciation, (each.source for each in aligned))
    conventions = Conventions.fit(seeds.direction, aligned)
    return Speller(seeds.memory.without(keys), conventions, segmenter, casing)


def spell_held_out(
    seeds: Seeds,
    speller: Speller,
    decoder: Decoder,
    keys: Sequence[str],
    guessed: Mapping[str, list[Guess]],
) -> list[HeldOutName]:
    """`guessed` has the words that the decoder has spelt already."""

    def guess(words: list[str]) -> Mapping[str, list[Guess]]:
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
