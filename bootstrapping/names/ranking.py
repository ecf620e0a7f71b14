"""A vocabulary in order of how likely each word is to be a name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from bootstrapping.errors import InputError
from bootstrapping.generators.base import prefixed, within
from bootstrapping.learners.bags import columns_of
from bootstrapping.model import Model
from bootstrapping.names.context_tagger import ContextTagger
from bootstrapping.names.contexts import Samples
from bootstrapping.names.english import Matches, match_english
from bootstrapping.names.families import Families
from bootstrapping.names.inflection import Affixes
from bootstrapping.names.likelihood import name_likelihoods
from bootstrapping.names.name_types import suggest_types
from bootstrapping.names.surveying import Survey
from bootstrapping.runtime.archive import Arrays, Document, Stored
from bootstrapping.runtime.jit import Array
from bootstrapping.text.entity_types import TYPES
from bootstrapping.text.orthography import Orthography

_WORTH_MINING = 0.25  # a mined pair has more tests to pass
_MOST_MINED = 6_000
_USES_OF_A_LISTED_WORD = 2  # with fewer on average, the list came without counts
_COMMONEST = 50
_LENGTH_OF_COMMON_NAMES = 0.85  # of the mean length
_MATCH_OF_COMMON_NAMES = 0.1


class RankedWord(NamedTuple):
    word: str
    uses: int
    likelihood: float  # shared by all forms of a base, like the type
    base: str
    type: str
    sentence: str  # empty unless the vocabulary was running text


@dataclass(frozen=True, eq=False)
class Ranking(Stored):
    orthography: Orthography
    affixes: Affixes
    lists_names: bool  # then no word is folded, or kept from mining without a verdict
    words: Sequence[str]
    keys: Sequence[str]
    bases: Sequence[str]
    samples: Samples
    counts: Array
    likelihoods: Array
    types: Array
    is_open: Array  # a base that nobody has given or judged
    tagger: ContextTagger | None = None  # for marking, once it has been taught
    # The survey's, for that teaching. They are not stored.
    vectors: Array = field(default_factory=lambda: np.zeros((0, 0)))

    kind = "a ranked vocabulary"

    def __iter__(self) -> Iterator[RankedWord]:
        """Every word, likeliest first."""
        return map(self._entry, self._order)

    def queue(self) -> Iterator[RankedWord]:
        """The words to ask about, likeliest first: one form of each, and none with an answer."""
        return map(self._entry, self._order[self.is_open[self._order]])

    def to_mine(self) -> list[str]:
        rows = self._order[self.is_open[self._order]]
        if not self.lists_names:
            rows = rows[self.likelihoods[rows] >= _WORTH_MINING][:_MOST_MINED]
        return [self.words[row] for row in rows]

    def find(self, word: str) -> RankedWord | None:
        """The word's entry or, for a form that the vocabulary lacks, that of its stem."""
        key = self.orthography.key(word)
        if key in self._rows:
            return self._entry(self._rows[key])
        stems = (self._entry(self._rows[s]) for s in self.affixes.stems(key) if s in self._rows)
        return next((stem for stem in stems if stem.word[0].isupper() == word[0].isupper()), None)

    @cached_property
    def verdicts(self) -> dict[str, bool]:
        """By key. Only a word that someone has judged is certain."""
        rows = np.flatnonzero(np.isin(self.likelihoods, (0, 1))).tolist()
        return {self.keys[row]: bool(self.likelihoods[row]) for row in rows}

    def likelihood(self, *keys: str) -> float:
        """Of the first of these that it has. Without any, an even chance."""
        rows = (self._rows[key] for key in keys if key in self._rows)
        return next((float(self.likelihoods[row]) for row in rows), 0.5)

    def parts(self) -> tuple[Document, Arrays]:
        document = {name: getattr(self, name) for name in _LISTS} | {
            "orthography": asdict(self.orthography),
            "affixes": [sorted(self.affixes.prefixes), sorted(self.affixes.suffixes)],
            "runs": self.samples.runs,
        }
        samples = {"sample stream": self.samples.stream, "sample spans": self.samples.spans}
        arrays = {name: getattr(self, name) for name in _ARRAYS} | samples
        if self.tagger:
            document["tagger"], own = self.tagger.parts()
            arrays |= prefixed("tagger", own)
        return document, arrays

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        fields: Document = document | arrays
        tagger = document.get("tagger")
        return cls(
            Orthography(**document["orthography"]),
            Affixes(*map(frozenset, document["affixes"])),
            samples=Samples(document["runs"], arrays["sample stream"], arrays["sample spans"]),
            tagger=tagger and ContextTagger.from_parts(tagger, within("tagger", arrays)),
            **{name: fields[name] for name in (*_LISTS, *_ARRAYS)},
        )

    def _entry(self, row: int) -> RankedWord:
        return RankedWord(
            self.words[row],
            int(self.counts[row]),
            float(self.likelihoods[row]),
            self.bases[row],
            TYPES[self.types[row]],
            self.samples.of(row),
        )

    @cached_property
    def _order(self) -> Array:
        return np.argsort(-self.likelihoods, kind="stable")

    @cached_property
    def _rows(self) -> dict[str, int]:
        return columns_of(self.keys)


