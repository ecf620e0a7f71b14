from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bootstrapping.shell.choosing import Encodings, Options, Sheets
from bootstrapping.shell.console import progress_bar, tell
from bootstrapping.shell.inputs import Seed, blaming, read_input
from bootstrapping.shell.outputs import check_outputs


class Segmentation(StrEnum):
    ngrams = "ngrams"
    bpe = "bpe"
    morfessor = "morfessor"


def vectors(
    text: Annotated[Path, typer.Argument(help="Running text.")],
    out: Annotated[Path, typer.Option(metavar="VECTORS", help="Where to write the vectors.")],
    segmentation: Annotated[
        Segmentation, typer.Option(help="How to cut words.")
    ] = Segmentation.ngrams,
    word: Annotated[bool, typer.Option(help="Give the whole word a vector too.")] = True,
    positions: Annotated[bool, typer.Option(help="Add a vector for each subword's place.")] = False,
    bpe_size: Annotated[int, typer.Option(min=1, max=100_000, help="Pieces, for bpe.")] = 1_000,
    dimensions: Annotated[int, typer.Option(help="The length of a vector.")] = 64,
    seed: Seed = 0,
    sheet: Sheets = None,
    encoding: Encodings = None,
) -> None:
    """Learn subword vectors from running text."""
    from bootstrapping.files.corpus import read_text
    from bootstrapping.names import Settings, train_vectors

    settings = Settings(segmentation.value, word, positions, dimensions, bpe_size=bpe_size)
    check_outputs([out], [text])
    with Options(sheet=sheet, encoding=encoding).about() as choices:
        running_text = read_text(*read_input(text), choices=choices)
    with blaming(text), progress_bar() as show:
        learnt = train_vectors(running_text, settings, seed=seed, progress=show)
    learnt.save(out)
    tell(f"Learnt vectors for {len(learnt.rows):,} pieces.")
