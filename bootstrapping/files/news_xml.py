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
from bootstrapping.files.xml_guard import BLOCK, GuardedXml

_ROOT = "TransliterationCorpus"
# Far longer than a name, so that a text which is cut here is still reported as too long.
_MAX_TEXT = 10_000
_MAX_SPELLINGS = 10_000


def read_news_xml(lines: list[str], name: str, max_pairs: int) -> list[Record]:
    """A record for each TargetName, under the number of its line."""
    corpus = _Corpus(name, max_pairs)
    text = "\n".join(lines).lstrip()
    try:
        corpus.parse(text[start : start + BLOCK] for start in range(0, len(text), BLOCK))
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


class _Corpus(GuardedXml):
    """Collects records as the parser goes."""

    def __init__(self, name: str, max_pairs: int) -> None:
        super().__init__(name)
        self.records: list[Record] = []
        self._max_pairs = max_pairs
        self._source_side, self._target_side = "native", "english"
        self._source = self._text = ""
        self._targets: list[Record] = []

    def text(self, text: str) -> None:
        self._text = (self._text + text).lstrip()[:_MAX_TEXT]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self.depth == 1:
            self._open(tag, attributes)
        elif tag == "Name":
            self._source, self._targets = "", []
        elif tag == "SourceName":
            self._text = ""
        elif tag == "TargetName":
            self._text = ""
            labels = {key.lower(): value for key, value in attributes.items()}
            self._targets.append(Record(self.parser.CurrentLineNumber, labels))

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag != _ROOT:
            raise InputError(
                f"{self.name} is XML or HTML, but not a NEWS corpus: "
                f"it starts with <{tag[:40]}>, not <{_ROOT}>."
            )
        languages = [attributes.get(side, "").lower() for side in ("SourceLang", "TargetLang")]
        if languages[0] in ("english", "en", "eng") and languages[0] != languages[1]:
            self._source_side, self._target_side = "english", "native"

    def end(self, tag: str) -> None:
        if tag == "SourceName":
            self._source = self._text
        elif tag == "TargetName":
            if not self._targets:
                raise InputError(f"{self.name} has a Name inside a TargetName.")
            self._targets[-1].fields[self._target_side] = self._text
        elif tag == "Name":
            for record in self._targets or [Record(self.parser.CurrentLineNumber, {})]:
                record.fields[self._source_side] = self._source
                self.records.append(record)
            self._targets = []
        if len(self._targets) > _MAX_SPELLINGS:
            raise InputError(f"{self.name} has a Name with over {_MAX_SPELLINGS:,} TargetNames.")
        if len(self.records) > self._max_pairs:
            raise InputError(
                f"{self.name} has more than {self._max_pairs:,} pairs. Use a part of it."
            )