_LISTS = ("lists_names", "words", "keys", "bases")
_ARRAYS = ("counts", "likelihoods", "types", "is_open")


def rank(
    survey: Survey,
    seeds: Iterable[str],
    verdicts: Mapping[str, bool] | None = None,
    types: Mapping[str, str] | None = None,
) -> Ranking:
    """`seeds` are the native sides of people's pairs, `verdicts` say which words are names and
    which are not, and `types` give some names one of TYPES."""
    key = survey.orthography.key
    if unknown := set((types or {}).values()) - set(TYPES):
        raise InputError(f"There is no type “{min(unknown)}”. Choose from: {', '.join(TYPES)}.")
    given = {key(word): word for name in seeds for word in name.split() if key(word)}
    judged = {key(w): is_name for w, is_name in (verdicts or {}).items() if key(w) in survey.rows}
    typed = {word: kind for name, kind in (types or {}).items() for word in key(name).split()}

    lists_names = not survey.is_text and _lists_names(survey.keys, survey.counts, survey.matches)
    affixes = Affixes() if lists_names else Affixes.learn(survey.keys)
    families = Families.of(survey, affixes, {*given, *judged, *typed})
    numbers, family = families.numbers, families.of_word
    is_seed = np.array([base in given for base in numbers])
    answers = {numbers[word]: is_name for word, is_name in judged.items()}
    likelihoods = name_likelihoods(families, is_seed, answers, lists_names)
    suggested = suggest_types(families, likelihoods, {numbers[w]: t for w, t in typed.items()})

    base_keys = np.array(list(numbers), object)[family]
    written = dict(zip(survey.keys, survey.words, strict=True))
    is_answered = is_seed | np.isin(np.arange(len(families)), list(answers))
    if not lists_names:  # The gazetteer has a country's name, which is seldom spelt by its sound.
        is_country = survey.gazetteer.is_country
        is_answered |= [any(map(is_country, (base, *affixes.stems(base)))) for base in numbers]
    return Ranking(
        survey.orthography,
        affixes,
        lists_names,
        survey.words,
        survey.keys,
        [
            written.get(base) or _cased_like(word, given.get(base) or base)
            for word, base in zip(survey.words, base_keys, strict=True)
        ],
        survey.samples,
        survey.counts,
        likelihoods[family],
        suggested[family],
        (base_keys == np.array(survey.keys, object)) & ~is_answered[family],
        vectors=survey.vectors,
    )


def _cased_like(form: str, base: str) -> str:
    """A seed may have been typed without its capital."""
    return base[0].upper() + base[1:] if form[0].isupper() else base


def is_uncounted(counts: Array) -> bool:
    """Someone chose the words of a list without counts, so they are taken for names."""
    return bool(counts.mean() < _USES_OF_A_LISTED_WORD)


def is_list_of_names(counts: Sequence[tuple[str, int]], model: Model) -> bool:
    """As `Ranking.lists_names`, without the cost of a survey. The commonest words come first."""
    keys = [model.key(word) for word, _ in counts]
    matches = match_english(keys[:_COMMONEST], model)
    return _lists_names(keys, np.array([count for _, count in counts]), matches)


def _lists_names(keys: Sequence[str], counts: Array, matches: Matches) -> bool:
    """A language's commonest words are short ones, and are no names in English."""
    lengths = np.array(list(map(len, keys)))
    return bool(
        is_uncounted(counts)
        or lengths[:_COMMONEST].mean() >= _LENGTH_OF_COMMON_NAMES * lengths.mean()
        or matches.famous[:_COMMONEST].mean() >= _MATCH_OF_COMMON_NAMES
    )
