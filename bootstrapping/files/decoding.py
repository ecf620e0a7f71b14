"""From the bytes of a file to its lines."""

import codecs
import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import charset_normalizer

from bootstrapping.errors import InputError

# Ten million words of Tamil, the bulkiest script in UTF-8, come to about 270 MB.
MAX_BYTES = 400_000_000
MAX_ROWS = 20_000_000
MAX_STREAMED_LINE = 1_000_000

_BLOCK = 1 << 18
_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
_UTF_32 = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
_SAVE_AS_TEXT = 'Save it as "CSV UTF-8" or "Unicode Text", and use that file.'
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": f"is an older or locked Excel or Word file. {_SAVE_AS_TEXT}",
    b"%PDF-": "is a PDF. Copy its text into a plain text file, and use that file.",
    b"{\\rtf": "is rich text. Save it as plain text, and use that file.",
    b"\xfd7zXZ": "is an xz archive. Unpack it first.",
    b"BZh91AY": "is a bzip2 archive. Unpack it first.",
}
_UNICODE = ["utf_8", "utf_16", "utf_32"]
# What Windows saves for each script. A list of names has too little language in it to tell code
# pages apart, so without a script only Unicode is read.
_CODE_PAGES = {
    "Arab": "cp1256",
    "Cyrl": "cp1251",
    "Grek": "cp1253",
    "Hans": "gb18030",
    "Hant": "cp950",
    "Hebr": "cp1255",
    "Jpan": "cp932",
    "Kore": "cp949",
    "Latn": "cp1252",
    "Thai": "cp874",
}
_control = re.compile("[\x00-\x08\x0e-\x1f]")
_colour = re.compile(r"\x1b\[[0-9;]*[mK]")  # as grep --color leaves them
_markup = re.compile(r"\s*<(\?xml|!--|!doctype|html|[\w:]*Transliteration)", re.IGNORECASE)


def read_lines(
    data: bytes, name: str, script: str | None, max_rows: int = MAX_ROWS
) -> tuple[list[str], list[str]]:
    """The lines of a text file or a workbook, gzipped or not, and notes on how it was read."""
    source = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)
    with _unpacking(name):
        size = _measure(source, name, max_rows)
        source.seek(0)
        data = source.read(size)
    if data.startswith(_ZIP):
        from bootstrapping.files.workbook import read_workbook

        return read_workbook(data, name)
    decoded = _decode(data, name, script)
    text = _colour.sub("", str(decoded)).removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError(f"{name} is empty.")
    if text.count("\n") > max_rows:
        raise _too_many_rows(name, max_rows)
    notes = []
    if not decoded.encoding.startswith("utf"):
        notes.append(
            f"The file is not Unicode and was read as {decoded.encoding}. "
            "If its letters look wrong, save it as UTF-8."
        )
    return text.split("\n"), notes


def is_markup(lines: list[str]) -> bool:
    return _markup.match(next(filter(str.strip, lines), "")) is not None


def stream_lines(stream: BinaryIO, name: str, script: str | None) -> Iterator[list[str]]:
    """Batches of lines as they arrive, so that a terminal or a pipe is answered at once."""
    source: io.BufferedIOBase = (buffered := io.BufferedReader(_Arriving(stream), _BLOCK))
    if buffered.peek(len(_GZIP)).startswith(_GZIP):
        source = gzip.GzipFile(fileobj=buffered)
    with _unpacking(name):
        block = _first_block(source)
        if block.startswith(_ZIP):  # its table of contents comes last
            yield read_lines(block + source.read(MAX_BYTES), name, script)[0]
            return
        encoding = _decode(block, name, script).encoding
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
        rows, unfinished = 0, ""
        try:
            while block:
                *lines, unfinished = _colour.sub("", unfinished + decoder.decode(block)).split("\n")
                rows += len(lines)
                if len(unfinished) > MAX_STREAMED_LINE:
                    raise InputError(f"{name}, row {rows + 1}: too long. Give one name a line.")
                yield lines
                block = source.read1(_BLOCK)
            yield (unfinished + decoder.decode(b"", final=True)).split("\n")
        except UnicodeError:
            raise InputError(
                f"{name}, after row {rows}: the text is no longer {encoding}. Save it as UTF-8."
            ) from None


def _measure(source: io.BufferedIOBase, name: str, max_rows: int) -> int:
    """Its size. A block at a time, so that a file past the limits is refused without being held."""
    size = rows = 0
    has_nulls = False
    while block := source.read(_BLOCK):
        size += len(block)
        if size > MAX_BYTES:
            raise InputError(f"{name} is larger than {MAX_BYTES // 10**6} MB. Use a part of it.")
        # In UTF-16 or a workbook, the byte of a line break may be part of anything.
        has_nulls = has_nulls or b"\0" in block
        rows += 0 if has_nulls else max(block.count(b"\n"), block.count(b"\r"))
        if rows > max_rows + size // _BLOCK:  # a CRLF that is cut in two may count twice
            raise _too_many_rows(name, max_rows)
    return size


def _too_many_rows(name: str, max_rows: int) -> InputError:
    return InputError(f"{name} has more than {max_rows:,} rows. Use a part of it.")


class _Arriving(io.RawIOBase):
    """Hands over what a stream holds now, without waiting for a full block or closing it."""

    def __init__(self, stream: BinaryIO) -> None:
        self._read = getattr(stream, "read1", stream.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _first_block(source: io.BufferedIOBase) -> bytes:
    """Ends between two characters, or it would be valid in no encoding."""
    block = source.read1(_BLOCK)
    if block and not block.endswith((b"\n", b"\n\0")):
        block += source.readline(MAX_STREAMED_LINE)
    if b"\0" in block:
        block += source.read(-len(block) % (4 if block.startswith(_UTF_32) else 2))
    return block


def _decode(data: bytes, name: str, script: str | None) -> charset_normalizer.CharsetMatch:
    if not data:
        raise InputError(f"{name} is empty.")
    for signature, advice in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} {advice}")
    encodings = [*_UNICODE, _CODE_PAGES[script]] if script in _CODE_PAGES else _UNICODE
    # Two scripts on every line look like a wrong guess to the library, which then prefers nonsense
    # to valid UTF-8. So its limit on mess is off, and the order of the encodings decides.
    matches = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    match = min(matches, key=lambda found: encodings.index(found.encoding), default=None)
    if match is None or _is_binary(str(match)[:_BLOCK]):
        raise InputError(
            f"{name} is a binary file, or text in an older encoding than Unicode. {_SAVE_AS_TEXT}"
        )
    return match


def _is_binary(text: str) -> bool:
    return len(_control.findall(_colour.sub("", text))) > 1 + len(text) // 20


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{name} is a damaged or incomplete gzip file.") from None
