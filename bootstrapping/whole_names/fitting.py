"""Learn a speller from the seeds."""

from collections.abc import Mapping, Sequence
from itertools import chain

from bootstrapping.whole_names.casing import Casing
from bootstrapping.whole_names.conventions import Conventions
from bootstrapping.whole_names.seeds import Seeds
from bootstrapping.whole_names.segmenter import Segmenter
from bootstrapping.whole_names.speller import Speller


def fit_casing(seeds: Seeds, forms: Mapping[str, str]) -> Casing:
    return Casing.fit(seeds.direction.alphabet, forms, chain(*seeds.given.values()))


def fit_speller(seeds: Seeds, casing: Casing, hidden: Sequence[str] = ()) -> Speller:
    """From all the names but those with these keys."""
    keys = set(hidden)
    aligned = [alignment for key, alignment in seeds.alignments if key not in keys]
    segmenter = Segmenter.fit(seeds.direction.pronunciation, (each.source for each in aligned))
    conventions = Conventions.fit(seeds.direction, aligned)
    return Speller(seeds.memory.without(keys), conventions, segmenter, casing)
