"""Which words of a name stand for which words of its spelling.

Words are paired by their sounds, not by their places. So a pair may change their order, drop or
translate one, or write one word as several.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, permutations
from typing import NamedTuple

import numpy as np

from bootstrapping.alignment.em import align
from bootstrapping.alignment.inventory import inventory
from bootstrapping.alignment.link_search import ChunkScores, Side, best_links, chunk_table
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.batches import LETTERS, MAX_LETTERS, Examples, pack
from bootstrapping.symbols.direction import Direction
from bootstrapping.symbols.unit_ids import Encoding
from bootstrapping.text.english import fold_english
from bootstrapping.text.likeness import romanised
from bootstrapping.text.parts import INSIDE, Kind, Name, Parser, Part
from bootstrapping.text.scripts import LATIN

_PASSES = 2
_TEACHERS = 1500  # pairs that the letters are learnt from
# In log odds: cutting a word between two clusters, or inside one, and changing the order.
_CUT, _CUT_IN_A_CLUSTER, _REORDERED = -2.5, -7.0, -3.0
_FULLY_PERMUTED = 3  # words; longer names are only rotated or reversed
_EDGE_PRIOR = 2.0
_NO_OFFSET = -1

Place = tuple[int, int]  # a part, and an offset in its text


class Link(NamedTuple):
    source: int  # places among the parts
    target: int
    is_spelt: bool  # otherwise it is translated, or it is a number


class WordAlignment(NamedTuple):
    """Both names, cut and joined so that links are one to one. Parts without one are dropped."""

    source: Name
    target: Name
    links: tuple[Link, ...]

    @property
    def is_word_for_word(self) -> bool:
        """Whether every part is spelt by its sound, and in the same order."""
        size = max(len(self.source.parts), len(self.target.parts))
        return self.links == tuple(Link(at, at, True) for at in range(size))

    def turned(self) -> "WordAlignment":
        links = sorted(Link(link.target, link.source, link.is_spelt) for link in self.links)
        return WordAlignment(self.target, self.source, tuple(links))


class _Row(NamedTuple):
    """A name's symbols, each with its part and, if it begins a cluster, its offset there."""

    symbols: list[int]
    places: list[Place]

    def side(self, cuts: Array | float) -> Side:
        parts, offsets = np.array(self.places).T
        is_last = np.append(parts[1:] != parts[:-1], True)
        ends = np.flatnonzero(is_last)[np.cumsum(is_last) - is_last] + 1
        scores = np.where(offsets == _NO_OFFSET, _CUT_IN_A_CLUSTER, (offsets > 0) * (_CUT + cuts))
        return Side(np.array(self.symbols), ends, np.append(scores, 0.0))


class _Span(NamedTuple):
    native: range  # of the rows' symbols
    english: range
    is_spelt: bool


def align_words(
    direction: Direction,
    pairs: Sequence[tuple[str, str]],
    teachers: Sequence[tuple[str, str]] = (),
) -> list[WordAlignment]:
    """Of pairs turned the model's way. They and the teachers show each other how letters sound."""
    source, target = direction.parsers
    names = [(source.parse(name), target.parse(spelling)) for name, spelling in pairs]
    sizes = [len(name.parts) * len(spelling.parts) for name, spelling in names]
    results = [
        WordAlignment(*pair, (Link(0, 0, True),) if size else ())
        for pair, size in zip(names, sizes, strict=True)
    ]
    if not (rows := [row for row, size in enumerate(sizes) if size > 1]):
        return results
    others = [(source.parse(name), target.parse(spelling)) for name, spelling in teachers]
    longer = [(a, b) for a, b in others if len(a.parts) * len(b.parts) > 1]
    words = [(a, b) for a, b in names + others if len(a.parts) * len(b.parts) == 1]
    aligner = _Aligner(direction, [names[row] for row in rows] + longer, words[:_TEACHERS])
    for row, found in zip(rows, aligner.align(), strict=False):
        results[row] = found.turned() if direction.is_reverse else found
    return results


