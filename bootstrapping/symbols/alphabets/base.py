"""What a model writes in.

Inside the engine a spelling is a string of signs (`spellings.SIGNS`), one for each symbol of the
alphabet. An alphabet turns text into signs and back, and knows which signs sound alike.
"""

from typing import Protocol

from bootstrapping.runtime.jit import Array


class Alphabet(Protocol):
    script: str
    signs: str  # those in use
    vowels: str  # signs, like the glides
    glides: str
    # [state, symbol]: the next state of a well-formed spelling, or -1. It starts in state 0.
    forms: Array
    identity: str  # differs between alphabets that spell any text differently

    def key(self, text: str) -> str:
        """The form in which two ways to type one spelling are equal."""

    def fold(self, text: str) -> str:
        """The form that is learnt and guessed: words in lower case, joined by one space."""

    def spell(self, word: str) -> str:
        """A folded word as signs; empty if the alphabet cannot write it."""

    def split(self, signs: str) -> list[str]:
        """The signs of each character."""

    def read(self, text: Array) -> list[str]:
        """Rows of symbols as folded words."""

    def as_name(self, folded: str, /) -> str: ...

    def as_typed(self, spelling: str) -> str:
        """What a person typed, in the set of characters that the alphabet writes."""

    def label(self, chunk: str) -> str:
        """Signs as they can be shown, even if they are only a part of a character."""

    def expected_chunks(self, romanised: str) -> dict[str, float]:
        """How a unit with this romanisation may be written, before any example is seen."""

    def expected_gaps(self) -> dict[str, float]: ...

    def alternatives(self, chunk: str) -> dict[str, float]:
        """Other ways to write a chunk, as shares that add up to one."""
