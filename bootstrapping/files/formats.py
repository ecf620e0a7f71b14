"""The formats in which pairs are written. `read_pairs` reads every one of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bootstrapping.files.json_lines import write_json_lines
from bootstrapping.files.news_xml import write_news_xml
from bootstrapping.files.pairs import PairRow, full_header, write_pairs


@dataclass(frozen=True)
class PairSet:
    pairs: Sequence[PairRow]
    name: str = "names"
    language: str = ""
    part: str = "train"
    # A TSV of the two names alone. The other formats always carry each pair's standing.
    is_plain: bool = False

    def objects(self) -> list[dict[str, str | float | None]]:
        header = full_header(self.pairs)
        return [{column: getattr(pair, column) for column in header} for pair in self.pairs]


@dataclass(frozen=True)
class Format:
    label: str
    content_type: str
    write: Callable[[PairSet], bytes]


def _tsv(given: PairSet) -> bytes:
    return "".join(write_pairs(given.pairs, full=not given.is_plain)).encode()


def _json_lines(given: PairSet) -> bytes:
    return write_json_lines(given.objects())


def _news_xml(given: PairSet) -> bytes:
    return write_news_xml(
        given.objects(), corpus=given.name, language=given.language, part=given.part
    )


def _workbook(given: PairSet) -> bytes:
    from bootstrapping.files.workbook import write_workbook

    return write_workbook(full_header(given.pairs), [row.values() for row in given.objects()])


# By the ending of the file's name.
FORMATS = {
    "tsv": Format("TSV", "text/tab-separated-values; charset=utf-8", _tsv),
    "xlsx": Format(
        "Excel workbook",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        _workbook,
    ),
    "jsonl": Format("JSON Lines", "application/jsonl; charset=utf-8", _json_lines),
    "xml": Format("NEWS XML", "application/xml; charset=utf-8", _news_xml),
}
