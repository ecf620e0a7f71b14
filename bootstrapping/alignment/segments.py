"""Cut aligned pairs into segments that are larger than slots: syllables, or written characters."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from bootstrapping.symbols.batches import Spellings, Words
from bootstrapping.symbols.unit_ids import Encoding
from bootstrapping.text.syllables import syllables


class Segment(NamedTuple):
    units: str  # one character for each unit's number
    chunks: tuple[str, ...]  # of each unit and the gap after it; a first gap joins the first unit

    @property
    def signs(self) -> str:
        return "".join(self.chunks)


# From a word's units and the signs that each yields, where in the units its segments end.
Cutter = Callable[[Encoding, str, Sequence[str]], list[int]]


def by_syllable(encoding: Encoding, units: str, chunks: Sequence[str] = ()) -> list[int]:
    letters = "".join(encoding.romanised[ord(unit)][:1] or "h" for unit in units)
    return list(accumulate(map(len, syllables(letters))))


def by_character(encoding: Encoding, units: str, chunks: Sequence[str]) -> list[int]:
    """A silent unit stays with the character before it."""
    starts = set(accumulate(map(len, encoding.alphabet.split("".join(chunks)))))
    written = accumulate(map(len, chunks), initial=0)
    ends = [
        unit
        for unit, at in zip(range(len(units)), written, strict=False)
        if at in starts and chunks[unit]
    ]
    return [*ends, len(units)]


def unit_strings(words: Words) -> list[str]:
    rows = zip(words.units.tolist(), words.lengths.tolist(), strict=True)
    return ["".join(map(chr, units[:length])) for units, length in rows]


def segmented(
    encoding: Encoding, words: Words, spellings: Spellings, cut: Cutter
) -> Iterator[list[Segment]]:
    units = unit_strings(words)
    rows = zip(spellings.word.tolist(), spellings.strings(), spellings.cuts.tolist(), strict=True)
    for word, text, cuts in rows:
        ends = [0, *cuts[2 : 2 * len(units[word]) + 1 : 2]]
        chunks = tuple(text[start:end] for start, end in pairwise(ends))
        bounds = pairwise([0, *cut(encoding, units[word], chunks)])
        yield [Segment(units[word][start:end], chunks[start:end]) for start, end in bounds]
