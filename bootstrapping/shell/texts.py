"""What the commands that read running text share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootstrapping.shell.choosing import Options
from bootstrapping.shell.console import items_of
from bootstrapping.shell.inputs import read_input

if TYPE_CHECKING:
    from bootstrapping.names import Glossary

GlossaryFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="native⇥english: names that are settled.")
]


def read_glossary_of(file: Path | None, script: str, options: Options) -> "Glossary":
    from bootstrapping.files.contents import PAIRS
    from bootstrapping.sentences import Glossary, read_glossary

    if not file:
        return Glossary()
    with options.about("glossary", PAIRS.roles) as choices:
        reading = read_glossary(*read_input(file), script=script, choices=choices)
    return Glossary(items_of(reading, file))


@contextmanager
def text_lines(
    file: Path | None, script: str, options: Options
) -> Iterator[tuple[Iterator[str], str]]:
    """Its lines as they are read, and its name for messages."""
    from bootstrapping.files.decoding import MAX_BYTES, stream_lines

    is_piped = file is None or str(file) == "-"
    name = "standard input" if is_piped else str(file)
    with (
        nullcontext(sys.stdin.buffer) if is_piped else open(name, "rb") as stream,
        options.about() as choices,
    ):
        # A text without line breaks is one long line.
        batches = stream_lines(stream, name, script, choices=choices, longest=MAX_BYTES)
        lines = chain(chain.from_iterable(batches), [None])
        # The last line break ends a line, and begins none.
        yield (line or "" for line, after in pairwise(lines) if line or after is not None), name
