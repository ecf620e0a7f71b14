"""Capitals, and the other things that a folded spelling has lost."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bootstrapping.runtime.validation import require
from bootstrapping.symbols.alphabets.base import Alphabet
from bootstrapping.text.parts import Kind, Name, Part

_SHARE_IN_CAPITALS = 0.3  # of the pairs; past it, capitals are a habit and mark no acronym
_LONGEST_ACRONYM, _LONGEST_PARTICLE = 5, 3


class Role(Enum):
    """What a part is in its name, as far as its place and its own capitals tell."""

    PIECE = auto()  # of a word that was cut
    WORD = auto()
    INNER = auto()  # between other words, in a name without telling capitals
    PARTICLE = auto()
    ACRONYM = auto()


@dataclass(frozen=True)
class Casing:
    alphabet: Alphabet
    # The words that the dictionary does not write with one capital: McCartney, O'Connor, van.
    forms: Mapping[str, str]
    has_acronyms: bool
    has_particles: bool

    def __post_init__(self) -> None:
        require(all(isinstance(form, str) and form for form in self.forms.values()))

    @classmethod
    def fit(
        cls, alphabet: Alphabet, forms: Mapping[str, str], spellings: Iterable[str]
    ) -> "Casing":
        typed = list(spellings)
        most = _SHARE_IN_CAPITALS * len(typed)
        upper, lower = sum(map(str.isupper, typed)), sum(map(str.islower, typed))
        return cls(alphabet, forms, upper <= most, lower <= most)

    def word(self, folded: str) -> str:
        form = self.forms.get(folded)
        return self.alphabet.as_name(folded) if not form or form.islower() else form

    def typed(self, spelling: str, source: Part) -> str:
        """What a person typed, unless all of it is in one case for no reason."""
        spelling = self.alphabet.as_typed(spelling)
        if spelling.isupper():
            is_short = max(map(len, spelling.split())) <= _LONGEST_ACRONYM
            is_meant = self.has_acronyms and is_short and source.text == source.text.upper()
        else:
            is_meant = not spelling.islower() or (self.has_particles and " " not in spelling)
        return spelling if is_meant else self.word(spelling.lower())

    def guess(self, folded: str, role: Role) -> str:
        if role is Role.ACRONYM:
            return folded.upper()
        is_particle = role is Role.INNER and self.forms.get(folded, "").islower()
        return folded if is_particle or role is Role.PARTICLE else self.word(folded)


def role_of(name: Name, at: int) -> Role:
    text, is_inner = name.parts[at].text, 0 < at < len(name.parts) - 1
    if text.istitle():
        return Role.WORD
    if not any(part.text.istitle() and part.kind is Kind.WORD for part in name.parts):
        return Role.INNER if is_inner else Role.WORD
    if text.isupper() and len(text) <= _LONGEST_ACRONYM:
        return Role.ACRONYM
    is_particle = is_inner and text.islower() and len(text) <= _LONGEST_PARTICLE
    return Role.PARTICLE if is_particle else Role.WORD
