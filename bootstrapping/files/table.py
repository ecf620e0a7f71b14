"""From lines to cells, and back, for tables as spreadsheets save them and as people type them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from bootstrapping.errors import InputError

# A row past these is refused: cut into cells, it would take many times its size.
MAX_COLUMNS = 1000
MAX_QUOTED_ROW = 1_000_000
csv.field_size_limit(max(csv.field_size_limit(), MAX_QUOTED_ROW))

_DELIMITERS = "\t;,|،，"
_SAMPLE_ROWS = 500
_SAMPLE_WIDTH = 2000
_MAX_LINES_IN_A_CELL = 4

# "word 123", or "123 word" as uniq -c prints it.
_spaced_count = re.compile(r"\s*(?:(\d+) +(\S+)|(\S+) +(\d+))\s*")
_excel_hint = re.compile(r"sep=([\t;,|])\s*")
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_formula = re.compile(r"'*[=+\-@]")
_not_in_xml = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Table:
    def __init__(self, lines: list[str], delimiter: str | None = None) -> None:
        hint = _excel_hint.fullmatch(lines[0])
        self.lines = ["", *lines[1:]] if hint else lines
        self.delimiter = hint[1] if hint else delimiter or _likely_delimiter(self._sampled)

    @cached_property
    def _sampled(self) -> list[str]:
        """Spread over the file, since a sorted list starts with its oddest rows."""
        filled = list(filter(str.strip, self.lines))
        return filled[:: len(filled) // _SAMPLE_ROWS + 1]

    @cached_property
    def sample_lines(self) -> list[str]:
        return [line[:_SAMPLE_WIDTH] for line in self._sampled]

    @cached_property
    def sample(self) -> list[list[str]]:
        rows = ([c[:_SAMPLE_WIDTH] for c in self.cells(s)[:MAX_COLUMNS]] for s in self._sampled)
        return [row for row in rows if any(row)]

    @cached_property
    def width(self) -> int:
        """How many cells most rows have."""
        widths = Counter(len(self._split(line)) for line in self._sampled)
        return max(widths, key=lambda width: (widths[width], width > 1, -width), default=1)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not blank, with its line number."""
        resume, delimiter = 0, self.delimiter
        plain = delimiter not in (" ", ",")
        for number, line in enumerate(self.lines, 1):
            if number <= resume:
                continue
            if plain and '"' not in line and "'" not in line:  # nearly every row, so kept short
                cells = [*map(str.strip, line.split(delimiter, MAX_COLUMNS))]
            else:
                if '"' in line and (spanning := self._spanning_row(number - 1)):
                    line, resume = spanning
                if '"' in line and len(line) > MAX_QUOTED_ROW:
                    raise _too_large(number, f"{MAX_QUOTED_ROW:,} characters")
                cells = self.cells(line)
            if len(cells) > MAX_COLUMNS and "".join(cells[MAX_COLUMNS:]).strip(f' "{delimiter}'):
                raise _too_large(number, f"{MAX_COLUMNS:,} columns")
            if any(cells):
                yield number, cells

    def cells(self, line: str) -> list[str]:
        cells = self._split(line)
        if self.delimiter == "," and len(cells) > self.width:
            cells = _rejoin_names(cells, self.width)
        if "'" in line:
            return [_unguard(cell.strip()) for cell in cells]
        return [*map(str.strip, cells)]

    def _split(self, line: str) -> list[str]:
        if self.delimiter == " ":
            found = _spaced_count.fullmatch(line)
            return [cell for cell in found.groups() if cell] if found else [line]
        if '"' not in line:
            return line.split(self.delimiter, MAX_COLUMNS)
        quoted = self._quoted_cells(line)
        if quoted and not (len(quoted) == 1 and "\t" in line):
            return quoted
        return [_drop_stray_quote(cell) for cell in line.split(self.delimiter, MAX_COLUMNS)]

    def _quoted_cells(self, line: str) -> list[str]:
        """One line at a time, so that a stray quote cannot swallow the rows below it."""
        if len(line) > MAX_QUOTED_ROW:
            return []
        delimiter = self.delimiter.replace("\n", "\t")
        try:
            return next(csv.reader([line], delimiter=delimiter, strict=True, skipinitialspace=True))
        except csv.Error:
            return []

    def _spanning_row(self, start: int) -> tuple[str, int] | None:
        """A row with a line break inside a quoted cell, and the number of its last line."""
        if self.width == 1 or self.lines[start].count('"') % 2 == 0:
            return None
        for end in range(start + 2, start + _MAX_LINES_IN_A_CELL + 1):
            cells = self._quoted_cells("\n".join(self.lines[start:end]))
            broken = [cell for cell in cells if "\n" in cell]
            if len(cells) == self.width and broken and self.delimiter not in "".join(broken):
                return " ".join(self.lines[start:end]), end
        return None


def write_row(cells: Iterable[str]) -> str:
    """One TSV line that a spreadsheet shows as text and that Table reads back as it was."""
    return "\t".join(map(_guard, cells)) + "\n"


def xml_safe(text: str) -> str:
    """Without the characters that XML, and so a workbook, cannot hold."""
    return _not_in_xml.sub("", text)


def _too_large(row: int, limit: str) -> InputError:
    return InputError(
        f"Row {row} of the table has more than {limit}. Delete the columns that are not needed."
    )


def _likely_delimiter(lines: list[str]) -> str:
    """A line break stands for "none": no line holds one."""
    lines = [line for line in lines if not line.startswith("#")] or lines
    for delimiter in _DELIMITERS:
        # From the first row that has it on, so that a long title cannot outvote a short table.
        holds = [delimiter in line for line in lines]
        rows = holds[holds.index(True) :] if sum(holds) > 1 else holds
        if any(rows) and 2 * sum(rows) >= len(rows) and 4 * sum(holds) >= len(holds):
            return delimiter
    spaced = sum(_spaced_count.fullmatch(line) is not None for line in lines)
    return " " if 2 * spaced > len(lines) else "\n"


def _rejoin_names(cells: list[str], width: int) -> list[str]:
    """In a row that is too wide, a comma before a space belongs to the name: King, Jr."""
    cells = cells.copy()
    for index in range(len(cells) - 1, 0, -1):
        if len(cells) > width and cells[index].startswith(" ") and cells[index].strip():
            cells[index - 1] += "," + cells.pop(index)
    return cells


def _drop_stray_quote(cell: str) -> str:
    cell = cell.strip()
    return cell.strip('"') if cell.count('"') == 1 or cell[:1] == cell[-1:] == '"' else cell


def _guard(cell: str) -> str:
    cell = " ".join(cell.split())
    if _formula.match(cell):
        cell = f"'{cell}"
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _formula.match(cell) else cell
