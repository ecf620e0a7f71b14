"""A survey's words gathered under their bases, with what is known of each family as a whole."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from bootstrapping.learners.bags import Matrix, columns_of, scaled
from bootstrapping.names.contexts import MARK_KINDS
from bootstrapping.names.english import Matches
from bootstrapping.names.inflection import Affixes, Clues, fold
from bootstrapping.names.letters import letter_features
from bootstrapping.names.surveying import Survey
from bootstrapping.runtime.jit import Array

_LEARNT_FROM = 25_000
_LETTERS_OF_AN_ACRONYM = range(2, 6)
_CASED_SHARE = 0.01  # with fewer words than this on either side, capitals tell nothing


@dataclass(frozen=True)
class Families:
    """Every given name has a family too, with no members if the vocabulary lacks it."""

    survey: Survey
    affixes: Affixes
    numbers: dict[str, int]  # by the base's key
    of_word: Array  # [word]: its family

    @classmethod
    def of(cls, survey: Survey, affixes: Affixes, given: Collection[str]) -> "Families":
        clues = Clues(survey.counts, np.sign(_capitals(survey.cases)), survey.matches.famous)
        bases = fold(survey.keys, affixes, clues, given)
        numbers = columns_of([*bases, *sorted(given)])
        return cls(survey, affixes, numbers, np.array([numbers[base] for base in bases]))

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def counts(self) -> Array:
        return np.asarray(self._members @ self.survey.counts)

    @cached_property
    def capitals(self) -> Array:
        return _capitals(self._members @ self.survey.cases)

    @cached_property
    def is_acronym(self) -> Array:
        small, capital, all_capitals = (self._members @ self.survey.cases).T
        short = np.array([len(key) in _LETTERS_OF_AN_ACRONYM for key in self.numbers])
        return np.asarray(short & (all_capitals > small + capital) & self.capitals.any())

    @cached_property
    def inflected_share(self) -> Array:
        """Of its uses, those that seem to have an affix."""
        inflected = np.array([any(self.affixes.stems(key)) for key in self.survey.keys])
        return np.asarray(self._members @ (inflected * self.survey.counts) / self.counts.clip(1))

    @cached_property
    def matches(self) -> Matches:
        """Those of the base, since an ending makes another English word."""
        rows = np.array([self.survey.rows.get(key, -1) for key in self.numbers])
        return Matches(*(np.where(rows >= 0, kind[rows], 0) for kind in self.survey.matches))

    @cached_property
    def known(self) -> Array:
        """What the gazetteer says of the base or, if it never occurs bare, of its stem."""
        known = self.survey.gazetteer

        def odds(key: str) -> float:
            is_listed = key in known or key in known.everyday
            stems = () if is_listed else self.affixes.stems(key)
            return max((known.odds(stem) / 2 for stem in stems), default=known.odds(key))

        return np.array(list(map(odds, self.numbers)))

    @cached_property
    def letters(self) -> Matrix:
        return letter_features(list(self.numbers))

    @cached_property
    def commonest(self) -> Array:
        """The families to learn from: those of the vocabulary, up to a limit."""
        return np.argsort(-self.counts, kind="stable")[: min(_LEARNT_FROM, self.of_word.max() + 1)]

    @cached_property
    def contexts(self) -> list[Matrix | Array]:
        """Three views, each [family, feature]: its neighbours, its vector and their vectors."""
        if not self.survey.is_text:
            return []
        vectors = scaled(self._members, 1) @ self.survey.vectors.astype(np.float32)
        return [sparse.hstack(self.sides, "csr").sqrt(), vectors, np.hstack(self.beside(vectors))]

    @cached_property
    def sides(self) -> list[Matrix]:
        """Before and after: [family, neighbour], the share of each family and then of each mark."""
        if not self.survey.is_text:
            return []
        folding = sparse.block_diag([self._members.T, sparse.eye_array(MARK_KINDS)], "csr", "f4")
        neighbours, width = self._members @ self.survey.neighbours, folding.shape[0]
        return [scaled(neighbours[:, at : at + width] @ folding, 1) for at in (0, width)]

    def beside(self, values: Array) -> list[Array]:
        """For each side, the mean of a value of the neighbours, as [family, ...]."""
        return [side[:, : len(self)] @ values for side in self.sides]

    @cached_property
    def _members(self) -> Matrix:
        words = np.arange(len(self.of_word))
        return Matrix((np.ones(len(words), "f4"), (self.of_word, words)), (len(self), len(words)))


def _capitals(cases: Array) -> Array:
    """From 1 for a word that always has a capital to -1 for one that never has; 0 if unknown."""
    small, capital, _ = cases.T
    if min(np.mean(small > capital), np.mean(capital > small)) < _CASED_SHARE:
        return np.zeros(len(cases))
    return np.asarray((capital - small) / np.maximum(capital + small, 1))
