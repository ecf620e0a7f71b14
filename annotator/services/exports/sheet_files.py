"""A sheet as it came, with its spellings or its matches."""

from pathlib import PurePath

from annotator.models import Sheet
from annotator.services.exports.export_files import Download
from annotator.services.sheets import filled, matches, stored
from bootstrapping import sheets
from bootstrapping.files.delimited import TextTable
from bootstrapping.files.formats import FORMATS
from bootstrapping.files.layout import Layout
from bootstrapping.sheets.joining import write_joined

CONTENT_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": FORMATS["xlsx"].content_type,
}


def filled_in(sheet: Sheet, ending: str = "") -> Download:
    """In its own format, or that of the ending."""
    now = filled.require(sheet, is_complete=True)
    table = sheets.Sheet(
        stored.lay_out(sheet, stored.data_of(sheet)), now.names.rows, now.names.columns
    )
    name = _file_name(sheet, table.layout, "filled", ending)
    return _download(name, sheets.write_sheet(table, now.filling, name if ending else ""))


def joined(english_list: Sheet, ending: str = "") -> Download:
    """A new table, so a workbook comes without its macros."""
    now, sheet = matches.require(english_list), matches.left_of(english_list)
    left, right = (stored.lay_out(each, stored.data_of(each)) for each in (sheet, english_list))
    name = _file_name(sheet, left, "matched", ending or "xlsx" * (not sheet.table["is_delimited"]))
    joints = {row: now.joint(row) for row in now.found.names}
    return _download(name, write_joined(left, right, joints, name))


def _download(name: str, data: bytes) -> Download:
    content_type = CONTENT_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return Download(name, content_type, data)


def _file_name(sheet: Sheet, layout: Layout, done: str, ending: str) -> str:
    path = PurePath(" ".join(sheet.name.removesuffix(".gz").split()) or "names")
    own = ("csv", "tsv", "txt") if isinstance(layout.table, TextTable) else ("xlsx", "xlsm")
    suffix = path.suffix.lower()[1:]
    return f"{path.stem}-{done}.{ending or (suffix if suffix in own else own[0])}"
