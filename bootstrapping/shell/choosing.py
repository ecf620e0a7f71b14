"""The options that say how a file is read, and the advice that names them."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from bootstrapping.errors import InputError
from bootstrapping.files.choices import SEPARATORS, Choices, UnclearError

Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="[ROLE=]COLUMN",
        help="A column to read, by its heading, letter or number. Repeatable.",
    ),
]
Sheets = Annotated[
    list[str] | None, typer.Option("--sheet", metavar="NAME", help="The sheet of a workbook.")
]
Headers = Annotated[
    list[str] | None,
    typer.Option("--header", metavar="ROW", help="The number of the header row, or none."),
]
Separators = Annotated[
    list[str] | None,
    typer.Option("--separator", metavar="|".join(SEPARATORS), help="What parts the columns."),
]
Encodings = Annotated[
    list[str] | None,
    typer.Option("--encoding", metavar="NAME", help="Of text that is not Unicode, such as cp1251."),
]

_NONE = "none"
_SIGNS = {sign: name for name, sign in SEPARATORS.items()} | {"\\t": "tab"}


class Options:
    """A value is about the command's main file, unless it begins with another's label and ":"."""

    def __init__(
        self,
        column: list[str] | None = None,
        sheet: list[str] | None = None,
        header: list[str] | None = None,
        separator: list[str] | None = None,
        encoding: list[str] | None = None,
        labels: Sequence[str] = (),
    ) -> None:
        self._given: Mapping[str, list[str] | None] = {
            "column": column,
            "sheet": sheet,
            "header": header,
            "separator": separator,
            "encoding": encoding,
        }
        self._prefixes = tuple(f"{label}:" for label in labels)

    @contextmanager
    def about(self, label: str = "", roles: Sequence[str] = ("name",)) -> Iterator[Choices]:
        """For reading one file. Where that is unclear, the message names the option to give."""
        prefix = f"{label}:" if label else ""
        choices = Choices(
            encoding=self._last("encoding", prefix),
            separator=_separator(self._last("separator", prefix)),
            sheet=self._last("sheet", prefix),
            header_row=_header_row(self._last("header", prefix)),
            columns=_columns(self._values("column", prefix), roles),
        )
        try:
            yield choices
        except UnclearError as error:
            values = [shlex.quote(prefix + example) for example in error.examples]
            options = [f"--{error.choice} {value}" for value in values]
            joined = (" or " if values[1:] and _NONE in values[1] else " ").join(options)
            advice = f"For example: {joined}" if values else f"See --{error.choice}."
            raise InputError(f"{error} {advice}") from None

    def _values(self, option: str, prefix: str) -> list[str]:
        values = self._given[option] or []
        if prefix:
            return [value.removeprefix(prefix) for value in values if value.startswith(prefix)]
        return [value for value in values if not value.startswith(self._prefixes)]

    def _last(self, option: str, prefix: str) -> str | None:
        return next(reversed(self._values(option, prefix)), None)


def _separator(value: str | None) -> str | None:
    if value is None or value.lower() in SEPARATORS:
        return value and value.lower()
    if value not in _SIGNS:
        raise InputError(f"--separator is one of {', '.join(SEPARATORS)}, not “{value}”.")
    return _SIGNS[value]


def _header_row(value: str | None) -> int | None:
    if value is None:
        return None
    if value.lower() != _NONE and not (value.isdecimal() and len(value) < 10):
        raise InputError(f"--header is the number of a row or {_NONE}, not “{value}”.")
    return int(value) if value.isdecimal() else 0


def _columns(values: list[str], roles: Sequence[str]) -> dict[str, list[str]]:
    """Without a role, a column holds names. Of a pair's two, the native one comes first."""
    columns: dict[str, list[str]] = {}
    for value in values:
        role, _, name = value.partition("=")
        if role not in roles or not name:
            role, name = "english" if "native" in columns else roles[0], value
        columns.setdefault(role, []).extend([] if name == _NONE else [name])
    return columns
