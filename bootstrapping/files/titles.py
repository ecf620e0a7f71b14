"""Lists of English titles to link to."""

from bootstrapping.errors import InputError
from bootstrapping.files.choices import NO_CHOICES, Choices, UnclearError
from bootstrapping.files.contents import TITLES
from bootstrapping.files.layout import Layout, lay_out
from bootstrapping.files.reading import HEADING, MAX_ROW_LENGTH, Reading
from bootstrapping.text.cleaning import clean

MAX_TITLE_LENGTH = 300


def read_titles(data: bytes, name: str, *, choices: Choices = NO_CHOICES) -> Reading[str]:
    """One title a line, or a table's column of them."""
    return titles_of(lay_out(data, name, TITLES, choices))


def titles_of(layout: Layout) -> Reading[str]:
    if layout.problem and not isinstance(layout.problem, UnclearError):
        raise InputError(f"{layout.problem} Linking needs English titles.")
    (column,) = layout.require().roles["name"]
    reading = Reading[str](notes=layout.notes())
    for row in layout.table.rows():
        title = clean(_unquoted(row.cell(column)[:MAX_ROW_LENGTH].strip()))
        if layout.is_heading(row):
            reading.skip(row.number, row.cells, HEADING)
        elif len(title) > MAX_TITLE_LENGTH:
            reading.skip(row.number, [title], f"longer than {MAX_TITLE_LENGTH} characters")
        elif title:
            reading.items.append(title)
    reading.require_items(layout.table.place, "titles")
    return reading


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes the titles that hold a comma or a quotation mark."""
    if len(cell) > 2 and cell[0] == cell[-1] == '"' and ("," in cell or '""' in cell):
        return cell[1:-1].replace('""', '"')
    return cell
