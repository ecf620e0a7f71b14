"""How the commands read their files, and name them in messages."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootstrapping.errors import InputError
from bootstrapping.shell.choosing import Options
from bootstrapping.shell.console import items_of

if TYPE_CHECKING:
    from bootstrapping.files.pairs import PairRow

TextFile = Annotated[Path | None, typer.Argument(help="Without it, standard input.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]


def read_input(file: Path | None) -> tuple[bytes, str]:
    """Its bytes, and its name for messages."""
    from bootstrapping.files.decoding import MAX_BYTES

    if file is None or str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1), "standard input"
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1), str(file)


def read_pair_file(
    file: Path, options: Options, script: str | None = None, target: str | None = "Latn"
) -> list["PairRow"]:
    from bootstrapping.files.contents import PAIRS
    from bootstrapping.files.pairs import read_pairs

    with options.about(roles=PAIRS.roles) as choices:
        reading = read_pairs(*read_input(file), script=script, target=target, choices=choices)
    return items_of(reading, file)


@contextmanager
def blaming(name: Path | str, kind: type[InputError] = InputError) -> Iterator[None]:
    """Names the file in a message from code that was not told it."""
    try:
        yield
    except kind as error:
        raise InputError(f"{name}: {error}") from error
