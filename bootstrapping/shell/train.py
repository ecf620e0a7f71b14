from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError
from bootstrapping.shell.console import PairFile, items_of, progress_bar, tell

if TYPE_CHECKING:
    from bootstrapping.training import Training

_SUSPECTS_SHOWN = 10


class PresetName(StrEnum):
    fast = "fast"
    best = "best"
    paper = "paper"


def train(
    pairs: PairFile,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="Where to write the model.")],
    vocabulary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Native words to mine: a list, counts or running text."),
    ] = None,
    dictionary: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="More English names, with or without counts. Repeatable."),
    ] = None,
    preset: Annotated[PresetName, typer.Option(help="How to train.")] = PresetName.best,
    mined: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the mined pairs, marked unchecked.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
) -> None:
    """Train a model on pairs; with a vocabulary, also mine more pairs from it."""
    from bootstrapping.files.pairs import read_pairs
    from bootstrapping.files.words import read_english_names, read_vocabulary
    from bootstrapping.seeds import Seeds

    if mined and not vocabulary:
        raise InputError("--mined needs --vocabulary: there is nothing to mine.")
    _check_outputs([out, mined], [pairs, vocabulary, *(dictionary or [])])
    rows = items_of(read_pairs(pairs.read_bytes(), str(pairs)), pairs)
    accepted = [(row.native, row.english) for row in rows if row.is_trusted]
    rejected = [(row.native, row.english) for row in rows if row.is_rejected]
    if unchecked := len(rows) - len(accepted) - len(rejected):
        tell(f"{pairs}: {unchecked:,} unchecked pairs are left out")
    try:
        script = Seeds.of(accepted, rejected, None).script
    except InputError as error:
        raise InputError(f"{pairs}: {error}") from error
    words = []
    if vocabulary:
        reading = read_vocabulary(vocabulary.read_bytes(), str(vocabulary), script=script)
        words = [word for word, _ in items_of(reading, vocabulary)]
    lists = [
        bootstrapping.WordList(
            path.name, dict(items_of(read_english_names(path.read_bytes(), str(path)), path))
        )
        for path in dictionary or []
    ]
    with progress_bar() as show:
        training = bootstrapping.train(
            accepted,
            vocabulary=words,
            dictionary=lists,
            preset=preset.value,
            rejected=rejected,
            seed=seed,
            progress=show,
        )
    training.model.save(out)
    if mined:
        _write_mined(training, mined)
    _report(training, len(accepted))


def _check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """Before the training, not after it."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise InputError(f"{path}: this command uses that file already; choose another name.")
        if path.is_dir():
            raise InputError(f"{path}: that is a folder; name a file.")
        if not path.parent.is_dir():
            raise InputError(f"{path}: the folder {path.parent} does not exist.")
        taken.add(path.resolve())


def _write_mined(training: "Training", path: Path) -> None:
    from bootstrapping.files.pairs import PairRow, write_pairs
    from bootstrapping.storage import write_whole

    rows = (
        PairRow(each.native, spelling, state="unchecked", origin="mined", confidence=confidence)
        for each in training.mined
        for spelling, confidence in each.answers[:1]
    )
    write_whole(path, "".join(write_pairs(rows, full=True)).encode())


def _report(training: "Training", pairs: int) -> None:
    if training.proposals:
        for each in training.rounds:
            kept = " (kept)" if each.number == training.best_round else ""
            tell(f"Round {each.number}: {each.mined:,} mined, {each.accuracy:.1%} right{kept}")
        tell(f"{len(training.mined):,} of {len(training.proposals):,} words meet the constraints.")
    if training.suspects:
        tell(f"{len(training.suspects):,} pairs look wrong and did not train the model:")
    for native, english, expected in training.suspects[:_SUSPECTS_SHOWN]:
        tell(f"  {native} / {english}" + (f" (expected {expected})" if expected else ""))
    tell(
        f"Trained on {pairs:,} pairs. Cross-validated on {training.held_out:,} words, "
        f"the first answer is right {training.accuracy:.1%} of the time."
    )
