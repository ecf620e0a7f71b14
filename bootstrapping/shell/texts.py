"""What the commands that read running text share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootstrapping.shell.console import items_of
from bootstrapping.shell.inputs import read_input

if TYPE_CHECKING:
    from bootstrapping.names import Glossary

GlossaryFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="native⇥english: names that are settled.")
]


def read_glossary_of(file: Path | None, script: str) -> "Glossary":
    from bootstrapping.sentences import Glossary, read_glossary

    return Glossary(items_of(read_glossary(*read_input(file), script=script), file) if file else ())


@contextmanager
def text_lines(file: Path | None, script: str) -> Iterator[tuple[Iterator[str], str]]:
    """Its lines as they are read, and its name for messages."""
    from bootstrapping.files.decoding import stream_lines

    is_piped = file is None or str(file) == "-"
    name = "standard input" if is_piped else str(file)
    with nullcontext(sys.stdin.buffer) if is_piped else open(name, "rb") as stream:
        lines = chain(chain.from_iterable(stream_lines(stream, name, script)), [None])
        # The last line break ends a line, and begins none.
        yield (line or "" for line, after in pairwise(lines) if line or after is not None), name
