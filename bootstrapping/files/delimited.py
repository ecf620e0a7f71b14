"""CSV and TSV, as spreadsheets save them and as people type them.

The csv module will not do: there one stray quote swallows the rows below it, and a row cannot be
written again as it was.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from bootstrapping.files.cells import kind_of
from bootstrapping.files.choices import SEPARATORS
from bootstrapping.files.decoding import BYTE_ORDER_MARK, Source, without_breaks
from bootstrapping.files.table import MAX_COLUMNS, Row, Table, quote, spread, too_large, unguard

MAX_QUOTED_ROW = 1_000_000
OPENING_LINES = 1000
ONE_COLUMN = SEPARATORS["none"]

_MAX_LINES_IN_A_ROW = 200
_OPENING_WIDTH = 200_000
_USUAL, _NATIVE_COMMAS = "\t;,|", "،，"
_QUOTED = r' *"(?:[^"]|"")*+" *'

_quoted = re.compile(_QUOTED)
# "word 123", or "123 word" as uniq -c prints it.
_spaced_count = re.compile(r"\s*(?:(\d+) +(\S+)|(\S+) +(\d+))\s*")
_excel_hint = re.compile(r"sep=([\t;,|])\s*")


class Line(NamedTuple):
    """A row as it is written. Its pieces, joined by the separator, and its end are its text."""

    number: int
    pieces: list[str]
    end: str


class TextTable(Table):
    def __init__(
        self,
        source: Source,
        lines: Callable[[], Iterator[str]],
        opening: list[str],
        separator: str | None,
        *,
        is_exact: bool = False,
        has_counts: bool = False,
    ) -> None:
        """`lines` gives them with their breaks. The cells of an exact table are not tidied."""
        self.name, self.encoding, self.is_marked = source.name, source.encoding, source.is_marked
        self._lines, self._is_exact = lines, is_exact
        hint = _excel_hint.fullmatch(opening[0])
        self.hint_row = 1 if hint else 0
        self._first_lines = opening
        filled = (line[:_OPENING_WIDTH] for line in opening[self.hint_row :] if line.strip())
        self._filled = list(without_breaks(filled))
        self.separator = separator or (hint[1] if hint else _likely(self._filled, has_counts))
        widths = Counter(map(len, self.opening))
        self.width = max(widths, key=lambda width: (widths[width], width > 1, -width), default=1)
        bare = (len(row) for row in self.opening if not any(p.startswith(" ") for p in row))
        self._widest = max([self.width, *bare])
        # In a plain list of names, quotation marks are part of the name.
        is_saved_table = self.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        self.has_quotes = not is_exact or is_saved_table or max(widths, default=1) > 1

    @cached_property
    def opening(self) -> list[list[str]]:
        return [_split(line, self.separator) for line in self._filled]

    @cached_property
    def sample(self) -> list[Row]:
        if any(line.count('"') % 2 for line in self._filled):  # a line may be half a row
            return self.first_sample()
        lines = spread(each for each in enumerate(self._lines(), 1) if not each[1].isspace())
        return list(self._rows(each for each in lines if each[1].count('"') % 2 == 0))

    def first_sample(self) -> list[Row]:
        return spread(self._rows(enumerate(self._first_lines, 1)))

    def rows(self) -> Iterator[Row]:
        return self._rows(enumerate(self._lines(), 1))

    def lines(self) -> Iterator[str]:
        return without_breaks(self._lines())

    def written(self) -> Iterator[Line]:
        """Every row, blank ones too."""
        return self._written(enumerate(self._lines(), 1))

    def value(self, piece: str) -> str:
        if '"' in piece and self.has_quotes:
            if _quoted.fullmatch(piece):
                piece = piece.strip()[1:-1].replace('""', '"')
            elif not self._is_exact and piece.count('"') == 1:
                piece = piece.strip().strip('"')
        if self._is_exact:
            return piece
        return unguard(piece.strip())

    def requoted(self, piece: str, separator: str) -> str:
        """The piece as it is, unless a spreadsheet would take it for more or less than a cell."""
        is_plain = separator not in piece and not piece.startswith('"')
        is_sound = is_plain or (self.has_quotes and _quoted.fullmatch(piece))
        return piece if is_sound else quote(self.value(piece), separator)

    def _rows(self, lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
        for number, pieces, _ in self._written(lines):
            # Files that were joined have a byte-order mark in the middle.
            pieces[0] = pieces[0].removeprefix(BYTE_ORDER_MARK)
            cells = [*map(self.value, pieces[:MAX_COLUMNS])]
            if number != self.hint_row and "".join(cells).strip():
                yield Row(number, cells)

    def _written(self, numbered: Iterable[tuple[int, str]]) -> Iterator[Line]:
        lines, ahead, separator = iter(numbered), deque[tuple[int, str]](), self.separator
        while following := ahead.popleft() if ahead else next(lines, None):
            number, line = following
            if '"' in line and self.has_quotes:
                if len(line) > MAX_QUOTED_ROW:
                    raise too_large(self.name, number, f"{MAX_QUOTED_ROW:,} characters")
                if line.count('"') % 2:
                    line = self._with_its_other_lines(line, ahead, lines)
            text = line.rstrip("\r\n")
            pieces = _split(text, separator)
            if len(pieces) > MAX_COLUMNS and "".join(pieces[MAX_COLUMNS:]).strip(f' "{separator}'):
                raise too_large(self.name, number)
            if len(pieces) > self._widest and separator == ",":
                pieces = _rejoined(pieces, self._widest)
            yield Line(number, pieces, line[len(text) :])

    def _with_its_other_lines(
        self, line: str, ahead: deque[tuple[int, str]], lines: Iterator[tuple[int, str]]
    ) -> str:
        """An open quote starts a cell of several lines only if it closes as a cell does."""
        most = _MAX_LINES_IN_A_ROW if self.width > 1 or self.separator != "\t" else 2
        inside = sum(1 for _ in takewhile(lambda each: each[1].count('"') % 2 == 0, ahead))
        while inside == len(ahead) < most - 1 and (following := next(lines, None)):
            ahead.append(following)
            inside += following[1].count('"') % 2 == 0
        parts = [line, *(text for _, text in islice(ahead, inside + 1))]
        if inside == len(ahead) or sum(map(len, parts)) > MAX_QUOTED_ROW:
            return line
        pieces = _split("".join(parts).rstrip("\r\n"), self.separator)
        broken = [piece for piece in pieces if "\n" in piece or "\r" in piece]
        # A real cell hardly holds a tab, so lines that each have their tabs are rows.
        are_rows = "\t" in "".join(broken) and len({part.count("\t") for part in parts}) == 1
        if are_rows or not all(map(_quoted.fullmatch, broken)):
            return line
        for _ in parts[1:]:
            ahead.popleft()
        return "".join(parts)


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        found = _spaced_count.fullmatch(text)
        return [cell for cell in found.groups() if cell] if found else [text]
    if separator == ONE_COLUMN:
        return [text]
    if '"' in text:
        pieces: list[str] = _piece(separator).findall(separator + text)
        # Quotes around a whole line of TSV make no cell of it.
        if pieces[1:] or separator != "\t":
            return pieces
    return text.split(separator, MAX_COLUMNS)


@cache
def _piece(separator: str) -> re.Pattern[str]:
    return re.compile(rf"[{separator}]({_QUOTED}(?=[{separator}]|\Z)|[^{separator}]*)")


def _rejoined(pieces: list[str], width: int) -> list[str]:
    """In a row that is too wide, a comma before a space belongs to the name: King, Jr."""
    if all(piece.startswith(" ") for piece in pieces[1:]) and width > 1:
        return pieces
    for index in range(len(pieces) - 1, 0, -1):
        if len(pieces) > width and pieces[index].startswith(" ") and pieces[index].strip():
            pieces[index - 1] += "," + pieces.pop(index)
    return pieces


def _likely(lines: list[str], has_counts: bool) -> str:
    """The separator that parts most lines. A list of one column counts as TSV."""
    lines = [line for line in lines if not line.startswith("#")][:200] or lines
    parted = {
        separator: [_is_parted(line, separator) for line in lines]
        for separator in _USUAL + _NATIVE_COMMAS
    }
    most = max(map(sum, parted.values()))
    for separator, each in parted.items():
        # One line alone may be a title, unless it ends the file.
        is_usual = 5 * sum(each) > len(lines) and (sum(each) > 1 or each[-1])
        if is_usual and sum(each) >= (0.5 if separator == "\t" else 0.9) * most:
            return separator
    spaced = sum(_spaced_count.fullmatch(line) is not None for line in lines)
    return " " if has_counts and 2 * spaced > len(lines) else "\t"


def _is_parted(line: str, separator: str) -> bool:
    """Not by the punctuation of a name or a sentence, as in "Петрова, Анна" or "King, Jr."."""
    pieces = _split(line, separator)
    if len(pieces) == 1 or separator == "\t":
        return len(pieces) > 1
    is_bare = 2 * sum(piece.startswith(" ") for piece in pieces[1:]) < len(pieces)
    is_quoted = any(map(_quoted.fullmatch, pieces))
    is_mixed = len({kind_of(piece) for piece in pieces[:20]}) > 1
    return is_mixed or is_quoted or (is_bare and separator in _USUAL)
