"""What each column of a table holds, judged by its heading and by its cells."""

import re
from collections import Counter
from enum import Enum, auto
from itertools import islice

from bootstrapping.errors import InputError
from bootstrapping.files.numbers import parse_number
from bootstrapping.files.reading import is_damaged
from bootstrapping.files.table import Table
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import LATIN, in_script, main_script, script_name

# The words of a heading, by what they say of the column. The first role that fits wins.
_HEADINGS = {
    "english": "english en eng latin roman romanisation romanization romanised romanized "
    "transliteration translit target",
    "native": "native original source foreign",
    "count": "count counts frequency freq occurrences",
    "state": "state status",
    "origin": "origin",
    "confidence": "confidence",
    "type": "type",
    "gold": "gold",
    "group": "group",
    "name": "name names word words token tokens spelling",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_FILLERS = frozenset({"in", "form", "script", "text", "entity", "pair"})

HEADER_ROWS = 12


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    LATIN = auto()
    NATIVE = auto()


def heading_role(cell: str) -> str | None:
    """The role that a heading such as "English name" names, or None for any other text."""
    words = set(re.findall(r"[^\W_]+", cell[:MAX_NAME_LENGTH].lower())) - _FILLERS
    if not words <= _ROLES.keys():
        return None
    roles = {_ROLES[word] for word in words}
    return next((role for role in _HEADINGS if role in roles), None)


def opening_rows(table: Table) -> list[tuple[int, list[str]]]:
    """The rows among which a title and a header may be."""
    return list(islice(table.rows(), HEADER_ROWS))


def cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def column_kinds(rows: list[list[str]]) -> list[Kind]:
    """What most cells of each column hold. A column that is nearly empty counts as empty."""
    kinds = []
    for column in range(max(map(len, rows), default=0)):
        votes = Counter(kind_of(cell(cells, column)) for cells in rows)
        filled = len(rows) - votes.pop(Kind.EMPTY, 0)
        # Titles and headers are mostly English, so a tie goes to the other kind.
        ranked = sorted(votes, key=lambda kind: (-votes[kind], kind is Kind.LATIN))
        kinds.append(ranked[0] if 5 * filled > len(rows) else Kind.EMPTY)
    return kinds


def columns_of(kind: Kind, kinds: list[Kind]) -> list[int]:
    return [column for column, found in enumerate(kinds) if found is kind]


def kind_of(text: str) -> Kind:
    if parse_number(text) is not None:
        return Kind.NUMBER
    script = main_script([text])
    return Kind.EMPTY if script is None else Kind.LATIN if script == LATIN else Kind.NATIVE


def require_undamaged(table: Table, name: str) -> None:
    """A spreadsheet's plain "CSV" writes a question mark for each letter that it cannot encode."""
    if 2 * sum(map(is_damaged, table.sample_lines)) > len(table.sample_lines):
        raise InputError(
            f"{name}: its letters became question marks when it was saved. "
            'Save the original again as "CSV UTF-8" or "Unicode Text".'
        )


def require_script(texts: list[str], script: str, name: str) -> None:
    """Refuses a file in which hardly anything is in the project's script."""
    if 5 * sum(in_script(text, script) for text in texts) > len(texts):
        return
    found = main_script(text for text in texts if not heading_role(text))
    if found is None or found == script:
        raise InputError(f"{name} holds no words, only headings, numbers or punctuation.")
    raise InputError(
        f"{name} is in the {script_name(found)} script, not {script_name(script)}. "
        "If it is the right file, save it as UTF-8."
    )
