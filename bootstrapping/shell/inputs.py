"""How the commands read their files, and name them in messages."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bootstrapping.errors import InputError

TextFile = Annotated[Path | None, typer.Argument(help="Without it, standard input.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]


def read_input(file: Path | None) -> tuple[bytes, str]:
    """Its bytes, and its name for messages."""
    from bootstrapping.files.decoding import MAX_BYTES

    if file is None or str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1), "standard input"
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1), str(file)


@contextmanager
def blaming(name: Path | str, kind: type[InputError] = InputError) -> Iterator[None]:
    """Names the file in a message from code that was not told it."""
    try:
        yield
    except kind as error:
        raise InputError(f"{name}: {error}") from error
