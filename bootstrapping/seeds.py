"""The pairs that people gave or rejected, by match key, and broken into words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from bootstrapping.errors import InputError
from bootstrapping.spellings import MAX_LETTERS
from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import fold_english
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script, main_script, script_name
from bootstrapping.text.words import word_pairs

MIN_PAIRS = 10

Pairs = Iterable[tuple[str, str]]


def by_key(
    orthography: Orthography, accepted: Pairs, rejected: Pairs
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Each name's accepted spellings as typed, and its rejected ones folded. A rejection wins."""
    refused = defaultdict[str, list[str]](list)
    for native, english in rejected:
        refused[orthography.key(native)].append(fold_english(english))
    given = defaultdict[str, list[str]](list)
    for native, english in accepted:
        key, folded = orthography.key(native), fold_english(english)
        if key and folded and folded not in refused.get(key, ()):
            given[key].append(clean(english))
    return dict(sorted(given.items())), dict(sorted(refused.items()))


@dataclass(frozen=True)
class Seeds:
    orthography: Orthography
    script: str
    given: Mapping[str, Sequence[str]]
    rejected: Mapping[str, Sequence[str]]
    # By a word's key and then its folded spelling, the first pair that holds them.
    words: Mapping[str, Mapping[str, tuple[str, str]]]
    borrowed: Set[str]  # those of the words that only a related language has

    @classmethod
    def of(
        cls, pairs: Pairs, rejected: Pairs, orthography: Orthography | None, borrowed: Pairs = ()
    ) -> "Seeds":
        pairs, rejected, borrowed = list(pairs), list(rejected), list(borrowed)
        orthography = orthography or Orthography.infer(native for native, _ in pairs + borrowed)
        given, refused = by_key(orthography, pairs, rejected)
        lent, _ = by_key(orthography, borrowed, rejected)
        if pairs and not given and not refused:
            raise InputError("No pair has a native name and an English spelling in Latin letters.")
        script, names = main_script(given or lent), len(given | lent)
        if script is None or names < MIN_PAIRS:
            raise InputError(
                f"Too few pairs: training needs {MIN_PAIRS} different names, and has {names}."
            )
        if lent and not any(in_script(key, script) for key in lent):
            raise InputError(f"The borrowed pairs are not in {script_name(script)} letters.")
        own, others = _words(orthography, pairs, given), _words(orthography, borrowed, lent)
        return cls(orthography, script, given, refused, others | own, others.keys() - own.keys())


def _words(
    orthography: Orthography, pairs: Pairs, accepted: Mapping[str, Sequence[str]]
) -> dict[str, dict[str, tuple[str, str]]]:
    words: dict[str, dict[str, tuple[str, str]]] = {}
    for native, english in pairs:
        key = orthography.key(native)
        if clean(english) in accepted.get(key, ()):
            for word, spelling in word_pairs(key, fold_english(english)):
                if len(spelling) <= MAX_LETTERS:
                    words.setdefault(word, {}).setdefault(spelling, (native, english))
    return words
