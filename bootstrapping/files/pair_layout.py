"""Which columns of a pair file hold what, and where its title and header end."""

from dataclasses import dataclass, field

from bootstrapping.errors import InputError
from bootstrapping.files.columns import (
    Kind,
    cell,
    column_kinds,
    columns_of,
    heading_role,
    kind_of,
    opening_rows,
    require_script,
)
from bootstrapping.files.sides import find_sides
from bootstrapping.files.table import Table
from bootstrapping.text.likeness import likeness
from bootstrapping.text.scripts import LATIN, script_name

DETAILS = ("state", "origin", "confidence", "type", "gold", "group")


@dataclass
class Layout:
    columns: dict[str, int]  # by the name of PairRow's field
    script: str | None  # None: any but Latin
    last_heading: int = 0  # the line number of the last title or header row
    width: int = 0  # where a stray comma could split a name, the cells that a row may have
    notes: list[str] = field(default_factory=list)
    target: str = LATIN  # the script of the second name

    @property
    def is_export(self) -> bool:
        return "state" in self.columns


def find_layout(table: Table, name: str, script: str | None, target: str | None) -> Layout:
    opening = opening_rows(table)
    if not opening:
        raise InputError(f"{name} is empty.")
    header_row, header = _find_header(opening)
    headings = [cells for number, cells in opening if number <= header_row]
    body = [cells for cells in table.sample if cells not in headings]
    if not body:
        raise InputError(f"{name}: no pairs found, only a title or header.")
    kinds = column_kinds([cells for cells in body if sum(map(bool, cells)) > 1] or body)
    place = f"{name}, row {next((n for n, _ in opening if n > header_row), header_row + 1)}"
    roles = {heading_role(text): column for column, text in reversed(list(enumerate(header)))}

    if sides := find_sides(_name_samples(body, kinds, roles), script, target, place):
        native, english, script, target = sides
    else:
        (native, english), target = _name_columns(kinds, roles, place), LATIN
    natives = [cell(cells, native) for cells in body if cell(cells, native)]
    if not natives or native in (roles.get(role) for role in DETAILS):
        raise InputError(f"{place}: the column of native names is empty or missing.")
    if script:
        require_script(natives, script, name)
    layout = Layout({"native": native, "english": english}, script, header_row, target=target)
    if kinds[native : native + 1] == [Kind.LATIN] and not script:
        layout.script = LATIN
        layout.notes.append("Both columns are in Latin letters; the first was taken as native.")
    elif english < native:
        second = "English" if target == LATIN else script_name(target)
        layout.notes.append(f"{second} was in the first column.")
    if table.delimiter == ",":
        layout.width = max(table.width, len(header))

    filled = [column for column, kind in enumerate(kinds) if kind is not Kind.EMPTY]
    others = [column for column in filled if column not in (native, english)]
    if header:
        layout.columns |= {role: roles[role] for role in DETAILS if role in roles}
    elif len(others) > 1 and kinds[others[-1]] is not Kind.NATIVE and others[-2] > native:
        # Perhaps a full export that lost its header; its unchecked pairs must not pass as checked.
        raise InputError(
            f"{place}: {len(filled)} columns and no header. "
            "Add a header row that names them (native, english, state...), or keep only the names."
        )
    elif others and others[-1] > max(native, english):
        layout.columns["group"] = others[-1]
    if unread := [str(column + 1) for column in others if column not in layout.columns.values()]:
        layout.notes.append(f"Columns that were not read: {', '.join(unread)}.")
    return layout


def _find_header(opening: list[tuple[int, list[str]]]) -> tuple[int, list[str]]:
    """The line number of the last row above the pairs, and the header's cells if there is one."""
    last, header = 0, []
    for number, cells in opening:
        if _is_header(cells):
            last, header = number, cells
            if "state" in map(heading_role, cells):
                break
        elif Kind.NATIVE in map(kind_of, cells) and sum(map(bool, cells)) > 1:
            break
    return last, header


def _is_header(cells: list[str]) -> bool:
    known = [text for text in cells if heading_role(text)]
    if not known or sum(map(bool, cells)) < 2:
        return False
    natives = [text for text in cells if kind_of(text) is Kind.NATIVE]
    if not natives:
        return len(known) > 1 or heading_role(known[0]) in ("native", "english")
    # "Հայերեն, English" heads a table, but "Ինգլիշ, English" is somebody's name.
    english = [text for text in known if text.lower().startswith("english")]
    return bool(english) and likeness(natives[0], english[0]) < 0.5


def _name_samples(
    body: list[list[str]], kinds: list[Kind], roles: dict[str | None, int]
) -> dict[int, list[str]]:
    """Cells of the columns that may hold names, the native one first if a header says which."""
    if {"native", "english"} <= roles.keys():
        columns = [roles["native"], roles["english"]]
    else:
        labels = [roles[role] for role in DETAILS if role in roles]
        worded = (Kind.NATIVE, Kind.LATIN)
        columns = [c for c, kind in enumerate(kinds) if kind in worded and c not in labels]
    pairs = [cells for cells in body if sum(map(bool, cells)) > 1] or body
    # An English header that names no role, such as "Hindi, Tamil", must not outvote short names.
    pairs = [cells for cells in pairs if Kind.NATIVE in map(kind_of, cells)] or pairs
    return {c: [cell(cells, c) for cells in pairs if cell(cells, c)] for c in columns}


def _name_columns(kinds: list[Kind], roles: dict[str | None, int], place: str) -> tuple[int, int]:
    natives, latins = columns_of(Kind.NATIVE, kinds), columns_of(Kind.LATIN, kinds)
    if {"native", "english"} <= roles.keys() and roles["english"] not in natives:
        named = roles["native"]
        if named in natives or not natives:
            return named, roles["english"]
    if len(natives) + len(latins) < 2:
        raise InputError(
            f"{place}: only one column of names. A pair file needs the native name and "
            "the English one, parted by a tab, a comma or a semicolon."
        )
    if not latins:
        raise InputError(f"{place}: no column holds English names in Latin letters.")
    native = natives[0] if natives else next(c for c in latins if c != roles.get("english"))
    if roles.get("english") in latins:
        return native, roles["english"]
    # The English name stands beside the native one. Of two neighbours, one in front comes first.
    return native, min((c for c in latins if c != native), key=lambda c: (abs(c - native), c))