class _Aligner:
    """Works from native to English, whichever way the model does."""

    def __init__(
        self,
        direction: Direction,
        names: Sequence[tuple[Name, Name]],
        words: Sequence[tuple[Name, Name]],
    ) -> None:
        (self._parsers,) = direction.turned([direction.parsers])
        self._names, words = direction.turned(names), direction.turned(words)
        self._said = direction.pronunciation
        keys = [part.key for native, _ in (*self._names, *words) for part in native.parts]
        forward = Direction(False, self._parsers[0].orthography, ENGLISH, self._said, "")
        self._encoding = Encoding.covering(forward, keys)
        self._words = [(a.parts[0].key, self._letters(b.parts[0].text)) for a, b in words]
        self._rows = [(self._native_row(a), self._english_row(b)) for a, b in self._names]

    def align(self) -> Iterator[WordAlignment]:
        letters = [symbol for _, english in self._rows for symbol in english.symbols]
        counts = np.bincount(letters, minlength=len(LETTERS) + 1) + 1.0
        chance = np.log(counts / counts.sum())
        found: list[tuple[_Row, list[_Span]]] = []
        for done in range(1, _PASSES + 1):
            table, edges = ChunkScores(*self._learn_chunks(found), chance), self._learn_edges(found)
            count = len(self._rows) if done == _PASSES else _TEACHERS
            found = [self._search(table, edges, row) for row in range(len(self._rows))[:count]]
        for names, (native, _), (english, spans) in zip(
            self._names, self._rows, found, strict=True
        ):
            yield self._cut(names, (native, english), spans)

    def _native_row(self, name: Name) -> _Row:
        key = self._parsers[0].orthography.key
        return _row(
            [
                [
                    (text, self._encoding.numbers(key(spoken)))
                    for text, spoken in self._said.clusters(part.text)
                ]
                if part.kind in (Kind.WORD, Kind.CARRIED)
                else []
                for part in name.parts
            ]
        )

    def _english_row(self, name: Name) -> _Row:
        return _row(
            [
                [(text, self._letters(text).translate(_TO_NUMBERS)) for text in part.text]
                for part in name.parts
            ]
        )

    def _letters(self, text: str) -> str:
        is_english = self._parsers[1].script == LATIN
        return (fold_english(text) if is_english else romanised(text)).replace(" ", "")

    def _learn_chunks(self, found: Sequence[tuple[_Row, list[_Span]]]) -> tuple[Array, Array]:
        known = {(self._encoding.numbers(key), letters) for key, letters in self._words}
        for (native, _), (english, spans) in zip(self._rows, found, strict=False):
            known |= {
                (
                    "".join(chr(native.symbols[at]) for at in span.native),
                    "".join(LETTERS[english.symbols[at] - 1] for at in span.english),
                )
                for span in spans
                if span.is_spelt
            }
        pairs = sorted(pair for pair in known if pair[0] and 0 < len(pair[1]) <= MAX_LETTERS)
        shares = self._encoding.expected_chunks()
        if pairs:
            words = self._encoding.from_numbers([numbers for numbers, _ in pairs])
            weights = np.ones(len(pairs))
            spellings, odds = align(self._encoding, words, [text for _, text in pairs], weights)
            examples = Examples(words, spellings, weights).take(np.flatnonzero(odds > 0))
            shares = inventory(self._encoding, examples) if len(examples.weights) else shares
        rows = [(unit, pack(c), p) for unit, some in enumerate(shares) for c, p in some.items()]
        return chunk_table(*map(np.array, zip(*rows, strict=True)))

    def _learn_edges(self, found: Sequence[tuple[_Row, list[_Span]]]) -> Array:
        """[2, unit]: how much likelier than usual it is to begin a word, and to end one.

        This gives a silent letter between two words to the right one.
        """
        possible, seen = np.zeros((2, 2, len(self._encoding)))
        for row, (native, _) in enumerate(self._rows[:_TEACHERS]):
            cuts = {span.native.start for span in found[row][1]} if found else set()
            for at, (_, offset) in enumerate(native.places):
                if offset != _NO_OFFSET:
                    for edge, unit in enumerate((native.symbols[at], native.symbols[at - 1])):
                        possible[edge, unit] += 1
                        seen[edge, unit] += not offset or at in cuts
        usual = seen.sum() / possible.sum()
        return np.log((seen + _EDGE_PRIOR * usual) / (possible + _EDGE_PRIOR) / usual)  # type: ignore[no-any-return]

    def _search(self, table: ChunkScores, edges: Array, row: int) -> tuple[_Row, list[_Span]]:
        """The English row in the order that fits best, and the links."""
        (native, english), best = self._rows[row], None
        units = np.array(native.symbols)
        side = native.side(edges[0, units] + edges[1, np.roll(units, 1)])
        for order in _orders(self._names[row][1]):
            ordered = english if best is None else _in_order(english, order)
            score, links = best_links(table, side, ordered.side(0.0))
            score += _REORDERED * (best is not None)
            if best is None or score > best[0]:
                best = score, ordered, links
            if links[:, 4].all() and score > len(english.symbols):
                break
        assert best
        spans = [
            _Span(range(a, b), range(c, d), bool(is_spelt)) for a, b, c, d, is_spelt in best[2]
        ]
        return best[1], spans

    def _cut(
        self, names: tuple[Name, Name], rows: tuple[_Row, _Row], spans: list[_Span]
    ) -> WordAlignment:
        spans = list(_merged(rows, spans))
        sides = []
        for side, (parser, name, row) in enumerate(zip(self._parsers, names, rows, strict=True)):
            stretches = [(span.native, span.english)[side] for span in spans]
            starts = sorted(row.places[stretch.start] for stretch in stretches if stretch)
            places = [starts.index(row.places[s.start]) if s else None for s in stretches]
            sides.append((_recut(parser, name, starts), places))
        (native, sources), (english, targets) = sides
        links = tuple(
            Link(source, target, span.is_spelt)
            for source, target, span in zip(sources, targets, spans, strict=True)
            if source is not None and target is not None
        )
        return WordAlignment(native, english, links)


