"""The pairs that people gave, checked and broken into words."""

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


@dataclass(frozen=True)
class Seeds:
    orthography: Orthography
    script: str
    given: Mapping[str, Sequence[str]]  # by a name's key, English as typed
    rejected: Mapping[str, Sequence[str]]  # by a name's key, English folded
    # By a word's key and then its folded spelling, the first pair that holds them.
    words: Mapping[str, Mapping[str, tuple[str, str]]]

    @classmethod
    def of(
        cls,
        pairs: Iterable[tuple[str, str]],
        rejected: Iterable[tuple[str, str]],
        orthography: Orthography | None,
    ) -> "Seeds":
        pairs = list(pairs)
        orthography = orthography or Orthography.infer(native for native, _ in pairs)
        refused = defaultdict[str, list[str]](list)
        for native, english in rejected:
            refused[orthography.key(native)].append(fold_english(english))
        given = defaultdict[str, list[str]](list)
        words = defaultdict[str, dict[str, tuple[str, str]]](dict)
        for native, english in pairs:
            key, folded = orthography.key(native), fold_english(english)
            if key and folded and folded not in refused.get(key, ()):
                given[key].append(clean(english))
                for word, spelling in word_pairs(key, folded):
                    if len(spelling) <= MAX_LETTERS:
                        words[word].setdefault(spelling, (native, english))
        script = main_script(given)
        if pairs and not given:
            raise InputError("No pair has a native name and an English spelling in Latin letters.")
        if script is None or min(len(given), len(words)) < MIN_PAIRS:
            found = min(len(given), len(words))
            raise InputError(f"Too few pairs: training needs {MIN_PAIRS} names, and has {found}.")
        return cls(orthography, script, dict(given), dict(refused), dict(words))
