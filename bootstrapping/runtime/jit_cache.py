"""Numba's cache of machine code, with a checksum. Its own would run a damaged file.

This overrides private parts of numba, so pyproject.toml bounds its version.
"""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile


class CheckedCache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self._cache_path, self._impl.filename_base, stamp)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full disk costs time, not the answer
            super().save_overload(sig, data)


class _CheckedFiles(IndexDataCacheFile):
    """The checksum ends each file, where numba's reading never gets to."""

    def _load_index(self) -> Any:
        return super()._load_index() if _is_sound(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_sound(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[io.BytesIO]:
        yield (written := io.BytesIO())
        with super()._open_for_write(filepath) as file:
            file.write(written.getvalue() + _checksum(written.getvalue()))


def _is_sound(path: str) -> bool:
    try:
        stored = Path(path).read_bytes()
    except OSError:
        return False
    return stored[-8:] == _checksum(stored[:-8])


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)
