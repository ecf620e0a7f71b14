import sys
from contextlib import nullcontext
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError
from bootstrapping.files.words import read_names
from bootstrapping.parallel import batched
from bootstrapping.shell.console import ModelFile, progress_bar, tell, write
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import script_name

_WRITTEN_AT_ONCE = 500


def transliterate(
    model: ModelFile,
    file: Annotated[
        Path | None, typer.Argument(help="One name a line. Without it, standard input.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Spellings for each name.")] = 1,
) -> None:
    """Print name⇥rank⇥spelling⇥confidence for each name."""
    loaded = bootstrapping.Model.load(model)
    from_stdin = file is None or str(file) == "-"
    source = "standard input" if from_stdin else str(file)
    script = loaded.knowledge.script
    done, unread = 0, []
    with (
        nullcontext(sys.stdin.buffer) if from_stdin else open(source, "rb") as stream,
        nullcontext(None) if sys.stdout.isatty() else progress_bar() as show,
    ):
        names, asked = tee(read_names(stream, source, script=script))
        typed = stream.isatty()
        results = (
            (loaded.transliterate(name, top) for name in asked)
            if typed
            else loaded.transliterate_all(asked, top)
        )
        for batch in batched(zip(names, results, strict=True), 1 if typed else _WRITTEN_AT_ONCE):
            write(
                f"{name}\t{rank}\t{spelling}\t{confidence:.4f}\n"
                for name, answers in batch
                for rank, (spelling, confidence) in enumerate(answers, 1)
            )
            done += len(batch)
            unread += [name for name, answers in batch if not answers]
            if show:
                show(f"{done:,} names", None)
    if unread:
        cause = f"not in the model's script, {script_name(script)} (first: {unread[0][:40]})"
        if len(unread[0]) > MAX_NAME_LENGTH:
            cause = f"longer than {MAX_NAME_LENGTH} characters (first: {unread[0][:40]}…)"
        if len(unread) == done:
            raise InputError(f"{source}: the names are {cause}.")
        tell(f"{source}: no answer for {len(unread):,} of {done:,} names, {cause}.")
