"""From the bytes of a file to its lines. No encoding is ever guessed."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from bootstrapping.errors import InputError
from bootstrapping.files.choices import NO_CHOICES, Choices, UnclearError

# Ten million words of Tamil, the bulkiest script in UTF-8, come to about 270 MB.
MAX_BYTES = 400_000_000
MAX_ROWS = 20_000_000
MAX_STREAMED_LINE = 1_000_000
BYTE_ORDER_MARK = "\ufeff"


class CodePage(NamedTuple):
    label: str
    script: str = ""  # the one that Windows saves in it


# To offer to a user. Any other encoding that Python knows may be named too.
CODE_PAGES = {
    "cp1256": CodePage("Arabic (Windows)", "Arab"),
    "iso8859-6": CodePage("Arabic (ISO)"),
    "cp1257": CodePage("Baltic (Windows)"),
    "cp1250": CodePage("Central European (Windows)"),
    "gb18030": CodePage("Chinese, simplified", "Hans"),
    "cp950": CodePage("Chinese, traditional (Big5)", "Hant"),
    "cp1251": CodePage("Cyrillic (Windows)", "Cyrl"),
    "koi8-r": CodePage("Cyrillic (KOI8-R)"),
    "cp866": CodePage("Cyrillic (DOS)"),
    "cp1253": CodePage("Greek (Windows)", "Grek"),
    "cp1255": CodePage("Hebrew (Windows)", "Hebr"),
    "cp932": CodePage("Japanese (Shift JIS)", "Jpan"),
    "euc-jp": CodePage("Japanese (EUC)"),
    "cp949": CodePage("Korean", "Kore"),
    "cp874": CodePage("Thai", "Thai"),
    "cp1254": CodePage("Turkish (Windows)"),
    "cp1258": CodePage("Vietnamese (Windows)"),
    "cp1252": CodePage("Western (Windows)", "Latn"),
    "mac-roman": CodePage("Western (Mac)"),
    "utf-16-le": CodePage("Unicode without a byte-order mark"),
}

_BLOCK = 1 << 18
_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
# The mark of UTF-32 begins with that of UTF-16, so it comes first.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_SAVE_AS_TEXT = 'Save it as .xlsx or "CSV UTF-8", and use that file.'
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": f"is an older or locked Excel or Word file. {_SAVE_AS_TEXT}",
    b"%PDF-": "is a PDF. Copy its text into a plain text file, and use that file.",
    b"{\\rtf": "is rich text. Save it as plain text, and use that file.",
    b"\xfd7zXZ": "is an xz archive. Unpack it first.",
    b"BZh91AY": "is a bzip2 archive. Unpack it first.",
}


class Source:
    """The bytes of a file or a pipe, gzipped or not, to be read once and as they arrive."""

    def __init__(
        self, stream: BinaryIO, name: str, encoding: str | None, script: str | None = None
    ) -> None:
        """The script only helps to suggest an encoding, when the text is refused."""
        self.name, self._script = name, script
        buffered = io.BufferedReader(_Arriving(stream), _BLOCK)
        is_packed = buffered.peek(len(_GZIP)).startswith(_GZIP)
        self._stream = gzip.GzipFile(fileobj=buffered) if is_packed else buffered
        with _unpacking(name):
            self._start = start = self._stream.read1(_BLOCK)
        for signature, advice in _NOT_TEXT.items():
            if start.startswith(signature):
                raise InputError(f"{name} {advice}")
        self.is_workbook = start.startswith(_ZIP)
        marked = next((e for e in _MARKED if start.startswith(BYTE_ORDER_MARK.encode(e))), None)
        self.is_marked = marked is not None
        self.encoding = marked or _known(encoding or "utf-8")

    def read(self) -> bytes:
        return b"".join(self._blocks(MAX_BYTES))

    def check(self, max_rows: int) -> None:
        """Reads to the end a block at a time, so that a file is refused without being held."""
        is_empty = True
        for text in self._texts(MAX_BYTES, max_rows):
            is_empty = is_empty and not text.strip(f" \t\r\n{BYTE_ORDER_MARK}")
        if is_empty:
            raise InputError(f"{self.name} is empty.")

    def batches(self, longest: int = MAX_BYTES) -> Iterator[list[str]]:
        """Lines with their line breaks, as many as have arrived."""
        unfinished: list[str] = []
        rows = length = 0
        for text in self._texts():
            lines = io.StringIO(text, newline="").readlines()
            rest = lines.pop() if lines and lines[-1][-1] not in "\r\n" else ""
            if lines:
                lines[0], unfinished, length = "".join([*unfinished, lines[0]]), [], 0
                yield lines
            unfinished.append(rest)
            rows, length = rows + len(lines), length + len(rest)
            if length > longest:
                raise InputError(f"{self.name}, row {rows + 1}: too long. Give one name a line.")
        if length:
            yield ["".join(unfinished)]

    def _blocks(self, max_bytes: int | None) -> Iterator[bytes]:
        size = 0
        with _unpacking(self.name):
            for block in chain([self._start], iter(partial(self._stream.read1, _BLOCK), b"")):
                size += len(block)
                if max_bytes and size > max_bytes:
                    limit = f"{max_bytes // 10**6} MB"
                    raise InputError(f"{self.name} is larger than {limit}. Use a part of it.")
                yield block

    def _texts(self, max_bytes: int | None = None, max_rows: int | None = None) -> Iterator[str]:
        # The outer decoder keeps a CRLF from being cut in two.
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)(), False)
        rows, mark = 0, BYTE_ORDER_MARK
        for block in chain(self._blocks(max_bytes), [b""]):
            try:
                text, mark = decoder.decode(block, final=not block).removeprefix(mark), ""
            except UnicodeError as error:
                good = block[: getattr(error, "start", 0)].decode(self.encoding, "ignore")
                raise self._refusal(rows + _line_breaks(good), block) from None
            if "\0" in text:
                raise self._refusal(rows + _line_breaks(text.partition("\0")[0]), block)
            rows += _line_breaks(text)
            if max_rows and rows > max_rows:
                raise too_many_rows(self.name, max_rows)
            yield text

    def _refusal(self, rows: int, block: bytes) -> InputError:
        place = f"{self.name}, row {rows + 1}: this is not {self.encoding.upper()} text"
        if self.is_marked:
            return InputError(f"{place}, as the start of the file says it is. Mend that row.")
        if b"\0" in block:
            return InputError(
                f"{place}: it has a null character, as binary files and unmarked UTF-16 do. "
                + _SAVE_AS_TEXT
            )
        usual = (name for name, page in CODE_PAGES.items() if page.script == self._script)
        return UnclearError(
            f"{place}. Mend that row, or if the file is in an older encoding, say which.",
            "encoding",
            next(usual, "cp1251"),
        )


def read_lines(
    data: bytes,
    name: str,
    script: str | None = None,
    max_rows: int = MAX_ROWS,
    *,
    choices: Choices = NO_CHOICES,
) -> tuple[list[str], list[str]]:
    """The lines of a text or of a workbook's fullest sheet, and notes on how it was read."""
    source = Source(io.BytesIO(data), name, choices.encoding, script)
    if source.is_workbook:
        return _lines_of_workbook(source, choices)
    source.check(max_rows)
    batches = stream_lines(io.BytesIO(data), name, script, choices=choices, longest=MAX_BYTES)
    return list(chain.from_iterable(batches)), []


