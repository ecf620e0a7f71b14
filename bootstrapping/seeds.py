"""The pairs that people gave or rejected, turned the model's way, by match key and in words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from bootstrapping.alphabets.base import Alphabet
from bootstrapping.direction import Direction, Pairs
from bootstrapping.errors import InputError
from bootstrapping.spellings import MAX_LETTERS
from bootstrapping.text.cleaning import clean
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script, main_script, script_name
from bootstrapping.text.words import word_pairs

MIN_PAIRS = 10


def by_key(
    orthography: Orthography, alphabet: Alphabet, accepted: Pairs, rejected: Pairs
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Each name's accepted spellings as typed, and its rejected ones as keys. A rejection wins."""
    refused = defaultdict[str, list[str]](list)
    for name, spelling in rejected:
        refused[orthography.key(name)].append(alphabet.key(spelling))
    given = defaultdict[str, list[str]](list)
    for name, spelling in accepted:
        key, spelt = orthography.key(name), alphabet.key(spelling)
        if key and spelt and spelt not in refused.get(key, ()):
            given[key].append(clean(spelling))
    return dict(sorted(given.items())), dict(sorted(refused.items()))


@dataclass(frozen=True)
class Seeds:
    direction: Direction
    script: str  # the one that is read
    given: Mapping[str, Sequence[str]]
    rejected: Mapping[str, Sequence[str]]
    # By a word's key and then its folded spelling, the first pair that holds them.
    words: Mapping[str, Mapping[str, tuple[str, str]]]
    borrowed: Set[str]  # those of the words that only a related language has

    @classmethod
    def of(
        cls,
        pairs: Pairs,
        rejected: Pairs = (),
        orthography: Orthography | None = None,
        borrowed: Pairs = (),
        *,
        reverse: bool = False,
        dictionary: Iterable[str] = (),
    ) -> "Seeds":
        pairs, borrowed = list(pairs), list(borrowed)
        direction = Direction.of(pairs + borrowed, orthography, reverse, dictionary)
        pairs, rejected, borrowed = map(direction.turned, (pairs, rejected, borrowed))
        given, refused = by_key(direction.orthography, direction.alphabet, pairs, rejected)
        lent, _ = by_key(direction.orthography, direction.alphabet, borrowed, rejected)
        if pairs and not given and not refused:
            raise InputError("No pair has a native name and an English spelling in Latin letters.")
        script, names = main_script(given or lent), len(given | lent)
        if script is None or names < MIN_PAIRS:
            raise InputError(
                f"Too few pairs: training needs {MIN_PAIRS} different names, and has {names}."
            )
        if lent and not any(in_script(key, script) for key in lent):
            raise InputError(f"The borrowed pairs are not in {script_name(script)} letters.")
        own, others = _words(direction, pairs, given), _words(direction, borrowed, lent)
        return cls(direction, script, given, refused, others | own, others.keys() - own.keys())


def _words(
    direction: Direction, pairs: Pairs, accepted: Mapping[str, Sequence[str]]
) -> dict[str, dict[str, tuple[str, str]]]:
    words: dict[str, dict[str, tuple[str, str]]] = {}
    for pair, as_given in zip(pairs, direction.turned(pairs), strict=True):
        key = direction.orthography.key(pair[0])
        if clean(pair[1]) in accepted.get(key, ()):
            for word, spelling in word_pairs(key, direction.alphabet.fold(pair[1])):
                if 0 < len(direction.alphabet.spell(spelling)) <= MAX_LETTERS:
                    words.setdefault(word, {}).setdefault(spelling, as_given)
    return words
