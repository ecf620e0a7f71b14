"""Writing a file so that it appears whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

DRAFT = ".onoma-draft."


@contextmanager
def replacing(path: str | os.PathLike[str], *, private: bool = False) -> Iterator[IO[bytes]]:
    """If the block fails, the file that was there stays. Only its owner can read a private one."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():  # such as /dev/stdout
        with target.open("wb") as device:
            yield device
        return
    draft = target.with_name(DRAFT + secrets.token_hex(4))
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
