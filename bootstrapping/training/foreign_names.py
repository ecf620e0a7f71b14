"""Pairs of well-known foreign names, in a project whose own names are of another kind.

A speaker who is prompted with London and Zagazig shows a model that every answer is in its
dictionary, however far from the plain reading. Local names are not like that. So such pairs tune
the reranker only for words that look like them, and count for less in all else.
"""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from bootstrapping.dictionary.gazetteer.people import people
from bootstrapping.dictionary.gazetteer.places import english_names_abroad
from bootstrapping.learners.naive_bayes import WordClassifier, separability
from bootstrapping.text.english import fold_english
from bootstrapping.training.starter.language import can_write, language_named
from bootstrapping.training.starter.pairs import ABROAD, StarterPair
from bootstrapping.whole_names.seeds import Seeds

# Some names of any list are also those of towns abroad. Past this share it is no accident.
_LEAST_SHARE, _FEWEST = 0.3, 30
_UNLIKE = 0.72  # as separability; two samples of one list stay under 0.6
_FEWEST_TO_COMPARE, _SAMPLE = 30, 3000


@dataclass(frozen=True)
class ForeignNames:
    keys: Set[str] = frozenset()
    words: Set[str] = frozenset()  # those that no other name has
    classifier: WordClassifier | None = None  # of a word, whether it is like theirs

    @classmethod
    def of(
        cls, seeds: Seeds, language: str, starter: Sequence[StarterPair], vocabulary: Iterable[str]
    ) -> "ForeignNames":
        """The project's unlabelled words show what its names are like; else the language's do."""
        if not language or seeds.direction.is_reverse or len(seeds.given) < _FEWEST:
            return cls()
        found, key = language_named(language), seeds.direction.orthography.key
        towns = english_names_abroad(found.countries[:1])
        keys = {k for k, some in seeds.given.items() if fold_english(some[0]) in towns}
        if len(keys) < max(_LEAST_SHARE * len(seeds.given), _FEWEST):
            return cls()
        if len(local := _words(vocabulary)) >= _FEWEST_TO_COMPARE:
            if not are_unlike(keys, local):
                return cls()
        else:
            names = [*filter(can_write(found), people(found.script))]
            local = _words(map(key, names + [p.native for p in starter if p.origin != ABROAD]))
        if not local:
            return cls()
        # A list that is mostly foreign towns has other foreign names too, which no gazetteer has.
        keys |= seeds.given.keys() & {key(p.native) for p in starter if p.origin == ABROAD}
        far = english_names_abroad(found.countries)
        named = [(p.native, p.english) for p in starter] + [seeds.pairs[k][0] for k in keys]
        foreign = _words(key(native) for native, english in named if fold_english(english) in far)
        if not foreign:
            return cls()
        classifier = WordClassifier.fit(foreign, local + _words(seeds.given.keys() - keys))
        others = {w for key, some in seeds.words_of_names.items() if key not in keys for w in some}
        return cls(keys, seeds.words.keys() - others, classifier)


def are_unlike(names: Iterable[str], others: Iterable[str]) -> bool:
    """Whether accuracy on these names says little of the others. Both are match keys."""
    one, other = _words(names), _words(others)
    return min(len(one), len(other)) >= _FEWEST_TO_COMPARE and separability(one, other) >= _UNLIKE


def _words(keys: Iterable[str]) -> list[str]:
    words = sorted({word for key in keys for word in key.split()})
    return words[:: len(words) // _SAMPLE + 1]
