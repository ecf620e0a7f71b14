"""The engine's commands. Each imports what it needs when it runs, to keep start-up short."""

import atexit
import gc
import os
import sys

import typer

from bootstrapping.errors import InputError
from bootstrapping.shell import names
from bootstrapping.shell.ambiguity import ambiguity
from bootstrapping.shell.evaluate import evaluate
from bootstrapping.shell.explain import explain
from bootstrapping.shell.fill import fill
from bootstrapping.shell.link import link
from bootstrapping.shell.match import match
from bootstrapping.shell.sentences import sentences
from bootstrapping.shell.train import train
from bootstrapping.shell.transliterate import transliterate

app = typer.Typer(
    help="Train and use name transliterators.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (train, transliterate, fill, match, evaluate, explain, ambiguity, link, sentences):
    app.command()(command)
app.add_typer(names.app, name="names")


def run(commands: typer.Typer) -> None:
    """A user's mistake gives one line and no traceback."""
    # Onoma keeps the cores busy itself; OpenBLAS's threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Batches make millions of small tuples and no cycles, so collecting often only costs time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        commands()
    except InputError as error:
        sys.exit(f"onoma: {error}")
    except OSError as error:
        sys.exit(
            f"onoma: {error.filename}: {error.strerror}." if error.filename else f"onoma: {error}"
        )
