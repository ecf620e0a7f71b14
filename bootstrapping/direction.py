"""Which side of a pair a model reads and which it writes, and how each side is spelt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bootstrapping.alphabets.base import Alphabet
from bootstrapping.alphabets.english import ENGLISH
from bootstrapping.alphabets.native import NativeAlphabet
from bootstrapping.alphabets.writing import Writing
from bootstrapping.errors import InputError
from bootstrapping.text.folding import ENGLISH_LANGUAGE
from bootstrapping.text.likeness import romanised
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.readings import Pronunciation
from bootstrapping.text.scripts import HAN, LATIN, main_script

Pairs = Iterable[tuple[str, str]]


def turned(pairs: Pairs, is_reverse: bool) -> list[tuple[str, str]]:
    """(native, English) as (read, written), and back."""
    return [(b, a) for a, b in pairs] if is_reverse else list(pairs)


@dataclass(frozen=True)
class Direction:
    is_reverse: bool
    orthography: Orthography  # of the side that is read
    alphabet: Alphabet  # of the side that is written
    pronunciation: Pronunciation

    @classmethod
    def of(
        cls,
        pairs: Sequence[tuple[str, str]],
        native: Orthography | None,
        is_reverse: bool,
        dictionary: Iterable[str],
    ) -> "Direction":
        """The second name of a pair is English, or in another script that is not Latin."""
        sides = [first for first, _ in pairs], [second for _, second in pairs]
        scripts = main_script(sides[0]), main_script(sides[1]) or LATIN
        if scripts[0] == LATIN != scripts[1]:
            raise InputError("Give each pair with its native name first, in either direction.")
        native = native or Orthography.infer(sides[0])
        is_english = scripts[1] == LATIN
        other = Orthography(ENGLISH_LANGUAGE) if is_english else Orthography.infer(sides[1])
        orthographies = native, other

        pronunciation = Pronunciation()
        if HAN in scripts:
            han = scripts.index(HAN)
            said = list(zip(sides[han], map(romanised, sides[1 - han]), strict=True))
            pronunciation = Pronunciation.fit(said, orthographies[han].language)

        read, written = (1, 0) if is_reverse else (0, 1)
        alphabet, script = ENGLISH, scripts[written]
        if script and (is_reverse or not is_english):
            writing = Writing.of(orthographies[written], script, sides[written])
            alphabet = NativeAlphabet.fit(writing, sides[written], dictionary, pronunciation)
        return cls(is_reverse, orthographies[read], alphabet, pronunciation)

    def turned(self, pairs: Pairs) -> list[tuple[str, str]]:
        return turned(pairs, self.is_reverse)
