"""How names are called in the language, which is often a translation. No model learns from it."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from bootstrapping.model import Model
from bootstrapping.names.known import by_stem, first_words
from bootstrapping.text.folding import ENGLISH_LANGUAGE
from bootstrapping.text.orthography import Orthography

_ENGLISH = Orthography(ENGLISH_LANGUAGE)
# As encyclopaedias tell titles apart: Georgia (country).
_qualifier = re.compile(r"(?<=\S)\s*[(（][^()（）]*[)）]$")


class Term(NamedTuple):
    native: str
    english: str

    @property
    def key(self) -> str:
        return english_key(self.plain.english)

    @property
    def plain(self) -> "Term":
        return Term(_qualifier.sub("", self.native), _qualifier.sub("", self.english))

    @property
    def is_qualified(self) -> bool:
        return _qualifier.search(self.english) is not None


def english_key(name: str) -> str:
    return _ENGLISH.key(name.replace(".", "").replace("&", " and "))


class Glossary:
    def __init__(self, terms: Iterable[tuple[str, str]] = ()) -> None:
        """From (native, English). An earlier term comes before a later one of the same name."""
        in_order = sorted(map(Term._make, terms), key=lambda term: term.is_qualified)
        self._terms = list(dict.fromkeys(term.plain for term in in_order))
        self._indexes: dict[Orthography, _Index] = {}

    def __len__(self) -> int:
        return len(self._terms)

    def spellings(self, name: str, model: Model) -> list[str]:
        """Of a name on the side that the model reads. Case, spaces and punctuation do not count."""
        key = english_key(name) if model.is_reverse else model.key(name)
        return self._index(model).spellings.get(key.replace(" ", ""), [])

    def first_words(self, model: Model) -> Set[str]:
        return self._index(model).first_words

    def by_stem(self, model: Model) -> Mapping[str, str]:
        return self._index(model).by_stem

    def _index(self, model: Model) -> "_Index":
        orthography = model.direction.orthography
        if orthography not in self._indexes:
            key = english_key if model.is_reverse else model.key
            terms = [(key(name), other) for name, other in model.direction.turned(self._terms)]
            spellings: dict[str, list[str]] = {}
            for name, spelling in terms:
                spellings.setdefault(name.replace(" ", ""), []).append(spelling)
            spellings.pop("", None)
            names = [name for name, _ in terms if name]
            self._indexes[orthography] = _Index(spellings, first_words(names), by_stem(names))
        return self._indexes[orthography]


class _Index(NamedTuple):
    spellings: Mapping[str, list[str]]
    first_words: Set[str]
    by_stem: Mapping[str, str]
