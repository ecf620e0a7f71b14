"""Fold inflected forms into their base word, with affixes that the vocabulary itself shows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bootstrapping.runtime.jit import Array

_LONGEST_PREFIX = 2
_LONGEST_SUFFIX = 4
_SHORTEST_STEM = 3
_WORDS_TO_LEARN_FROM = 30_000  # among many more, nearly any cut leaves a word
_MIN_STEMS = 3
_SHARE_OF_THE_COMMONEST = 0.04  # of the stems that the commonest affix takes
_SHARE_THAT_LEAVE_A_WORD = 0.12
_SURE = 0.5
_RAREST_BASE = 0.02  # its count over that of its form


@dataclass(frozen=True)
class Affixes:
    prefixes: Collection[str] = ()
    suffixes: Collection[str] = ()

    @classmethod
    def learn(cls, keys: Sequence[str]) -> "Affixes":
        """From words in order of frequency."""
        words = keys[:_WORDS_TO_LEARN_FROM]
        suffixes = _endings(dict.fromkeys(words), _LONGEST_SUFFIX)
        prefixes = _endings(dict.fromkeys(word[::-1] for word in words), _LONGEST_PREFIX)
        commonest = max((*suffixes.values(), *prefixes.values()), default=0)
        least = max(_MIN_STEMS, _SHARE_OF_THE_COMMONEST * commonest)
        return cls(
            {prefix[::-1] for prefix, stems in prefixes.items() if stems >= least},
            {suffix for suffix, stems in suffixes.items() if stems >= least},
        )

    def stems(self, key: str) -> Iterator[str]:
        """What is left without one affix, longest first."""
        for length in _lengths(key, _LONGEST_SUFFIX):
            if key[-length:] in self.suffixes:
                yield key[:-length]
            if key[:length] in self.prefixes:
                yield key[length:]


class Clues(NamedTuple):
    """Each is [word]."""

    counts: Array
    capitals: Array  # 1 if it is written with a capital, -1 if without, 0 if that is not known
    own_name: Array  # how surely it is a name as it stands


def fold(keys: Sequence[str], affixes: Affixes, clues: Clues, fixed: Container[str]) -> list[str]:
    """Each word's base. `fixed` are names that people gave, which need not be among the words."""
    rows = {key: row for row, key in enumerate(keys)}
    counts, capitals, own_name = (clue.tolist() for clue in clues)

    def may_join(form: int, base: int) -> bool:
        # Martin is no form of the noun mart: it has a capital, and is far more of a name.
        return bool(
            counts[base] >= _RAREST_BASE * counts[form]
            and capitals[form] * capitals[base] >= 0
            and own_name[form] < max(_SURE, 2 * own_name[base])
        )

    bases = list(keys)
    without_base = defaultdict[str, list[int]](list)
    for row in sorted(range(len(keys)), key=lambda row: len(keys[row])):
        stems = list(affixes.stems(keys[row]))
        for stem in () if keys[row] in fixed else stems:
            if may_join(row, rows[stem]) if stem in rows else stem in fixed:
                bases[row] = bases[rows[stem]] if stem in rows else stem
                break
        else:
            for stem in stems:
                without_base[stem].append(row)

    # The bare name may never occur. Then its commonest form stands for it: we invent no words.
    leaders: dict[str, str] = {}
    for stem, forms in without_base.items():
        first, *others = sorted(forms)
        for row in others if len(stem) > _SHORTEST_STEM else ():
            if keys[row] not in fixed and may_join(row, first) and own_name[row] < _SURE:
                leaders.setdefault(keys[row], keys[first])
    for key in sorted(leaders, key=rows.__getitem__):
        leaders[key] = leaders.get(leaders[key], leaders[key])
    return [leaders.get(base, base) for base in bases]


def _lengths(word: str, longest: int) -> range:
    return range(1, min(longest, len(word) - _SHORTEST_STEM) + 1)


def _endings(words: Collection[str], longest: int) -> dict[str, int]:
    """The endings that often leave another word when cut off, with how many they leave."""
    cuts, forms = Counter[str](), defaultdict[str, list[str]](list)
    for word in words:
        for length in _lengths(word, longest):
            cuts[word[-length:]] += 1
            if word[:-length] in words:
                forms[word[-length:]].append(word)
    if not forms:
        return {}
    commonest = max(forms, key=lambda ending: len(forms[ending]))
    usual_share = len(forms[commonest]) / len(words)

    def inflects(ending: str) -> bool:
        # One that makes a new word, as -yan makes a surname, can be followed by a case ending.
        followed = sum(form + commonest in words for form in forms[ending])
        return followed <= usual_share * len(forms[ending]) + 1

    return {
        ending: len(found)
        for ending, found in forms.items()
        if len(found) >= _SHARE_THAT_LEAVE_A_WORD * cuts[ending] and inflects(ending)
    }
