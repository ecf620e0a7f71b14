"""Workbooks, JSON Lines and NEWS XML, written and read, and splits."""

import datetime
import gzip
import io
import subprocess
import sys
import zipfile
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrapping.errors import InputError
from bootstrapping.files import workbook
from bootstrapping.files.formats import FORMATS, PairSet
from bootstrapping.files.pairs import PairRow, read_pairs
from bootstrapping.files.splits import split_pairs
from bootstrapping.files.words import read_english_names, read_names, read_vocabulary
from bootstrapping.text.orthography import Orthography
from tests.support.workbooks import book, strict

AWKWARD = [
    PairRow("Քինգ", "King, Jr.", state="typed", origin="upload", type="person"),
    PairRow("Քինգ", '"King', state="rejected"),
    PairRow("Սում", "=SUM(A1)", state="typed"),
    PairRow("Սում", "'=Sum", state="checked"),
    PairRow("Մարտ", "March 1", state="unchecked", origin="mined, uncertain", confidence=0.125),
    PairRow("Նա", "#N/A", state="typed"),
    PairRow("Թրու", "TRUE", state="bulk", confidence=0.0),
    PairRow("ශ්\u200dරී", "<Sri> & Co", state="typed", confidence=1e-05),
]


def names(data, **options):
    return [(pair.native, pair.english) for pair in read_pairs(data, "file", **options).items]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def corpus(body, attributes=""):
    return f"<TransliterationCorpus {attributes}>\n{body}\n</TransliterationCorpus>".encode()


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_what_is_written_is_read_again_without_loss(ending, pack):
    data = pack(FORMATS[ending].write(PairSet(AWKWARD)))
    assert [replace(pair, row=0) for pair in read_pairs(data, "file").items] == AWKWARD


@pytest.mark.parametrize("ending", FORMATS)
def test_an_export_in_another_script_is_refused(ending):
    with pytest.raises(InputError, match="Armenian script, not Hebrew"):
        read_pairs(FORMATS[ending].write(PairSet(AWKWARD)), "file", script="Hebr")


@pytest.mark.parametrize("ending", ["xml", "xlsx"])
def test_a_character_that_xml_lacks_does_not_spoil_the_file(ending):
    data = FORMATS[ending].write(PairSet([PairRow("Անի\uffff", "Ani", state="typed")]))
    assert names(data) == [("Անի", "Ani")]


def test_names_in_a_workbook_are_text():
    sheet = openpyxl.load_workbook(io.BytesIO(FORMATS["xlsx"].write(PairSet(AWKWARD)))).active
    cells = sheet["B"][1:]
    assert [cell.value for cell in cells] == [pair.english for pair in AWKWARD]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert sheet["E6"].value == 0.125


def test_the_sheet_with_pairs_is_read_under_its_own_row_numbers():
    rows = [["Our names"], [], ["English", "Native"], ["Aram", "Արամ"], ["Ani", "Անի"]]
    rows.append([datetime.date(2024, 5, 1), "Մայիս"])
    reading = read_pairs(book(Notes=[["Read me"]], Names=rows), "file", script="Armn")
    assert [(pair.row, pair.native) for pair in reading.items] == [(4, "Արամ"), (5, "Անի")]
    assert [skipped.row for skipped in reading.skipped] == [1, 3, 6]
    assert 'Only the sheet "Names" was read, not "Notes".' in reading.notes


def test_a_strict_workbook_is_read():
    assert names(strict(book(Names=[["Անի", "Ani"]]))) == [("Անի", "Ani")]


def test_excels_escape_for_a_line_break_is_no_part_of_a_name():
    assert names(book(Names=[["Ժան_x000D_\nԼյուկ", "Jean Luc_x000D_"]])) == [
        ("Ժան Լյուկ", "Jean Luc")
    ]


def test_word_lists_are_read_from_workbooks():
    words = book(Words=[["word", "count"], ["Արամ", 1200], ["Անի", 3.0]])
    assert read_vocabulary(words, "file").items == [("Արամ", 1200), ("Անի", 3)]
    assert list(read_names(io.BytesIO(words), "file")) == ["Արամ", "Անի"]
    english = book(Names=[["King, Jr."], ["Smith,John"]])
    assert read_english_names(english, "file").items == [("King, Jr.", 1), ("Smith,John", 1)]


@pytest.mark.parametrize("ending", ["jsonl", "xml"])
def test_markup_is_not_taken_for_a_list_of_names(ending):
    data = FORMATS[ending].write(PairSet(AWKWARD))
    with pytest.raises(InputError, match="one name a line"):
        read_english_names(data, "file")
    with pytest.raises(InputError, match="one name a line"):
        list(read_names(io.BytesIO(data), "file"))


def test_a_workbook_has_limits(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100_000)
    monkeypatch.setattr(workbook, "MAX_WRITTEN_ROWS", 3)
    with pytest.raises(InputError, match="unpacks to more"):
        names(zipped({"xl/workbook.xml": " " * 200_000}))
    with pytest.raises(InputError, match="unpacks to more"):
        names(book(Sparse=[*[[]] * 3000, ["Անի", "Ani"]]))
    with pytest.raises(InputError, match="at most 3 rows"):
        FORMATS["xlsx"].write(PairSet(AWKWARD))


