"""Workbooks as Excel would have saved them."""

import io
import zipfile

import openpyxl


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
