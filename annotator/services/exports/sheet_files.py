"""A sheet as it came, with its spellings."""

from pathlib import PurePath

from annotator.models import Sheet
from annotator.services.exports.export_files import Download
from annotator.services.sheets import filled, stored
from bootstrapping import sheets
from bootstrapping.files.delimited import TextTable
from bootstrapping.files.formats import FORMATS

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
    name = _file_name(sheet, table, ending)
    content_type = CONTENT_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    data = sheets.write_sheet(table, now.filling, name if ending else "")
    return Download(name, content_type, data)


def _file_name(sheet: Sheet, table: sheets.Sheet, ending: str) -> str:
    path = PurePath(" ".join(sheet.name.removesuffix(".gz").split()) or "names")
    own = ("csv", "tsv", "txt") if isinstance(table.layout.table, TextTable) else ("xlsx", "xlsm")
    suffix = path.suffix.lower()[1:]
    return f"{path.stem}-filled.{ending or (suffix if suffix in own else own[0])}"
