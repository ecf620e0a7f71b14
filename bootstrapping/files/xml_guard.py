"""Parsing XML from outside, which can take a hundred times its size in memory."""

from collections.abc import Iterable
from xml.parsers import expat

from bootstrapping.errors import InputError

BLOCK = 1 << 16

# The most pairs that a file or a workbook may hold come to 9 million.
MAX_ELEMENTS = 12_000_000
_MAX_DEPTH = 100
_MAX_BLOCKS_WITHOUT_A_TAG = 16


class GuardedXml:
    """Plain expat, since ElementTree forgets line numbers. Override `start` and `end`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.depth = self._elements = self._blocks_without_a_tag = 0

    def parse(self, blocks: Iterable[str] | Iterable[bytes]) -> None:
        """Raises ExpatError for damaged XML. Elements are counted over all calls."""
        self.parser = parser = expat.ParserCreate()
        self.depth = self._blocks_without_a_tag = 0
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._check_doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.text
        for block in blocks:
            self._blocks_without_a_tag += 1
            if self._blocks_without_a_tag > _MAX_BLOCKS_WITHOUT_A_TAG:
                raise InputError(f"{self.name} holds a tag or a text of over a megabyte.")
            parser.Parse(block, False)
        parser.Parse(b"", True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """The tag comes without its namespace."""

    def end(self, tag: str) -> None:
        """The tag comes without its namespace."""

    def text(self, text: str) -> None:
        """May be called several times for one text."""

    def _check_doctype(self, _name: str, _system: object, _public: object, inline: int) -> None:
        # Entities and default attributes can make a small file unpack to gigabytes.
        if inline:
            raise InputError(f"{self.name} makes declarations in its DOCTYPE. Remove them.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        self._elements += 1
        self._blocks_without_a_tag = 0
        if self.depth > _MAX_DEPTH:
            raise InputError(f"{self.name} has XML elements over {_MAX_DEPTH} deep.")
        if self._elements > MAX_ELEMENTS:
            raise InputError(
                f"{self.name} has more than {MAX_ELEMENTS:,} XML elements. Use a part of it."
            )
        self.start(tag.rpartition(":")[2], attributes)

    def _end(self, tag: str) -> None:
        self.depth -= 1
        self.end(tag.rpartition(":")[2])
