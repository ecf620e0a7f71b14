import gzip
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping.errors import InputError
from bootstrapping.files import decoding
from bootstrapping.files.formats import FORMATS, PairSet
from bootstrapping.files.pairs import PairRow, read_pairs, write_pairs
from bootstrapping.text.cleaning import clean
from tests.support.strategies import quick, tricky_text

PAIRS = [("Али", "Ali"), ("Кинг", "King, Jr."), ("Жан Люк", "Jean-Luc")]
TSV = "Али\tAli\nКинг\tKing, Jr.\nЖан Люк\tJean-Luc\n"
CSV = 'Али,Ali\nКинг,"King, Jr."\nЖан Люк,Jean-Luc\n'


def read(text, **options):
    return read_pairs(text.encode() if isinstance(text, str) else text, "names.tsv", **options)


def names(reading):
    return [(pair.native, pair.english) for pair in reading.items]


SAVED_AS = {
    "clean": TSV,
    "commas": CSV,
    "commas without quotes": CSV.replace('"', ""),
    "semicolons and a byte-order mark": TSV.replace("\t", ";").encode("utf-8-sig"),
    "Excel's hint": "sep=;\n" + TSV.replace("\t", ";"),
    "UTF-16 and CRLF": TSV.replace("\n", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(TSV.encode()),
    "blank rows": "\n" + TSV.replace("\n", "\n\t\n \n"),
    "title and header": "Names, 2nd draft\n\nRussian\tENGLISH\n" + TSV,
    "native header": "Русский\tEnglish\n" + TSV,
    "stray quote": '"' + TSV,
    "line break in a cell": CSV.replace("Жан Люк", '"Жан\nЛюк"'),
    "English first": "".join(f"{english}\t{native}\n" for native, english in PAIRS),
    "one row turned": TSV.replace("Али\tAli", "Ali\tАли"),
    "numbered": "".join(f"{n}\t{line}\n" for n, line in enumerate(TSV.splitlines())),
}


@pytest.mark.parametrize("script", [None, "Cyrl"])
@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_result(form, script):
    assert names(read(SAVED_AS[form], script=script)) == PAIRS


def test_a_stray_quote_swallows_no_rows():
    assert len(read('"Ali\tعلي\nOmar\tعمر\nZayd"\tزيد\n').items) == 3


@pytest.mark.parametrize("script", [None, "Hebr"])
def test_utf8_with_two_scripts_a_line_is_not_taken_for_a_code_page(script):
    pairs = [("דוד", "david"), ("שרה", "sarah"), ("משה", "moshe")] * 40
    assert names(read("".join(f"{n}\t{e}\n" for n, e in pairs), script=script)) == pairs


def test_a_person_called_english_is_no_header():
    assert names(read("Инглиш\tEnglish\n" + TSV))[0] == ("Инглиш", "English")


def test_every_row_left_out_has_its_reason():
    reading = read(
        f"native\tenglish\n{TSV}Иван\n1999\t1999\nԱնի\tAni\n{'я' * 201}\tYa\n", script="Cyrl"
    )
    assert names(reading) == PAIRS
    assert [(skipped.row, skipped.reason) for skipped in reading.skipped] == [
        (1, "a title or header"),
        (5, "only one of the two names is given"),
        (6, "the native name has no letters"),
        (7, "the native name is not in the Cyrillic script"),
        (8, "longer than 200 characters"),
    ]


def test_a_third_column_is_the_group():
    assert read("Али\tAli\tperson\n").items[0].group == "person"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n\r\n", "is empty"),
        (b"PK\x03\x04rest", "workbook"),
        (bytes(range(256)), "binary"),
        (b"\0" * 100, "binary"),
        (gzip.compress(TSV.encode(), mtime=0)[:-12], "incomplete gzip"),
        ("Али\nКинг\n", "row 1: only one column"),
        ("Али\t12\nКинг\t7\n", "only one column"),
        ("Али\tАли\n", "no column holds English"),
        ("native\tenglish\n\tAli\n", "native names is empty"),
        ("english\tstate\nAli\tchecked\n", "native names is empty or missing"),
        ("native\tenglish\n", "only a title or header"),
        ("Արամ\tAram\n", "in the Armenian script, not Cyrillic"),
        ("???,Ali\n????,King\n", "question marks"),
        ("Али\tAli\tunchecked\tmined\t0.4\n", "no header"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=f"^names.tsv.*{cause}"):
        read(data, script="Cyrl")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_past_the_limit_is_refused(monkeypatch, pack):
    monkeypatch.setattr(decoding, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="larger than"):
        read(pack(TSV.encode() * 100))


@pytest.mark.parametrize("english", ["=Ali", "+Ali", "-Ali", "@Ali", "'=Ali"])
def test_an_exported_name_is_no_formula(english):
    [line] = write_pairs([PairRow("Али", english)])
    assert line == f"Али\t'{english}\n"
    assert names(read(line)) == [("Али", english)]


def test_a_joiner_survives_export():
    pair = ("\u0dc1\u0dca\u200d\u0dbb\u0dd3", "Sri")
    assert names(read("".join(write_pairs([PairRow(*pair)])))) == [pair]


def test_a_pair_with_a_bad_confidence_is_not_imported():
    export = "native;english;state;confidence\nАли;Ali;mined;0,5\nКинг;King;mined;high\n"
    reading = read(export)
    assert [(pair.state, pair.confidence) for pair in reading.items] == [("mined", 0.5)]
    assert "confidence" in reading.skipped[-1].reason


def test_a_blank_state_in_an_export_is_unchecked():
    [pair] = read("native;english;state;confidence\nАли;Ali;;0,5\n").items
    assert pair.state == "unchecked"


def around(word):
    edge = st.text("=+-@'\",;| .", max_size=3)
    return st.builds(lambda before, after: clean(before + word + after), edge, edge)


label = tricky_text.map(clean).filter(lambda text: "\ufffd" not in text)
exported_pairs = st.lists(
    st.builds(
        PairRow,
        native=around("Али"),
        english=around("Ali"),
        state=st.sampled_from(["checked", "unchecked"]),
        origin=label,
        confidence=st.none() | st.floats(0, 1),
        type=label,
        group=label,
    ),
    min_size=1,
    max_size=4,
)


@quick
@given(exported_pairs)
def test_export_then_import_loses_nothing(pairs):
    full = read("".join(write_pairs(pairs, full=True)), script="Cyrl")
    assert [replace(pair, row=0) for pair in full.items] == pairs
    assert names(read("".join(write_pairs(pairs)))) == [(p.native, p.english) for p in pairs]


@pytest.mark.parametrize("ending", ["xlsx", "jsonl", "xml"])
@settings(quick, max_examples=40)
@given(exported_pairs)
def test_every_format_imports_again_without_loss(ending, pairs):
    data = FORMATS[ending].write(PairSet(pairs))
    found = [replace(pair, row=0) for pair in read(data, script="Cyrl").items]

    def comparable(pair):
        """A workbook keeps 16 digits, and XML puts a name's spellings together."""
        return repr(replace(pair, confidence=pair.confidence and round(pair.confidence, 9)))

    assert sorted(map(comparable, found)) == sorted(map(comparable, pairs))
