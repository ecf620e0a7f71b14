"""Workbooks as Excel would have saved them."""

import io
import zipfile

import openpyxl
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS


def saved(book):
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def book(**sheets):
    made = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(made)


def strict(data):
    """As "Strict Open XML Spreadsheet"."""
    usual = zipfile.ZipFile(io.BytesIO(data))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in usual.namelist():
            part = usual.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for space in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                old = b"http://schemas.openxmlformats.org/%s/2006/" % space
                part = part.replace(old, b"http://purl.oclc.org/ooxml/%s/" % space)
            archive.writestr(name, part)
    return buffer.getvalue()


def by_hand(rows, strings):
    """From the XML of its rows and of its shared strings, which openpyxl never writes."""
    empty = zipfile.ZipFile(io.BytesIO(saved(openpyxl.Workbook())))
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts = {
        "[Content_Types].xml": empty.read("[Content_Types].xml").replace(
            b"</Types>", listed.encode()
        ),
        "xl/sharedStrings.xml": f'<sst xmlns="{SHEET_MAIN_NS}">{strings}</sst>',
        "xl/worksheets/sheet1.xml": (
            f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>{rows}</sheetData></worksheet>'
        ),
    }
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, part in ({name: empty.read(name) for name in empty.namelist()} | parts).items():
            archive.writestr(name, part)
    return buffer.getvalue()
