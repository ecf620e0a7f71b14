"""Learn a speller from the seeds."""

from collections.abc import Mapping, Sequence, Set
from itertools import chain

from bootstrapping.alignment.words import WordAlignment
from bootstrapping.whole_names.casing import Casing
from bootstrapping.whole_names.conventions import Conventions
from bootstrapping.whole_names.seeds import Seeds
from bootstrapping.whole_names.segmenter import Segmenter
from bootstrapping.whole_names.speller import Speller


def fit_casing(seeds: Seeds, forms: Mapping[str, str]) -> Casing:
    return Casing.fit(seeds.direction.alphabet, forms, chain(*seeds.given.values()))


def fit_speller(
    seeds: Seeds,
    casing: Casing,
    starter: Sequence[WordAlignment] = (),
    foreign: Set[str] = frozenset(),
    hidden: Sequence[str] = (),
) -> Speller:
    """From all the names but those with the hidden keys, and from any starter names.

    The names with the `foreign` keys are remembered, but show nothing of how local ones are built.
    """
    keys = set(hidden)
    aligned = [each for key, each in seeds.alignments if key not in keys and key not in foreign]
    names = (each.source for each in (*aligned, *starter))
    segmenter = Segmenter.fit(seeds.direction.pronunciation, names)
    conventions = Conventions.fit(seeds.direction, aligned or starter)
    return Speller(seeds.memory.without(keys), conventions, segmenter, casing)
