"""Fill in a table of names: read it, spell its names, and write it again with the spellings."""

from bootstrapping.files.choices import Choices, UnclearError
from bootstrapping.sheets.sheet import NameColumn, Sheet, lay_out_sheet, read_sheet
from bootstrapping.sheets.spelling import Source, Spelling, fill_sheet, spell_names
from bootstrapping.sheets.writing import write_sheet

__all__ = [
    "Choices",
    "NameColumn",
    "Sheet",
    "Source",
    "Spelling",
    "UnclearError",
    "fill_sheet",
    "lay_out_sheet",
    "read_sheet",
    "spell_names",
    "write_sheet",
]
