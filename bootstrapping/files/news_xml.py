"""The corpus format of the NEWS shared tasks on transliteration.

Each Name holds a SourceName and its TargetNames. A pair's standing goes in attributes of its
TargetName, which the tasks' own tools pass over.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from xml.etree import ElementTree
from xml.parsers import expat

from bootstrapping.errors import InputError
from bootstrapping.files.reading import Record
from bootstrapping.files.table import xml_safe

_ROOT = "TransliterationCorpus"


def read_news_xml(lines: list[str], name: str) -> list[Record]:
    """A record for each TargetName, under the number of its line."""
    corpus = _Corpus(name)
    text = "\n".join(lines)
    try:
        corpus.parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"{name}, row {error.lineno}: the XML is damaged ({cause}).") from None
    if not corpus.records:
        raise InputError(f"{name} holds no Name elements.")
    return corpus.records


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


class _Corpus:
    """Collects records as the parser goes. Plain expat, since ElementTree forgets line numbers."""

    def __init__(self, name: str) -> None:
        self.records: list[Record] = []
        self.parser = expat.ParserCreate()
        self._name = name
        self._has_root = False
        self._source_side, self._target_side = "native", "english"
        self._source = ""
        self._targets: list[Record] = []
        self._text: list[str] = []
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text.append
        # Entities and default attributes can make a small file unpack to gigabytes.
        self.parser.StartDoctypeDeclHandler = self._check_doctype

    def _check_doctype(self, _name: str, _system: object, _public: object, inline: int) -> None:
        if inline:
            raise InputError(f"{self._name} makes declarations in its DOCTYPE. Remove them.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = _local(tag)
        if not self._has_root:
            self._open(tag, attributes)
        elif tag == "Name":
            self._source, self._targets = "", []
        elif tag == "SourceName":
            self._text.clear()
        elif tag == "TargetName":
            self._text.clear()
            labels = {key.lower(): value for key, value in attributes.items()}
            self._targets.append(Record(self.parser.CurrentLineNumber, labels))

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag != _ROOT:
            raise InputError(
                f"{self._name} is XML or HTML, but not a NEWS corpus: "
                f"it starts with <{tag[:40]}>, not <{_ROOT}>."
            )
        self._has_root = True
        languages = [attributes.get(side, "").lower() for side in ("SourceLang", "TargetLang")]
        if languages[0] in ("english", "en", "eng") and languages[0] != languages[1]:
            self._source_side, self._target_side = "english", "native"

    def _end(self, tag: str) -> None:
        tag = _local(tag)
        if tag == "SourceName":
            self._source = "".join(self._text)
        elif tag == "TargetName":
            if not self._targets:
                raise InputError(f"{self._name} has a Name inside a TargetName.")
            self._targets[-1].fields[self._target_side] = "".join(self._text)
        elif tag == "Name":
            for record in self._targets or [Record(self.parser.CurrentLineNumber, {})]:
                record.fields[self._source_side] = self._source
                self.records.append(record)
            self._targets = []


def _local(tag: str) -> str:
    return tag.rpartition(":")[2]
