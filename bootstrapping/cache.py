"""Tables that take a while to build, kept on disk under the hash of what they were built from."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from bootstrapping.compiled import Array

_KEPT_OF_A_KIND = 12


def cache_folder() -> Path:
    return Path(os.environ.get("ONOMA_CACHE") or platformdirs.user_cache_dir("onoma"))


def content_hash(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def cached(kind: str, key: str, build: Callable[[], dict[str, Array]]) -> dict[str, Array]:
    """The arrays that `build` returns. Change the kind's name whenever their meaning changes."""
    folder = cache_folder() / kind / key
    with suppress(OSError, ValueError, EOFError):
        names = (folder / "contents").read_text().split()
        # Mapped, so that one name costs only the pages that it touches.
        arrays = {name: np.asarray(np.load(folder / f"{name}.npy", "c")) for name in names}
        with suppress(OSError):
            folder.touch()
        return arrays
    arrays = build()
    with suppress(OSError):  # a full or read-only disk costs time, not the answer
        _store(folder, arrays)
    return arrays


def _store(folder: Path, arrays: dict[str, Array]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    by_last_use = sorted(folder.parent.iterdir(), key=lambda other: -other.stat().st_mtime)
    for stale in [folder, *by_last_use[_KEPT_OF_A_KIND - 1 :]]:
        shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
        for name, array in arrays.items():
            np.save(Path(draft, name), array)
        Path(draft, "contents").write_text(" ".join(arrays))
        Path(draft).rename(folder)
