"""Capitals, and the other things that a folded spelling has lost."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bootstrapping.alphabets.base import Alphabet
from bootstrapping.soundness import require
from bootstrapping.whole_names.parts import Name, Part

_SHARE_IN_CAPITALS = 0.3  # of the pairs; past it, capitals are a habit and mark no acronym
_LONGEST_ACRONYM, _LONGEST_PARTICLE = 5, 3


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
    def fit(cls, alphabet: Alphabet, forms: Mapping[str, str], spellings: Iterable[str]) -> "Casing":
        typed = list(spellings)
        most = _SHARE_IN_CAPITALS * len(typed)
        upper, lower = sum(map(str.isupper, typed)), sum(map(str.islower, typed))
        return cls(alphabet, forms, upper <= most, lower <= most)

    def word(self, folded: str) -> str:
        form = self.forms.get(folded)
        return form if form and not form.islower() else self.alphabet.as_name(folded)

    def typed(self, spelling: str, source: Part) -> str:
        """What a person typed, unless all of it is in one case for no reason."""
        spelling = self.alphabet.as_typed(spelling)
        if spelling.isupper():
            is_short = max(map(len, spelling.split())) <= _LONGEST_ACRONYM
            is_meant = self.has_acronyms and is_short and source.text == source.text.upper()
        else:
            is_meant = not spelling.islower() or (self.has_particles and " " not in spelling)
        return spelling if is_meant else self.word(spelling.lower())

    def in_context(self, text: str, name: Name, at: int) -> str:
        """A guess for this whole part of the name, as an acronym or a particle if it is one."""
        source, is_inner = name.parts[at].text, 0 < at < len(name.parts) - 1
        if any(part.text.istitle() for part in name.parts):  # the name's own capitals tell
            if source.isupper() and 1 < len(source) <= _LONGEST_ACRONYM:
                return text.upper()
            is_particle = source.islower() and len(source) <= _LONGEST_PARTICLE
        else:
            is_particle = self.forms.get(text.lower(), "").islower()
        return text.lower() if is_particle and is_inner else text
