"""What the commands share: their arguments, and talking to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from bootstrapping.files.reading import Reading

Item = TypeVar("Item")

ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A model file.")]
PairFile = Annotated[
    Path, typer.Argument(metavar="PAIRS", help="native⇥english, a line for each right spelling.")
]

_SKIPS_SHOWN = 5


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def write(lines: Iterable[str]) -> None:
    """Results are UTF-8 whatever the terminal's locale, as every reader of them expects."""
    sys.stdout.buffer.write("".join(lines).encode())
    sys.stdout.buffer.flush()


def items_of(reading: Reading[Item], path: Path) -> list[Item]:
    for note in reading.notes:
        tell(f"{path}: {note}")
    for skipped in reading.skipped[:_SKIPS_SHOWN]:
        tell(f"{path}, row {skipped.row}: skipped ({skipped.reason})")
    if (more := reading.reasons.total() - _SKIPS_SHOWN) > 0:
        tell(f"{path}: {more:,} more rows skipped")
    return reading.items


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float | None], None]]:
    """Takes a description and the fraction done, if known. Drawn only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda description, fraction: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
    )
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda description, fraction: bar.update(
            task, description=description, completed=fraction, total=None if fraction is None else 1
        )
