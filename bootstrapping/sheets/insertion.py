"""Room for new columns in a sheet, made as Excel makes it.

openpyxl's own insert_cols moves the cells alone, so that every formula, width and merged range
would be left pointing at the wrong column.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import Any

from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries
from openpyxl.worksheet.table import TableColumn

WIDTH = 3  # of each insertion
_LAST_COLUMN = 16_384

_range = re.compile(r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}")
_letters = re.compile("[A-Z]+")


class Insertion:
    def __init__(self, sheet: Any, after: Sequence[int]) -> None:
        """Columns are numbered from 1."""
        self._sheet, self._after = sheet, sorted(after)

    def column(self, old: int) -> int:
        return min(old + WIDTH * bisect_left(self._after, old), _LAST_COLUMN)

    def make_room(self) -> None:
        self._move_cells()
        self._move_widths()
        self._move_ranges()
        book = self._sheet.parent
        for sheet in book.worksheets:
            self._follow_in_rules(sheet)
        for holder in (book, *book.worksheets):
            for defined in holder.defined_names.values():
                defined.attr_text = self.formula(defined.attr_text, None)
        for sheet in (*book.worksheets, *book.chartsheets):
            for reference in _chart_references(sheet):
                reference.f = self.formula(reference.f, None)

    def name_table_columns(self, text_at: Callable[[int, int], Any]) -> dict[int, dict[int, str]]:
        """Gives their headings by row and column. Excel calls a file damaged if they differ."""
        headings = defaultdict[int, dict[int, str]](dict)
        for table in self._sheet.tables.values():
            first, top, last, _ = map(int, filter(None, range_boundaries(table.ref)))
            kept = {self.column(first + at): c for at, c in enumerate(table.tableColumns)}
            first, columns = self.column(first), []
            last = self.column(last) + WIDTH * (last in self._after)
            for number, at in enumerate(range(first, last + 1), max(c.id for c in kept.values())):
                heading = text_at(top, at) if table.headerRowCount else str(at)
                if at not in kept and not (heading and isinstance(heading, str)):
                    heading = headings[top][at] = f"Column {at}"
                columns.append(kept.get(at) or TableColumn(id=number + 1, name=heading))
            self._move_filter(table.autoFilter)
            table.ref, table.tableColumns = self._widened(table.ref), columns
            table.sortState = None
        return headings

    def _move_cells(self) -> None:
        """Those that carry a comment or a link. The values are moved as they are written."""
        cells = self._sheet._cells
        moved = [cells.pop(place) for place in list(cells) if place[1] > self._after[0]]
        for cell in moved:
            cell.column = self.column(cell.column)
            cells[cell.row, cell.column] = cell
            if cell.hyperlink:
                cell.hyperlink.ref = cell.coordinate

    def _move_widths(self) -> None:
        """One entry may stand for a run of columns, which an insertion then cuts in two."""
        dimensions = self._sheet.column_dimensions
        old = list(dimensions.values())
        dimensions.clear()
        for dimension in old:
            dimension.reindex()
            columns = range(dimension.min, dimension.max + 1)
            for _, run in groupby(columns, lambda column: bisect_left(self._after, column)):
                moved, places = copy(dimension), list(map(self.column, run))
                moved.min, moved.max = places[0], places[-1]
                moved.index = get_column_letter(moved.min)
                dimensions[moved.index] = moved

    def _move_ranges(self) -> None:
        sheet = self._sheet
        merged = list(sheet.merged_cells.ranges)
        for each in merged:
            each.max_col, each.min_col = self.column(each.max_col), self.column(each.min_col)
        sheet.merged_cells.ranges = set(merged)
        formats, sheet.conditional_formatting = (
            sheet.conditional_formatting,
            ConditionalFormattingList(),
        )
        for each in formats:
            for rule in each.rules:
                sheet.conditional_formatting.add(self._moved(str(each.sqref)), rule)
        for validation in sheet.data_validations.dataValidation:
            validation.sqref = self._moved(str(validation.sqref))
        self._move_filter(sheet.auto_filter)
        if (pane := sheet.sheet_view.pane) and pane.state == "frozen" and pane.xSplit:
            pane.xSplit = self.column(int(pane.xSplit))
            pane.topLeftCell = self._moved(pane.topLeftCell or "") or None
        if sheet.print_area:
            areas = (area.rpartition("!")[2] for area in sheet.print_area.split(","))
            sheet.print_area = [self._widened(area) for area in areas if _range.fullmatch(area)]
        for chart in sheet._charts:
            for corner in (getattr(chart.anchor, name, None) for name in ("_from", "to")):
                if corner:
                    corner.col = self.column(corner.col + 1) - 1

    def _move_filter(self, auto_filter: Any) -> None:
        if auto_filter is not None and auto_filter.ref:
            first = range_boundaries(auto_filter.ref)[0] or 1
            for each in auto_filter.filterColumn:
                each.colId = self.column(first + each.colId) - self.column(first)
            auto_filter.ref, auto_filter.sortState = self._widened(auto_filter.ref), None

    def _follow_in_rules(self, sheet: Any) -> None:
        for rule in (rule for each in sheet.conditional_formatting for rule in each.rules):
            rule.formula = [self.formula(text, sheet) for text in rule.formula]
        for each in sheet.data_validations.dataValidation:
            each.formula1 = self.formula(each.formula1, sheet)
            each.formula2 = self.formula(each.formula2, sheet)

    def formula(self, text: str | None, home: Any) -> str | None:
        """With or without an equals sign. `home` is the sheet that a bare range is on."""
        if not text or (home is not self._sheet and "!" not in text):
            return text
        try:
            tokens = Tokenizer(text if text[0] == "=" else f"={text}").items
        except TokenizerError:  # such as the broken names that old workbooks gather
            return text
        for token in tokens:
            if token.subtype == Token.RANGE:
                title, mark, place = token.value.rpartition("!")
                plain = title.strip("'").replace("''", "'").casefold()
                is_ours = plain == self._sheet.title.casefold() if mark else home is self._sheet
                if is_ours and _range.fullmatch(place):
                    token.value = title + mark + self._moved(place)
        return "=" * (text[0] == "=") + "".join(token.value for token in tokens)

    def _moved(self, ranges: str) -> str:
        return _letters.sub(
            lambda found: get_column_letter(self.column(column_index_from_string(found[0]))), ranges
        )

    def _widened(self, area: str) -> str:
        """Also over the columns that come after its last, or sorting would leave them behind."""
        start, _, end = area.partition(":")
        letters = _letters.search(end)
        if not letters or (last := column_index_from_string(letters[0])) not in self._after:
            return self._moved(area)
        wider = get_column_letter(self.column(last) + WIDTH)
        return f"{self._moved(start)}:{end.replace(letters[0], wider)}"


def _chart_references(sheet: Any) -> Iterator[Any]:
    for series in (s for chart in sheet._charts for part in chart._charts for s in part.series):
        for source in (series.tx, series.cat, series.val, series.xVal, series.yVal):
            yield from filter(None, (getattr(source, kind, None) for kind in ("numRef", "strRef")))