def stream_lines(
    stream: BinaryIO,
    name: str,
    script: str | None = None,
    *,
    choices: Choices = NO_CHOICES,
    longest: int = MAX_STREAMED_LINE,
) -> Iterator[list[str]]:
    """The same in batches, as they arrive. As with str.split, an empty one follows a last break."""
    source, last = Source(stream, name, choices.encoding, script), ""
    if source.is_workbook:
        yield _lines_of_workbook(source, choices)[0]
        return
    for lines in source.batches(longest):
        last = lines[-1]
        yield list(without_breaks(lines))
    if not last:
        raise InputError(f"{name} is empty.")
    if last[-1] in "\r\n":
        yield [""]


def without_breaks(lines: Iterable[str]) -> Iterator[str]:
    return (line.rstrip("\r\n") for line in lines)


def too_many_rows(name: str, max_rows: int) -> InputError:
    return InputError(f"{name} has more than {max_rows:,} rows. Use a part of it.")


def _lines_of_workbook(source: Source, choices: Choices) -> tuple[list[str], list[str]]:
    from bootstrapping.files.workbook import read_workbook

    sheets = read_workbook(source.read(), source.name, choices.sheet)
    fullest = max(sheets, key=lambda sheet: sum(1 for _ in sheet.rows()))
    return list(fullest.lines()), fullest.notes()


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f'"{encoding}" is not an encoding. Examples: cp1251, gb18030.') from None
    return codecs.lookup(encoding).name.removesuffix("-sig")


def _line_breaks(text: str) -> int:
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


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


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{name} is a damaged or incomplete gzip file.") from None
