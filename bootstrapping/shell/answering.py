"""Stream names from a file or standard input, and print ranked answers for each."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from itertools import chain, tee
from pathlib import Path
from typing import Annotated

import typer

from bootstrapping.errors import InputError
from bootstrapping.runtime.parallel import batched
from bootstrapping.shell.choosing import Options
from bootstrapping.shell.console import progress_bar, tell, write
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

NameFile = Annotated[
    Path | None, typer.Argument(metavar="FILE", help="One name a line. Without it, standard input.")
]
Answerer = Callable[[Iterable[str]], Iterable[Sequence[tuple[str, float]]]]

_WRITTEN_AT_ONCE = 500
_SHOWN_OF_A_NAME = 40
# A name is printed as it was given, but for what would break its line.
BREAKS = str.maketrans("\t\r\n", "   ")


def answer_each(
    file: Path | None,
    script: str,
    answer: Answerer,
    lacking: str,
    notes: Callable[[str], str] | None = None,
    options: Options | None = None,
) -> None:
    from bootstrapping.files.cells import written_in
    from bootstrapping.files.words import read_names
    from bootstrapping.text.scripts import script_name

    from_stdin = file is None or str(file) == "-"
    source = "standard input" if from_stdin else str(file)
    done, unanswered, first = 0, 0, ""
    with (
        nullcontext(sys.stdin.buffer) if from_stdin else open(source, "rb") as stream,
        nullcontext(None) if sys.stdout.isatty() else progress_bar() as show,
        (options or Options()).about() as choices,
    ):
        read = read_names(
            stream, source, script=script, choices=choices, note=lambda n: tell(f"{source}: {n}")
        )
        names, asked = tee(read)
        # Someone who types names wants each answer before the next name.
        typed = stream.isatty()
        results = chain.from_iterable(answer([name]) for name in asked) if typed else answer(asked)
        for batch in batched(zip(names, results, strict=True), 1 if typed else _WRITTEN_AT_ONCE):
            write(
                f"{name.translate(BREAKS)}\t{rank}\t{text}\t{score:.4f}"
                + (f"\t{notes(text)}\n" if notes else "\n")
                for name, answers in batch
                for rank, (text, score) in enumerate(answers, 1)
            )
            missed = [name for name, answers in batch if not answers]
            done, unanswered = done + len(batch), unanswered + len(missed)
            first = first or next(iter(missed), "")
            if show:
                show(f"{done:,} names", None)
    if not unanswered:
        return
    is_mistake = True
    if len(first) > MAX_NAME_LENGTH:
        cause = f"is longer than {MAX_NAME_LENGTH} characters"
    elif not written_in(first, script):
        cause = f"is not in the model's script, {script_name(script)}"
    else:
        cause, is_mistake = f"is one that {lacking}", False
    message = (
        f"{source}: no answer for {unanswered:,} of {done:,} names. "
        f"The first, “{first[:_SHOWN_OF_A_NAME]}”, {cause}."
    )
    if is_mistake and unanswered == done:
        raise InputError(message)
    tell(message)
