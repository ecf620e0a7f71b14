"""How a file is to be read: its sheet, its header and its columns' roles, as chosen or guessed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bootstrapping.errors import InputError
from bootstrapping.files import roles
from bootstrapping.files.cells import native_script
from bootstrapping.files.choices import NO_CHOICES, Choices, UnclearError
from bootstrapping.files.columns import Column, columns_of, listed
from bootstrapping.files.contents import Contents
from bootstrapping.files.header import find_header
from bootstrapping.files.opening import open_tables
from bootstrapping.files.reading import is_comment, is_damaged
from bootstrapping.files.table import OPENING_ROWS, Row, Table
from bootstrapping.text.cleaning import clean
from bootstrapping.text.scripts import LATIN

_place = re.compile(r"([1-9]\d{0,3})|([A-Z]{1,2}|[a-z])")


@dataclass
class Layout:
    table: Table
    contents: Contents
    header_row: int = 0
    columns: list[Column] = field(default_factory=list)
    roles: dict[str, list[int]] = field(default_factory=dict)  # the indexes of each one's columns
    # In a table to fill in: for a column of names, that of the spellings which people have begun.
    begun: dict[int, int] = field(default_factory=dict)
    is_text: bool = False  # running text, which has no columns
    problem: InputError | None = None  # why it cannot be read as it is

    def require(self) -> "Layout":
        if self.problem:
            raise self.problem
        return self

    def index(self, role: str) -> int | None:
        return next(iter(self.roles.get(role, ())), None)

    def script(self, role: str) -> str:
        """As its columns show it."""
        columns = [self.columns[index] for index in self.roles[role]]
        return next((column.script for column in columns if column.script), LATIN)

    def is_heading(self, row: Row) -> bool:
        """A title, the header, or the header again where two files were joined."""
        if row.number <= self.header_row or not self.header_row:
            return row.number <= self.header_row
        return len(row.cells) > 1 and all(
            row.cell(column.index).strip() == column.heading for column in self.columns
        )

    def body(self) -> Iterator[Row]:
        return (r for r in self.table.rows() if not self.is_heading(r) and not is_comment(r.cells))

    def notes(self) -> list[str]:
        """What was left out, and so may have been misjudged."""
        read = {index for some in self.roles.values() for index in some}
        if all(column.index in read for column in self.columns if column.filled):
            return self.table.notes()
        said = (
            f"{role}: {listed([self.columns[index] for index in some])}"
            for role, some in self.roles.items()
            if some
        )
        return [*self.table.notes(), f"Only these columns were read. {'; '.join(said)}."]


def lay_out(data: bytes, name: str, contents: Contents, choices: Choices = NO_CHOICES) -> Layout:
    """Raises InputError only if there is no table to show. Otherwise see the layout's problem."""
    return layout_of(open_tables(data, name, contents, choices), contents, choices)


def layout_of(tables: Sequence[Table], contents: Contents, choices: Choices) -> Layout:
    """Of the one sheet that holds what is wanted."""
    layouts = [_layout(table, contents, choices) for table in tables]
    possible = [each for each in layouts if not each.problem or _is_open(each, choices)]
    layout = max(possible or layouts, key=lambda each: len(each.table.sample) if tables[1:] else 0)
    if len(possible or layouts) > 1:
        titles = ", ".join(f'"{each.table.sheet}"' for each in possible or layouts)
        message = f"{layout.table.name}: more than one sheet may be meant: {titles}. Say which."
        cause = message if possible else f"{layout.problem} The sheets are {titles}."
        layout.problem = UnclearError(cause, "sheet", layout.table.sheet)
    return layout


def _is_open(layout: Layout, choices: Choices) -> bool:
    """Whether the sheet would do, once its columns were chosen."""
    return isinstance(layout.problem, UnclearError) and not any(choices.columns.values())


