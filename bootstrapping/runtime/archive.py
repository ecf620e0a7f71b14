"""Models, taggers and the like as files: a zip of one JSON document and one safetensors file."""

import io
import json
import zipfile
import zlib
from abc import ABC, abstractmethod
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import safetensors.numpy

from bootstrapping.errors import InputError
from bootstrapping.runtime.atomic_write import replacing
from bootstrapping.runtime.jit import Array

MAX_UNPACKED_BYTES = 1_000_000_000
_ALWAYS_UNPACKED, _MOST_GROWTH = 10_000_000, 20
Document = dict[str, Any]
Arrays = dict[str, Array]

_DOCUMENT = "contents.json"
_ARRAYS = "arrays.safetensors"
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, safetensors.SafetensorError, EOFError, OSError)
_BAD_CONTENTS = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


class Stored(ABC):
    kind: ClassVar[str]  # as a message names it: "a tagger"
    format: ClassVar = 1  # the version that is written; `from_parts` reads every earlier one too

    @abstractmethod
    def parts(self) -> tuple[Document, Arrays]: ...

    @classmethod
    @abstractmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self: ...

    def to_bytes(self) -> bytes:
        document, arrays = self.parts()
        document = {"format": self.format, "kind": self.kind} | document
        members = {
            _DOCUMENT: json.dumps(document).encode(),
            _ARRAYS: safetensors.numpy.save(
                {n: np.ascontiguousarray(a) for n, a in arrays.items()}
            ),
        }
        packed = _zipped(members, zipfile.ZIP_DEFLATED)
        would_open = sum(map(len, members.values())) <= unpacked_limit(len(packed))
        return packed if would_open else _zipped(members, zipfile.ZIP_STORED)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "The file") -> Self:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                limit = unpacked_limit(len(data))
                if sum(member.file_size for member in archive.infolist()) > limit:
                    raise InputError(f"it unpacks to more than {limit:,} bytes")
                document = json.loads(_member(archive, _DOCUMENT))
                if document.get("kind", cls.kind) != cls.kind:
                    raise InputError(f"it is {document['kind']}, not {cls.kind}")
                if document["format"] > cls.format:
                    raise InputError("a later version of Onoma wrote it; upgrade Onoma to read it")
                return cls.from_parts(document, safetensors.numpy.load(_member(archive, _ARRAYS)))
        except InputError as error:
            raise InputError(f"{name}: {error}.") from error
        except (*_BAD_ZIP, *_BAD_CONTENTS) as error:
            raise InputError(f"{name}: it is damaged, or not {cls.kind}.") from error

    def __reduce__(self) -> tuple[Any, ...]:
        """A process pool is sent the file's bytes. No file ever holds a pickle."""
        return _received, (type(self), self._sent)

    @cached_property
    def _sent(self) -> bytes:
        return self.to_bytes()

    def save(self, path: str | PathLike[str]) -> None:
        with replacing(path) as file:
            file.write(self.to_bytes())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.from_bytes(Path(path).read_bytes(), str(path))


@lru_cache(maxsize=2)
def _received(kind: type[Stored], data: bytes) -> Stored:
    """A pool sends its model again with every task."""
    return kind.from_bytes(data)


def unpacked_limit(packed: int) -> int:
    """Real contents grow a few times over. A small file may not take much memory."""
    return min(_ALWAYS_UNPACKED + _MOST_GROWTH * packed, MAX_UNPACKED_BYTES)


def _zipped(members: dict[str, bytes], method: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            # A bare ZipInfo has a fixed date, so that the same contents give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), data, method, 1)
    return buffer.getvalue()


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than its stated size is ever unpacked, whatever the data holds."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(name)
    with archive.open(member) as stream:
        return stream.read(member.file_size)
