"""Which side of a pair a model reads and which it writes, and how each side is spelt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import TypeVar

from bootstrapping.errors import PairsError
from bootstrapping.symbols.alphabets.base import Alphabet
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.alphabets.native import NativeAlphabet
from bootstrapping.symbols.alphabets.writing import Writing
from bootstrapping.text.folding import ENGLISH_LANGUAGE
from bootstrapping.text.likeness import romanised
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.parts import Parser
from bootstrapping.text.readings import Pronunciation
from bootstrapping.text.scripts import HAN, LATIN, WITH_HAN, main_script
from bootstrapping.text.words import as_written

Pairs = Iterable[tuple[str, str]]
Side = TypeVar("Side")

_ENGLISH = Orthography(ENGLISH_LANGUAGE)
_REMEMBERED_WORDS = 1 << 15


def turned(pairs: Iterable[tuple[Side, Side]], is_reverse: bool) -> list[tuple[Side, Side]]:
    """(native, English) as (read, written), and back."""
    return [(b, a) for a, b in pairs] if is_reverse else list(pairs)


def scripts_of(pairs: Sequence[tuple[str, str]]) -> tuple[str, str]:
    native = main_script(first for first, _ in pairs) or ""
    other = main_script(second for _, second in pairs) or LATIN
    if native == LATIN != other:
        raise PairsError("Give each pair with its native name first, in either direction.")
    return native, other


@dataclass(frozen=True)
class Direction:
    is_reverse: bool
    orthography: Orthography  # of the side that is read
    alphabet: Alphabet  # of the side that is written
    pronunciation: Pronunciation
    script: str  # the one that is read

    @classmethod
    def of(
        cls,
        pairs: Sequence[tuple[str, str]],
        native: Orthography | None,
        is_reverse: bool,
        dictionary: Iterable[str],
        starter: Sequence[tuple[str, str]] = (),
    ) -> "Direction":
        """The second name of a pair is English, or in another script that is not Latin.

        Starter pairs add letters to an alphabet. They decide nothing else, if there are others.
        """
        pairs = pairs or starter
        sides = [first for first, _ in pairs], [second for _, second in pairs]
        scripts = list(scripts_of(pairs))
        is_english = scripts[1] == LATIN
        orthographies = [
            native or Orthography.infer(sides[0]),
            _ENGLISH if is_english else Orthography.infer(sides[1]),
        ]

        pronunciation = Pronunciation()
        for han in [side for side in (0, 1) if scripts[side] in WITH_HAN][:1]:
            said = list(zip(sides[han], map(romanised, sides[1 - han]), strict=True))
            pronunciation = Pronunciation.fit(said, orthographies[han].language, scripts[han])
            if scripts[han] == HAN:
                scripts[han] = pronunciation.script
            if pronunciation.dialect == "japanese":  # whose keys keep each form of a kanji
                orthographies[han] = replace(orthographies[han], language="ja")

        read, written = (1, 0) if is_reverse else (0, 1)
        alphabet = ENGLISH
        if scripts[written] and (is_reverse or not is_english):
            writing = Writing.of(orthographies[written], scripts[written], sides[written])
            spellings = chain(sides[written], (pair[written] for pair in starter))
            alphabet = NativeAlphabet.fit(writing, spellings, dictionary, pronunciation)
        return cls(is_reverse, orthographies[read], alphabet, pronunciation, scripts[read])

    @cached_property
    def parsers(self) -> tuple[Parser, Parser]:
        """Of the side that is read, and of the side that is written."""
        alphabet = self.alphabet
        written = alphabet.writing.orthography if isinstance(alphabet, NativeAlphabet) else _ENGLISH
        return (
            Parser(self.orthography, self.script, alphabet.script),
            Parser(written, alphabet.script, self.script),
        )

    def spelling_key(self, spelling: str) -> str:
        """Equal for spellings that differ only in case, accents and apostrophes.

        Spaces and hyphens count: Kim Min-su is not Kim Minsu.
        """
        return " ".join(filter(None, map(self._word_key, spelling.split())))

    @cached_property
    def _word_key(self) -> Callable[[str], str]:
        return lru_cache(_REMEMBERED_WORDS)(partial(as_written, word_key=self.alphabet.key))

    def turned(self, pairs: Iterable[tuple[Side, Side]]) -> list[tuple[Side, Side]]:
        return turned(pairs, self.is_reverse)
