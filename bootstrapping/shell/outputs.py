from pathlib import Path

from bootstrapping.errors import InputError


def check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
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