def test_news_xml_lists_a_name_once_with_its_spellings():
    root = ElementTree.fromstring(FORMATS["xml"].write(PairSet(AWKWARD, "x", "Armenian", "dev")))
    assert (root.get("CorpusSize"), root.get("CorpusType")) == ("6", "Dev")
    assert [(each.tag, each.get("ID")) for each in root[0]] == [
        ("SourceName", None),
        ("TargetName", "1"),
        ("TargetName", "2"),
    ]


@pytest.mark.parametrize("attributes", ['SourceLang="English" TargetLang="Hindi"', ""])
def test_a_news_corpus_from_english_is_turned(attributes):
    body = "<Name><SourceName>ram</SourceName><TargetName>राम</TargetName></Name>"
    assert names(corpus(body, attributes)) == [("राम", "ram")]


def test_json_lines_report_each_bad_line_and_never_gain_a_state():
    lines = [
        '{"source": "a survey", "native": "Անի", "English": "Ani", "state": "typed"}',
        '{"native": "Արամ", "english": "Aram"}',
        '{"native": "Արամ", "english": ["Aram"]}',
        '{"native": null, "english": null}',
        '{"word": "Արամ"}',
        '{"native": "Ար',
    ]
    reading = read_pairs("\n".join(lines).encode(), "file")
    assert [(p.native, p.state) for p in reading.items] == [("Անի", "typed"), ("Արամ", "unchecked")]
    assert [skipped.row for skipped in reading.skipped] == [3, 4, 5, 6]


def test_json_lines_may_have_comments_and_commas_at_the_end():
    text = '// Our names\n{"native": "Անի", "english": "Ani"},\n'
    assert names(text.encode()) == [("Անի", "Ani")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'[\n {"native": "a"}]', "not JSON Lines"),
        (b'{"a": ' + b"[" * 10_000, "row 1: not a complete JSON object"),
        (corpus("<Name>"), "row 3: the XML is damaged"),
        (corpus(""), "no Name elements"),
        (b"<?xml version='1.0'?><TransliterationTaskResults/>", "not a NEWS corpus"),
        (b"<!DOCTYPE a [<!ENTITY b 'c'>]>" + corpus("&b;"), "DOCTYPE"),
        (zipped({"train.tsv": "Անի\tAni"}), "Unpack it"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (book(), "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        names(data)


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("Our list, 2024\n\nName\nԱնի\n# checked so far\n#Արամ", "Armn", ["Անի", "#Արամ"]),
        ("Մեր ցուցակը\nnative\tenglish\nԱնի\tAni\nԱրամ\tAram", "Armn", ["Անի", "Արամ"]),
        ("Անի\nName\nԱրամ", "Armn", ["Անի", "Name", "Արամ"]),
        ("Ինգլիշ\tEnglish\nԱնի\tAni", "Armn", ["Ինգլիշ", "Անի"]),
        ("Roman\nEnglish\nWord", "Latn", ["Roman", "English", "Word"]),
        ("name\tcount\nRoman\t3\nAni\t2", "Latn", ["Roman", "Ani"]),
    ],
)
def test_headings_are_skipped_but_nothing_that_could_be_a_name(text, script, expected):
    assert list(read_names(io.BytesIO(text.encode()), "file", script=script)) == expected


def test_reading_text_loads_no_workbook_library():
    code = "import sys, bootstrapping.files.words, bootstrapping.files.formats; print(*sys.modules)"
    assert "openpyxl" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def name_of(letters):
    return st.lists(st.text(letters, min_size=2, max_size=3), min_size=1, max_size=3).map(" ".join)


LONERS = [PairRow("ք" * length, "q" * length) for length in range(1, 21)]


@given(st.lists(st.builds(PairRow, name_of("աԱբգդ"), name_of("aAbcd")), max_size=30))
def test_splits_share_no_word_and_ignore_the_order(drawn):
    pairs = drawn + LONERS
    split = split_pairs(pairs, Orthography())
    assert sum(map(len, split.values())) == len(pairs)
    words = [
        {w for p in part for w in f"{p.native} {p.english}".lower().split()}
        for part in split.values()
    ]
    assert all(one.isdisjoint(other) for one, other in combinations(words, 2))
    backwards = split_pairs(pairs[::-1], Orthography())
    assert {name: part[::-1] for name, part in backwards.items()} == split


def test_forms_of_one_word_stay_together():
    linked = [
        PairRow("דָּוִד", "Dawid"),
        PairRow("דוד", "Jean-David"),
        PairRow("ז׳אן", "JÉAN"),
        PairRow("עבד אל", "Jean Abd El"),
        PairRow("עבדאל", "Abdel"),
    ]
    split = split_pairs(linked + LONERS, Orthography("he"), dev=16, test=16)
    assert [len(part) for part in split.values()] == [17, 4, 4]
    assert set(linked) <= set(split["train"])


def test_a_split_may_do_without_dev_but_has_no_empty_set():
    assert list(split_pairs(LONERS, Orthography(), dev=0)) == ["train", "test"]
    with pytest.raises(InputError, match="would be empty"):
        split_pairs([PairRow(p.native, "Same") for p in LONERS], Orthography())
