"""How a language's words are used, as far as a vocabulary and our dependencies show it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from bootstrapping.names.inflection import Affixes
from bootstrapping.names.known import WELL_KNOWN, Gazetteer
from bootstrapping.names.letters import LetterModel
from bootstrapping.names.tokens import Case, Token

LONGEST_PREFIX, LONGEST_SUFFIX = 2, 4
_WORDS_TO_LEARN_FROM = 40_000
_COMMON_SHARE = 3e-4
_SHORT_TEXT = 25_000  # words; in a shorter one the person whom it is about has a large share
# Before known names show their affixes: how many names the guess is worth, and how much of any
# word's chance to begin or end so is left to an affix that no word is seen to take.
_STRENGTH, _UNSEEN = 30.0, 0.1
_RARE, _LINKED = 2e-5, 0.3


class Usage:
    """An affix is written with a hyphen where the name stands: "የ-", "-ում"."""

    def __init__(
        self, known: Gazetteer, keys: Sequence[str], words: Sequence[str], counts: Sequence[float]
    ) -> None:
        """The vocabulary's words as most often written, the commonest first."""
        self.known = known
        self._written = {**known.sample, **dict(zip(keys, words, strict=True))}
        self._small = {k for k, w in (*known.sample.items(), *self._written.items()) if w.islower()}
        total = max(sum(counts), _SHORT_TEXT)
        self._shares = {key: count / total for key, count in zip(keys, counts, strict=True)}
        self._keys = [*dict.fromkeys([*keys, *known.sample, *known.shares])][:_WORDS_TO_LEARN_FROM]
        self._learnt = Affixes.learn(self._keys)
        self._edges, self._by_names, self._forms = (Counter[str]() for _ in range(3))
        self._chances: dict[str, float] = {}
        self._names = self._count_affixes()

    @classmethod
    def of_tokens(cls, known: Gazetteer, tokens: Sequence[Token]) -> "Usage":
        counts = Counter(token.key for token in tokens if token.key).most_common()
        forms = Counter((t.key, t.text) for t in tokens if t.key and t.case is not Case.FORCED)
        written = {t.key: t.text for t in tokens} | dict(f for f, _ in forms.most_common()[::-1])
        keys = [key for key, _ in counts]
        return cls(known, keys, [written[key] for key in keys], [count for _, count in counts])

    def __contains__(self, key: str) -> bool:
        return key in self._written or key in self.known.shares

    def is_small(self, key: str) -> bool:
        """Whether it is mostly written in lower case."""
        return key in self._small

    def commonness(self, key: str) -> float:
        """0 but for the commonest words, which are seldom names."""
        share = max(self._shares.get(key, 0), self.known.shares.get(key, 0))
        return math.log(max(share / _COMMON_SHARE, 1))

    def forms(self, key: str) -> int:
        """How many words are this one with an affix."""
        return self._forms[key]

    def chance(self, affix: str) -> float:
        """That a name takes it."""
        if affix not in self._chances:
            self._chances[affix] = self._chance(affix)
        return self._chances[affix]

    @cached_property
    def letters(self) -> LetterModel:
        """Of the words that are not known for names."""
        return LetterModel([key for key in self._keys if key not in self.known])

    def _chance(self, affix: str) -> float:
        is_suffix = affix[0] == "-"
        if is_suffix and affix[1:].startswith(self.known.surname_endings):
            return _RARE
        guess = self._edges[affix] / len(self._keys or [0])
        guess *= 1 if self._is_learnt(affix) else _UNSEEN
        # One name with an affix may be an accident.
        seen = max(self._by_names[affix] - 1, 0)
        # A letter may link an ending to a name, as a glide does after a vowel.
        linked = _LINKED * self.chance(f"-{affix[2:]}") if is_suffix and affix[3:] else 0
        return max((seen + _STRENGTH * guess) / (self._names + _STRENGTH), linked)

    def _is_learnt(self, affix: str) -> bool:
        return affix[1:] in self._learnt.suffixes or affix[:-1] in self._learnt.prefixes

    def _count_affixes(self) -> int:
        """Also gives the number of known names that occur, in any form."""
        known, names = self.known, set()
        for key in self._keys:
            if key in known:
                names.add(key)
                continue
            has_capital = self._written.get(key, "")[:1].isupper()
            for affix, rest in _one_affix(key):
                self._edges[affix] += 1
                self._forms[rest] += self._is_learnt(affix)
                if rest not in known or known.odds(rest) < WELL_KNOWN:
                    continue
                names.add(rest)
                # A country with an ending is most often an adjective, as Japanese is.
                is_adjective = key in known.everyday or (
                    known.is_country(rest) and affix[0] == "-" and not self._is_learnt(affix)
                )
                self._by_names[affix] += has_capital or not (is_adjective or self.is_small(key))
        return len(names)


def _one_affix(key: str) -> Iterator[tuple[str, str]]:
    for length in range(1, min(LONGEST_SUFFIX, len(key) - 2) + 1):
        yield f"-{key[-length:]}", key[:-length]
        if length <= LONGEST_PREFIX:
            yield f"{key[:length]}-", key[length:]
