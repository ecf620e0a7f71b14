import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError
from bootstrapping.runtime.parallel import batched
from bootstrapping.shell.console import ModelFile, progress_bar, tell, write
from bootstrapping.shell.inputs import blaming

if TYPE_CHECKING:
    from bootstrapping.linking import Matches

ALIASES = " / "
_WRITTEN_AT_ONCE = 500


def match(
    model: ModelFile,
    left: Annotated[
        Path,
        typer.Argument(metavar="LEFT", help="One native name a line, or - for standard input."),
    ],
    right: Annotated[
        Path,
        typer.Argument(
            metavar="RIGHT", help="One English name a line; aliases follow after “ / ”."
        ),
    ],
) -> None:
    """Print name⇥match⇥probability for each name of LEFT."""
    from bootstrapping.linking import Matcher
    from bootstrapping.linking.matcher import MAX_NAMES
    from bootstrapping.text.scripts import LATIN, script_name

    if str(left) == str(right) == "-":
        raise InputError("Only one of the two lists can come from standard input.")
    loaded = bootstrapping.Model.load(model)
    loaded.require_english("Matching")
    done = matched = unread = 0
    with (
        _names(left, loaded.script) as natives,
        _names(right, LATIN) as english,
        nullcontext(lambda *_: None) if sys.stdout.isatty() else progress_bar() as show,
    ):
        show(f"Indexing {right}", None)
        rows = [line.split(ALIASES) for line in islice(english, MAX_NAMES + 1)]
        with blaming(right):
            matcher = Matcher(loaded, rows)
        names, asked = tee(natives)
        results = matcher.match_all(asked, 1, lambda count: show(f"{count:,} names", None))
        for batch in batched(zip(names, results, strict=True), _WRITTEN_AT_ONCE):
            write(_line(name, found, rows) for name, found in batch)
            done += len(batch)
            matched += sum(found.match is not None for _, found in batch)
            unread += sum(not loaded.reads(name) for name, _ in batch)
    note = f" {unread:,} are not in the model's script, {script_name(loaded.script)}."
    tell(f"Matched {matched:,} of {done:,} names.{note if unread else ''}")


@contextmanager
def _names(file: Path, script: str) -> Iterator[Iterator[str]]:
    from bootstrapping.files.words import read_names

    from_stdin = str(file) == "-"
    with nullcontext(sys.stdin.buffer) if from_stdin else file.open("rb") as stream:
        yield read_names(stream, "standard input" if from_stdin else str(file), script=script)


def _line(name: str, found: "Matches", rows: list[list[str]]) -> str:
    """An alias stands for the first name of its row."""
    english = rows[found.match.rows[0]][0].strip() if found.match else ""
    probability = found.candidates[0].probability if found.candidates else 0
    return f"{name}\t{english}\t{probability:.4f}\n"
