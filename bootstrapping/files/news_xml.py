"""The corpus format of the NEWS shared tasks on transliteration.

Each Name holds a SourceName and its TargetNames. A pair's standing goes in attributes of its
TargetName, which the tasks' own tools pass over.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile
from xml.etree import ElementTree
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from bootstrapping.errors import InputError
from bootstrapping.files.table import Record, xml_safe

_ROOT = "TransliterationCorpus"
# Far longer than a name, so that a text which is cut here is still reported as too long.
_MAX_TEXT = 10_000
_MAX_SPELLINGS = 10_000
# The parser holds each tag whole, and every element that is open.
_MAX_BETWEEN_TAGS, _MAX_DEPTH = 1_000_000, 100
_BLOCK = 1 << 16


def read_news_xml(lines: Iterable[str], name: str, max_pairs: int) -> Iterator[Record]:
    """A record for each TargetName, under the number of its line."""
    corpus, parser = _Corpus(name), create_parser()
    parser.setContentHandler(corpus)
    pairs = 0
    try:
        for corpus.row, line in dropwhile(lambda each: each[1].isspace(), enumerate(lines, 1)):
            line = line if corpus.depth else line.lstrip()
            for start in range(0, len(line), _BLOCK):
                parser.feed(block := line[start : start + _BLOCK])
                corpus.since_a_tag += len(block)
                if corpus.since_a_tag > _MAX_BETWEEN_TAGS:
                    raise InputError(f"{name} holds a tag or a text of over a megabyte.")
                if (pairs := pairs + len(corpus.records)) > max_pairs:
                    raise InputError(f"{name} has more than {max_pairs:,} pairs. Use a part of it.")
                yield from corpus.records
                corpus.records = []
        parser.close()
    except SAXParseException as error:
        cause = error.getMessage()
        raise InputError(f"{name}, row {corpus.row}: the XML is damaged ({cause}).") from None
    except DefusedXmlException:
        raise InputError(f"{name} declares entities in its DOCTYPE. Remove them.") from None
    yield from corpus.records
    if not pairs and not corpus.records:
        raise InputError(f"{name} holds no Name elements.")


def write_news_xml(
    pairs: Iterable[Mapping[str, object]], *, corpus: str, language: str, part: str
) -> bytes:
    by_name = defaultdict(list)
    for pair in pairs:
        given = {key: xml_safe(str(v)) for key, v in pair.items() if v not in (None, "")}
        by_name[given.pop("native", "")].append(given)
    root = ElementTree.Element(
        _ROOT,
        CorpusID=xml_safe(corpus),
        SourceLang=xml_safe(language),
        TargetLang="English",
        CorpusType=part.title(),
        CorpusSize=str(len(by_name)),
        CorpusFormat="UTF8",
    )
    for number, (native, spellings) in enumerate(by_name.items(), 1):
        element = ElementTree.SubElement(root, "Name", ID=str(number))
        ElementTree.SubElement(element, "SourceName").text = native
        for rank, spelling in enumerate(spellings, 1):
            english = spelling.pop("english", "")
            labels = {"ID": str(rank)} | {key.title(): value for key, value in spelling.items()}
            ElementTree.SubElement(element, "TargetName", labels).text = english
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return document + b"\n"


class _Corpus(ContentHandler):
    """Collects records as the parser goes."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.records: list[Record] = []
        self.row = self.depth = self.since_a_tag = 0
        self._name = name
        self._source_side, self._target_side = "native", "english"
        self._source = self._text = ""
        self._targets: list[Record] = []

    def characters(self, content: str) -> None:
        self._text = (self._text + content).lstrip()[:_MAX_TEXT]

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag = name.rpartition(":")[2]
        self.depth, self.since_a_tag = self.depth + 1, 0
        if self.depth > _MAX_DEPTH:
            raise InputError(f"{self._name} has XML elements over {_MAX_DEPTH} deep.")
        if self.depth == 1:
            self._open(tag, dict(attrs))
        elif tag == "Name":
            self._source, self._targets = "", []
        elif tag == "SourceName":
            self._text = ""
        elif tag == "TargetName":
            self._text = ""
            labels = {key.lower(): value for key, value in attrs.items() if key != "ID"}
            self._targets.append(Record(self.row, {"native": "", "english": ""} | labels))

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag != _ROOT:
            raise InputError(
                f"{self._name} is XML or HTML, but not a NEWS corpus: "
                f"it starts with <{tag[:40]}>, not <{_ROOT}>."
            )
        languages = [attributes.get(side, "").lower() for side in ("SourceLang", "TargetLang")]
        if languages[0] in ("english", "en", "eng") and languages[0] != languages[1]:
            self._source_side, self._target_side = "english", "native"

    def endElement(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        self.depth -= 1
        if tag == "SourceName":
            self._source = self._text
        elif tag == "TargetName":
            if not self._targets:
                raise InputError(f"{self._name} has a Name inside a TargetName.")
            self._targets[-1].fields[self._target_side] = self._text
        elif tag == "Name":
            for record in self._targets or [Record(self.row, {})]:
                record.fields[self._source_side] = self._source
                self.records.append(record)
            self._targets = []
        if len(self._targets) > _MAX_SPELLINGS:
            raise InputError(f"{self._name} has a Name with over {_MAX_SPELLINGS:,} TargetNames.")
