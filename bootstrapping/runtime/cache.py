"""Tables that take a while to build, kept on disk under the hash of what they were built from."""

import hashlib
import json
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from bootstrapping.runtime.jit import Array

_KEPT_OF_A_KIND = 12
_BLOCK = 1 << 18
# A file that is changed twice within this time may keep its timestamp.
_CLOCK_SECONDS = 2


def cache_folder() -> Path:
    return Path(os.environ.get("ONOMA_CACHE") or platformdirs.user_cache_dir("onoma"))


def content_hash(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def cached(kind: str, key: str, build: Callable[[], dict[str, Array]]) -> dict[str, Array]:
    """The arrays that `build` returns. Change the kind's name whenever their meaning changes."""
    folder = cache_folder() / kind / key
    with suppress(OSError, ValueError):
        checksum, *names = (folder / "contents").read_text().split()
        # Compiled loops would follow damaged arrays out of bounds, or to a wrong answer.
        if checksum == _checksum(folder, names):
            # Mapped, so that processes share the pages.
            arrays = {name: np.asarray(np.load(folder / f"{name}.npy", "c")) for name in names}
            with suppress(OSError):
                folder.touch()
            return arrays
    arrays = build()
    with suppress(OSError):  # a full or read-only disk costs time, not the answer
        _store(folder, arrays)
    return arrays


def forget_contents(before: float) -> None:
    """Delete what was built from anyone's lists before then. Other keys name a library's data."""
    for contents in list(cache_folder().glob(f"*/{'[0-9a-f]' * len(content_hash())}/contents")):
        with suppress(OSError):
            if contents.stat().st_mtime < before:
                shutil.rmtree(contents.parent)


def _store(folder: Path, arrays: dict[str, Array]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    by_last_use = sorted(folder.parent.iterdir(), key=lambda other: -other.stat().st_mtime)
    for stale in [folder, *by_last_use[_KEPT_OF_A_KIND - 1 :]]:
        shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
        for name, array in arrays.items():
            np.save(Path(draft, name), array)
        Path(draft, "contents").write_text(" ".join([_checksum(Path(draft), arrays), *arrays]))
        Path(draft).rename(folder)


def _checksum(folder: Path, names: Iterable[str]) -> str:
    return content_hash(*(b"%s %d" % (n.encode(), _crc(folder / f"{n}.npy")) for n in names))


def _crc(path: Path) -> int:
    """Read once in a process while it stays as it is: the site opens an index for each request."""
    found = path.stat()
    is_settled = time.time() - found.st_mtime > _CLOCK_SECONDS
    read = _read_crc if is_settled else _read_crc.__wrapped__
    return read(path, (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns))


@lru_cache(maxsize=256)
def _read_crc(path: Path, edition: tuple[int, ...]) -> int:
    crc = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(_BLOCK):
            crc = zlib.crc32(block, crc)
    return crc


def cached_json(kind: str, key: str, build: Callable[[], Any]) -> Any:
    """The same for plain data. Tuples come back as lists."""

    def as_arrays() -> dict[str, Array]:
        return {"json": np.frombuffer(json.dumps(build()).encode(), np.uint8)}

    return json.loads(cached(kind, key, as_arrays)["json"].tobytes())
