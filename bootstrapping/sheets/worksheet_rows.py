"""The rows of a worksheet as XML, moved aside for new columns."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, tostring
from xml.sax.saxutils import escape, quoteattr

from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter, range_boundaries

from bootstrapping.files.table import xml_safe
from bootstrapping.files.worksheets import FORMULA, INLINE, TEXT, VALUE, Package, cells_of
from bootstrapping.sheets.insertion import Insertion

# By row and column, a new cell's value and number format, and the old column that it looks like.
NewCells = Callable[[int], Mapping[int, tuple[str | float | None, str, int]]]
# From the id of a style and a number format, the id of the two together.
Styler = Callable[[int, str], int]

# The others describe the old columns, or parts of the file that openpyxl leaves out.
_OF_A_ROW = ("s", "customFormat", "ht", "hidden", "customHeight", "outlineLevel", "collapsed")
_letters = cache(get_column_letter)


class Rows:
    def __init__(self, package: Package, insertion: Insertion, style: Styler) -> None:
        self._package, self._insertion, self._style = package, insertion, style
        self._strings = list(map(_string, package.shared_strings()))
        self._shared: dict[str | None, Translator] = {}

    def of(self, sheet: Any, new_cells: NewCells | None = None) -> Iterator[bytes]:
        """Only the sheet that is given new cells has its old ones moved."""
        self._shared.clear()
        move = cache(self._insertion.column) if new_cells else int
        for number, row in self._package.rows(sheet.title):
            old, cells = dict(cells_of(row)), {}
            for column, cell in old.items():
                formula = cell.find(FORMULA)
                followed = "" if formula is None else self._formula(formula, sheet, number, column)
                cells[move(column)] = self._old(cell, followed)
            for column, (value, form, like) in (new_cells(number) if new_cells else {}).items():
                style = int(old[like].get("s") or 0) if like in old else 0
                cells[column] = f' s="{self._style(style, form)}"{_new(value)}'
            kept = _attributes({key: text for key, text in row.items() if key in _OF_A_ROW})
            body = "".join(f'<c r="{_letters(c)}{number}"{cells[c]}</c>' for c in sorted(cells))
            yield f'<row r="{number}"{kept}>{body}</row>'.encode()

    def _old(self, cell: Element, formula: str) -> str:
        kind, value, inline = cell.get("t", "n"), cell.findtext(VALUE), cell.find(INLINE)
        style = f' s="{int(cell.get("s") or 0)}"'
        if inline is not None or (kind == "s" and value):
            text = self._strings[int(value or 0)] if inline is None else _string(inline)
            return f'{style} t="inlineStr">{formula}<is>{text}</is>'
        typed = "" if kind in ("n", "s") else f" t={quoteattr(kind)}"
        return f"{style}{typed}>{formula}" + (f"<v>{escape(value)}</v>" if value else "")

    def _formula(self, formula: Element, sheet: Any, row: int, column: int) -> str:
        text, fields = formula.text or "", dict(formula.attrib)
        if fields.get("t") == "shared":
            place, group = f"{_letters(column)}{row}", fields.get("si")
            # Cells in one column can go on sharing a formula. Those side by side move unequally.
            if text and len(set(range_boundaries(fields.get("ref", place))[::2])) > 1:
                self._shared[group] = Translator(f"={text}", place)
            if group in self._shared:
                text, fields = self._shared[group].translate_formula(place)[1:], {}
        for name in {"ref", "r1", "r2"}.intersection(fields):
            fields[name] = self._insertion.formula(fields[name], sheet) or ""
        return f"<f{_attributes(fields)}>{escape(self._insertion.formula(text, sheet) or '')}</f>"


def _new(value: str | float | None) -> str:
    if isinstance(value, float):
        return f"><v>{round(value, 4)}</v>"
    return f' t="inlineStr"><is>{_text(xml_safe(value))}</is>' if value else ">"  # never a formula


def _string(string: Element) -> str:
    if len(string) == 1 and string[0].tag == TEXT:
        return _text(string[0].text or "")
    return "".join(tostring(part, "unicode") for part in string)


def _text(text: str) -> str:
    return '<t xml:space="preserve">' + escape(text).replace("\r", "&#13;") + "</t>"


def _attributes(fields: Mapping[str, str]) -> str:
    return "".join(f" {key}={quoteattr(text)}" for key, text in fields.items() if key[0] != "{")
