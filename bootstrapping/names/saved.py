"""What people have said about words: their pairs, their glossary and their verdicts."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property

from bootstrapping.model import Model
from bootstrapping.names.english import is_english_name, is_ordinary_word
from bootstrapping.names.glossary import Glossary
from bootstrapping.names.known import by_stem, first_words


@dataclass(frozen=True)
class Saved:
    """All by match key."""

    model: Model
    glossary: Glossary = field(default_factory=Glossary)
    verdicts: Mapping[str, bool] = field(default_factory=dict)
    types: Mapping[str, str] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return self.is_name(key) or key in self.model.memory.given

    @cached_property
    def first_words(self) -> Set[str]:
        return first_words(self.model.memory.given) | first_words(self.types)

    @cached_property
    def by_stem(self) -> Mapping[str, str]:
        return by_stem([*self.model.memory.counts, *self.model.memory.given])

    def with_stem(self, stem: str) -> str | None:
        return self.glossary.by_stem(self.model).get(stem) or self.by_stem.get(stem)

    def is_name(self, key: str) -> bool:
        """Beyond doubt. A pair in lower case may be any word that someone has spelt."""
        if self.glossary.spellings(key, self.model) or key in self.types:
            return True
        spellings = self.model.memory.given.get(key, ())
        return self.verdicts.get(key, False) or not all(map(str.islower, spellings))

    def is_no_name(self, key: str) -> bool:
        return self.verdicts.get(key) is False and not self.is_name(key)

    def is_inside_a_name(self, key: str) -> bool:
        """As Macron is, once Emmanuel Macron has been accepted."""
        return key in self.model.memory.counts

    def is_paired(self, key: str) -> bool:
        """With anything but an ordinary English word."""
        spellings = (*self.model.memory.given.get(key, ()), *self.model.memory.counts.get(key, ()))
        return not all(map(is_ordinary_word, spellings))

    def has_english_name(self, key: str) -> bool:
        memory = self.model.memory
        spellings = (*memory.given.get(key, ()), *memory.counts.get(key, ()))
        return any(map(is_english_name, spellings))
