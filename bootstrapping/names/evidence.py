"""How likely each word of a text is to be a name there, and a place rather than a person."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from bootstrapping.names.bases import Reading, read
from bootstrapping.names.context_tagger import ContextTagger
from bootstrapping.names.known import length_of
from bootstrapping.names.phrases import Phrase, phrases_of
from bootstrapping.names.ranking import Ranking
from bootstrapping.names.saved import Saved
from bootstrapping.names.tokens import HYPHENS, Case, Token
from bootstrapping.names.usage import Usage
from bootstrapping.runtime.jit import Array

SURE = 12.0  # log odds
_FURTHEST = 6.0  # that the ranking is believed

# Log odds, fitted on development text in six languages, with and without a vocabulary.
NAME = {
    "any word": -2.4,
    "known": 0.8,
    "an everyday word": -1.0,
    "an English name": 1.0,
    "a famous name": 1.0,
    "two English names": 0.8,
    "spelt unlike other words": 0.19,
    "in a pair": 0.8,
    "paired with an English name": 1.5,
    "its affixes": 0.2,
    "one letter": -4.0,
    "very common": -0.85,
    "very common and known": 0.4,
    "ranked as a name": 0.13,
    "a capital": 4.2,
    "a forced capital": 0.0,
    "a capital elsewhere": 2.3,
    "small elsewhere": -1.9,
    "a tagger": 0.2,
    "its neighbours here": 0.3,
    "its neighbours everywhere": 1.3,
    "after a name": 0.7,
    "an ordinary word before a name": -1.5,
}
PLACE_OR_PERSON = {
    "any word": -0.5,
    "a known place": 1.0,
    "an English place": 1.5,
    "an English name": -1.0,
    "an affix": 0.8,
    "a place's neighbours": 1.5,
}


class Judged(NamedTuple):
    tokens: Sequence[Token]  # of a line
    readings: Sequence[Sequence[Reading]]  # none for a token that cannot be a name
    odds: Array  # [token]: of a name
    place_odds: Array
    phrases: Sequence[Phrase]


@dataclass(frozen=True)
class Passage:
    """Some lines, with all that can be said of their words without a tagger."""

    lines: Sequence[Sequence[Token]]
    readings: Sequence[Sequence[Reading]]  # [token of any line]
    own: Mapping[str, Array]  # by clue, each [token]
    said: Array  # [token]: SURE or -SURE where nothing is left to weigh, and otherwise 0
    phrases: Sequence[Sequence[Phrase]]  # [line]

    @classmethod
    def of(
        cls, lines: Sequence[Sequence[Token]], saved: Saved, usage: Usage, ranking: Ranking | None
    ) -> "Passage":
        tokens = list(chain.from_iterable(lines))
        kinds = list(dict.fromkeys((t.key, t.case) for t in tokens))
        words = [kind for kind in kinds if kind[0] and kind[1] != Case.SMALL]
        found = read([(key, case is not Case.NONE) for key, case in words], usage, saved)
        readings = dict(zip(words, found, strict=True))
        small = {key for key, case in kinds if case is Case.SMALL}
        capitals = {r[0].cut.base for (_, case), r in readings.items() if case is Case.CAPITAL}
        judge = _Judge(saved, usage, ranking, small, capitals)
        clues = [judge.clues(*word, some[0]) for word, some in readings.items()]
        numbers = {word: row for row, word in enumerate(words)}
        rows = np.array([numbers.get((t.key, t.case), -1) for t in tokens], np.int64)
        own = {
            clue: np.array([*(each.get(clue, 0) for each in clues), 0], float)[rows]
            for clue in (*NAME, *PLACE_OR_PERSON, "said", "an ordinary English word")
        }
        said = np.where(rows >= 0, own.pop("said"), -SURE)
        phrases, offset = [list(phrases_of(line, usage, saved)) for line in lines], 0
        for line, some in zip(lines, phrases, strict=True):
            for start, stop, _ in some:
                said[offset + start : offset + stop] = SURE
            offset += len(line)
        return cls(lines, [readings.get((t.key, t.case), ()) for t in tokens], own, said, phrases)

    @property
    def words(self) -> list[list[str]]:
        return [[token.text for token in line] for line in self.lines]

    @property
    def bases(self) -> list[str]:
        return [some[0].cut.base if some else "" for some in self.readings]

    def judged(self, tagger: ContextTagger | None) -> Iterator[Judged]:
        clues, start = self.clues(tagger), 0
        odds = np.where(self.said, self.said, _weighed(clues, NAME))
        place_odds = _weighed(clues, PLACE_OR_PERSON)
        for line, phrases in zip(self.lines, self.phrases, strict=True):
            part = slice(start, start := start + len(line))
            yield Judged(line, self.readings[part], odds[part], place_odds[part], phrases)

    def clues(self, tagger: ContextTagger | None) -> dict[str, Array]:
        clues = dict(self.own)
        if tagger and len(self.said):
            here = tagger.odds(self.words)
            everywhere = tagger.pooled(self.bases, here)
            # Most words that open a sentence have a capital, and so get labelled as names.
            heard = clues["any word"] - clues["a forced capital"]
            clues["a tagger"], clues["its neighbours here"] = heard, heard * here[:, 0]
            clues["its neighbours everywhere"] = heard * everywhere[:, 0]
            clues["a place's neighbours"] = everywhere[:, 1]
        likely = np.append(expit(np.where(self.said, self.said, _weighed(clues, NAME))), 0)
        before, after = _neighbours(self.lines)
        name = np.append(clues["an English name"] * (clues["very common"] == 0), 0)
        clues["two English names"] = name[:-1] * np.maximum(name[before], name[after])
        clues["an ordinary word before a name"] = clues["an ordinary English word"] * likely[after]
        return clues | {"after a name": likely[before]}


@dataclass(frozen=True)
class _Judge:
    saved: Saved
    usage: Usage
    ranking: Ranking | None
    small: set[str]  # the words that this text writes so
    capitals: set[str]

    def clues(self, key: str, case: Case, reading: Reading) -> dict[str, float]:
        base, known = reading.cut.base, self.usage.known
        is_small = any(k in self.small or self.usage.is_small(k) for k in (key, base))
        likelihood = self.ranking.likelihood(base, key) if self.ranking else 0.5
        common = self.usage.commonness(key) * (1 - reading.clues["a famous name"] / 2)
        paired = length_of(base) / (1 + 3 * common)
        return {
            **reading.clues,
            "any word": 1,
            "said": self._said(key, base, is_open=is_small and case is Case.FORCED),
            "known": max(known.odds(base), 0),
            "an everyday word": any(k in known.everyday and k not in known for k in (key, base)),
            "in a pair": paired * self.saved.is_paired(base),
            "paired with an English name": paired * self.saved.has_english_name(base),
            "one letter": len(key) == 1 and case is Case.NONE,  # as in an abbreviated title
            "very common": common,
            "very common and known": common * max(known.odds(base), 0),
            "ranked as a name": min(max(logit(likelihood), -_FURTHEST), _FURTHEST),
            "a capital": case in (Case.CAPITAL, Case.ACRONYM),
            "a forced capital": case is Case.FORCED,
            "a capital elsewhere": case is Case.FORCED and base in self.capitals,
            "small elsewhere": case is not Case.NONE and is_small,
            "a known place": known.place_odds(base),
            "an affix": base != key,
        }

    def _said(self, key: str, base: str, *, is_open: bool) -> float:
        """`is_open` where a sentence begins with a word that may be a name only elsewhere."""
        if self.saved.is_no_name(key) or self.saved.is_no_name(base):
            return -SURE
        return SURE * (self.saved.is_name(base) and not is_open)


def _weighed(clues: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    return np.asarray(sum(weight * clues[clue] for clue, weight in weights.items()))


def _neighbours(lines: Sequence[Sequence[Token]]) -> Array:
    """[side, token]: the token beside it on its line, past a hyphen; -1 for none."""
    sides = np.full((2, sum(map(len, lines))), -1)
    offset = 0
    for line in lines:
        places = [offset + at for at, token in enumerate(line) if token.text not in HYPHENS]
        sides[0, places[1:]], sides[1, places[:-1]] = places[:-1], places[1:]
        offset += len(line)
    return sides
