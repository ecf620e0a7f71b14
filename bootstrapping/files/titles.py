"""Lists of English titles to link to."""

from bootstrapping.errors import InputError
from bootstrapping.files.decoding import read_lines
from bootstrapping.files.reading import MAX_ROW_LENGTH, Reading
from bootstrapping.text.cleaning import clean
from bootstrapping.text.scripts import LATIN, main_script, script_name

MAX_TITLES = 10_000_000
MAX_TITLE_LENGTH = 300
_SAMPLE = 2000


def read_titles(data: bytes, name: str) -> Reading[str]:
    """One title a line, up to any tab. Commas belong to titles, so they never part columns."""
    lines, notes = read_lines(data, name, LATIN, MAX_TITLES)
    reading = Reading[str](notes=notes)
    for number, line in enumerate(lines, 1):
        title = clean(_unquoted(line[:MAX_ROW_LENGTH].strip().partition("\t")[0]))
        if len(title) > MAX_TITLE_LENGTH:
            reading.skip(number, [title], f"longer than {MAX_TITLE_LENGTH} characters")
        elif title:
            reading.items.append(title)
    reading.require_items(name, "titles")
    script = main_script(reading.items[:: len(reading.items) // _SAMPLE + 1])
    if script != LATIN:
        found = f"are in {script_name(script)} letters" if script else "have no letters"
        raise InputError(f"{name}: the titles {found}. Linking needs English titles.")
    return reading


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes the titles that hold a comma or a quotation mark."""
    if len(cell) > 2 and cell[0] == cell[-1] == '"' and ("," in cell or '""' in cell):
        return cell[1:-1].replace('""', '"')
    return cell