_TO_NUMBERS = {ord(letter): number for number, letter in enumerate(LETTERS, 1)}


def _row(parts: list[list[tuple[str, str]]]) -> _Row:
    """From each part's clusters, as written and as symbols."""
    row = _Row([], [])
    for number, some in enumerate(parts):
        first, offset = len(row.symbols), 0
        for text, symbols in some:
            if symbols:
                row.places.append((number, offset if len(row.symbols) > first else 0))
                row.places.extend([(number, _NO_OFFSET)] * (len(symbols) - 1))
                row.symbols.extend(map(ord, symbols))
            offset += len(text)
        if len(row.symbols) == first:
            row.symbols.append(0)
            row.places.append((number, 0))
    return row


def _orders(name: Name) -> Iterator[list[int]]:
    """Orders of its parts, the written one first. Hyphenated parts move together."""
    starts = [at for at, before in enumerate(name.separators[:-1]) if not at or " " in before]
    words = [range(*ends) for ends in pairwise([*starts, len(name.parts)])]
    orders: Sequence[Sequence[range]] = (
        list(permutations(words))
        if len(words) <= _FULLY_PERMUTED
        else [words, words[1:] + words[:1], words[-1:] + words[:-1], words[::-1]]
    )
    return ([part for word in order for part in word] for order in orders)


def _in_order(row: _Row, order: list[int]) -> _Row:
    rows = sorted(range(len(row.places)), key=lambda at: order.index(row.places[at][0]))
    return _Row([row.symbols[at] for at in rows], [row.places[at] for at in rows])


def _merged(rows: tuple[_Row, _Row], spans: list[_Span]) -> Iterator[_Span]:
    """Join links that part a cluster, and translations that differ in their number of words."""

    def joined(some: Sequence[_Span]) -> list[_Span]:
        native = range(some[0].native.start, some[-1].native.stop)
        english = range(some[0].english.start, some[-1].english.stop)
        parts = [rows[1].places[at][0] for at in english]
        if any(b - a not in (0, 1) for a, b in pairwise(parts)):  # apart in the name as written
            return list(some)
        return [_Span(native, english, all(span.is_spelt for span in some))]

    whole: list[_Span] = []
    for span in spans:
        stretches = zip(rows, (span.native, span.english), strict=True)
        if any(some and row.places[some.start][1] == _NO_OFFSET for row, some in stretches):
            before = whole.pop()
            whole += joined([before, span])[:1]
        else:
            whole.append(span)
    for is_spelt, run in groupby(whole, lambda span: span.is_spelt):
        some = list(run)
        linked = [bool(span.native and span.english) for span in some]
        yield from joined(some) if not is_spelt and any(linked) and not all(linked) else some


def _recut(parser: Parser, name: Name, starts: list[Place]) -> Name:
    """The name with a part beginning at each of these places, and nowhere else."""
    parts: list[Part] = []
    for (first, start), (last, stop) in pairwise([*starts, (len(name.parts), 0)]):
        if not stop:
            last, stop = last - 1, len(name.parts[last - 1].text)
        if first == last and not start and stop == len(name.parts[last].text):
            parts.append(name.parts[first])
            continue
        end = name.parts[last]
        text = name.written(first, last + 1)
        text = text[start : len(text) - len(end.text + end.dot) + stop]
        dot = end.dot if stop == len(end.text) else ""
        parts.append(parser.word(text, name.parts[first].kind, dot))
    separators = [INSIDE if offset else name.separators[part] for part, offset in starts]
    return Name(tuple(parts), (*separators, name.separators[-1]))
