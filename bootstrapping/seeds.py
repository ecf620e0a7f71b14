"""The pairs that people gave or rejected, by match key, and broken into words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bootstrapping.errors import InputError
from bootstrapping.spellings import MAX_LETTERS
from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import fold_english
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import main_script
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

    @classmethod
    def of(cls, pairs: Pairs, rejected: Pairs, orthography: Orthography | None) -> "Seeds":
        pairs = list(pairs)
        orthography = orthography or Orthography.infer(native for native, _ in pairs)
        given, refused = by_key(orthography, pairs, rejected)
        if pairs and not given and not refused:
            raise InputError("No pair has a native name and an English spelling in Latin letters.")
        words = defaultdict[str, dict[str, tuple[str, str]]](dict)
        for native, english in pairs:
            key = orthography.key(native)
            if clean(english) in given.get(key, ()):
                for word, spelling in word_pairs(key, fold_english(english)):
                    if len(spelling) <= MAX_LETTERS:
                        words[word].setdefault(spelling, (native, english))
        script = main_script(given)
        if script is None or len(given) < MIN_PAIRS:
            raise InputError(
                f"Too few pairs: training needs {MIN_PAIRS} different names, and has {len(given)}."
            )
        return cls(orthography, script, given, refused, dict(words))