def _layout(table: Table, contents: Contents, choices: Choices) -> Layout:
    layout, found = Layout(table, contents), roles.Roles()
    try:
        if contents.may_be_text and not choices.columns and choices.is_text is not False:
            script = contents.script or native_script(list(map("".join, table.opening))) or LATIN
            layout.is_text = choices.is_text or roles.is_running_text(table.opening, script)
        if not layout.is_text:
            _find_columns(layout, choices)
            _require_undamaged(layout)
            for role, names in choices.columns.items():
                found[role] = list(dict.fromkeys(_column(name, layout) for name in names))
            _check_chosen(found, contents, table.place)
            layout.begun = roles.guess(layout.columns, contents, found, table.place)
    except InputError as problem:
        layout.problem = problem
    layout.roles = {role: [column.index for column in some] for role, some in found.items()}
    return layout


def _find_columns(layout: Layout, choices: Choices) -> None:
    table = layout.table
    sample = [row for row in table.sample if not row.fault and not is_comment(row.cells)]
    if table.keys:
        header = None
    elif choices.header_row is not None:
        header = next((row for row in table.sample if row.number == choices.header_row), None)
        if choices.header_row and (not header or header not in table.sample[:OPENING_ROWS]):
            layout.columns = columns_of(sample, [])
            raise InputError(
                f"{table.place}: row {choices.header_row} is blank or too far down to be the "
                f"header, which is among the first {OPENING_ROWS} rows that are not blank."
            )
    else:
        named = (name for names in choices.columns.values() for name in names)
        headings = {_plain(n) for n in named if isinstance(n, str) and not _place.fullmatch(n)}
        # A column that is named by its heading shows where the header is.
        opening = table.sample[:OPENING_ROWS]
        headed = [row for row in opening if not headings.isdisjoint(map(_plain, row.cells))]
        header = find_header(sample)
        if headed and header not in headed:
            header = max(headed, key=lambda row: min(sum(map(bool, row.cells)), 2))
    layout.header_row = header.number if header else 0
    body = [row for row in sample if row.number > layout.header_row]
    layout.columns = columns_of(body, header.cells if header else table.keys)
    if faulty := [row for row in table.sample if row.fault and not body]:
        raise InputError(f"{table.place}, row {faulty[-1].number}: {faulty[-1].fault}.")


def _require_undamaged(layout: Layout) -> None:
    """A spreadsheet's plain "CSV" writes a question mark for each letter that it cannot encode."""
    rows = layout.table.sample
    is_lost = 2 * sum(any(map(is_damaged, row.cells)) for row in rows) > len(rows)
    if is_lost and all(column.script in (LATIN, None) for column in layout.columns):
        raise InputError(
            f"{layout.table.place}: its letters became question marks when it was saved. "
            'Save the original again as .xlsx or "CSV UTF-8".'
        )


def _column(name: str | int, layout: Layout) -> Column:
    columns = layout.columns
    if isinstance(name, int):
        found = columns[name : name + 1] if name >= 0 else []
    else:
        found = [c for c in columns if c.heading == name.strip()]
        found = found or [c for c in columns if _plain(c.heading) == _plain(name)]
        found = found or [c for c in columns if name.upper() in (str(c.index + 1), c.letter)]
    if len(found) == 1:
        return found[0]
    cause = "more than one column is" if found else "no column is"
    raise UnclearError(
        f'{layout.table.place}: {cause} called "{name}". The columns are {listed(columns)}.',
        "column",
    )


def _check_chosen(chosen: roles.Roles, contents: Contents, place: str) -> None:
    for role, columns in chosen.items():
        if role not in contents.roles:
            raise InputError(f'{place}: "{role}" is not one of {", ".join(contents.roles)}.')
        if columns[1:] and not contents.may_repeat(role):
            raise UnclearError(f'{place}: only one column can be "{role}".', "column")
        if not columns and role in ("name", "native", "english"):
            raise UnclearError(f'{place}: one column must be "{role}".', "column")
    columns = [column for some in chosen.values() for column in some]
    if len(set(columns)) < len(columns):
        raise UnclearError(f"{place}: a column can have only one role.", "column")


def _plain(heading: str) -> str:
    return clean(heading[:200]).casefold()
