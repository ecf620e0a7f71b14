import gzip
import io
import os

import pytest

from bootstrapping.errors import InputError
from bootstrapping.files.choices import Choices
from bootstrapping.files.words import read_english_names, read_names, read_vocabulary


def vocabulary(text, **options):
    return read_vocabulary(text.encode(), "words.txt", **options)


@pytest.mark.parametrize(
    "text",
    [
        "Անի\t20\nԱրամ\t1500\n",
        "Counts for May\nword;count\nԱնի;20\nԱրամ;1.500\n",
        'Անի,20\nԱրամ,"1,500"\n',
        "Անի 20\nԱրամ 1500\n",
        "     20 Անի\n   1500 Արամ\n",
        "1\tԱրամ\t1500\n2\tԱնի\t20\n",
        "Անի\t20.0\nԱրամ\t1000.0\nԱրա՞մ\t500.0\n",
    ],
)
def test_a_frequency_list_in_any_form(text):
    reading = vocabulary(text)
    assert reading.items == [("Արամ", 1500), ("Անի", 20)]
    assert "Read as a frequency list." in reading.notes


def test_relative_frequencies_keep_their_proportions():
    assert vocabulary("Անի\t0.002\nԱրամ\t0.01\n").items == [("Արամ", 5), ("Անի", 1)]


def test_a_vanishing_frequency_still_counts_once():
    assert vocabulary("Անի\t1e-320\n").items == [("Անի", 1)]


def test_a_word_list_reports_what_it_leaves_out():
    reading = vocabulary("Արամ\nԺան-Լյուկ\nhello\n2020\nԱրամ\n", script="Armn")
    assert reading.items == [("Արամ", 2), ("Ժան", 1), ("Լյուկ", 1)]
    assert [(skipped.row, skipped.reason) for skipped in reading.skipped] == [
        (3, "not in the Armenian script"),
        (4, "no letters"),
    ]
    assert reading.notes == ["Read as a word list."]


def test_running_text_is_counted():
    reading = vocabulary("Иван пришёл домой, а Анна ушла.\nГде же Иван, спросила Анна в Zoom?\n")
    assert reading.items[:2] == [("Иван", 2), ("Анна", 2)]
    assert [(skipped.row, skipped.text) for skipped in reading.skipped] == [(2, "Zoom")]
    assert reading.notes == ["Read as running text."]


@pytest.mark.parametrize(
    "text",
    [
        "卡特昨天到了北京。他很高兴。\n",
        "เมื่อวานนี้สมชายเดินทางไปเชียงใหม่กับเพื่อนของเขา\n",
        "ម្សិលមិញសុខាបានទៅភ្នំពេញជាមួយមិត្តរបស់គាត់\n",
    ],
)
def test_unspaced_running_text_is_refused(text):
    with pytest.raises(InputError, match="Use a word list"):
        vocabulary(text)


def test_a_word_list_in_an_unspaced_script_is_read():
    assert vocabulary("卡特\n马克\n", script="Hans").items == [("卡特", 1), ("马克", 1)]


@pytest.mark.parametrize(("text", "found"), [("Иван\nАнна\n", "Cyrillic"), ("Ivan\n", "Latin")])
def test_a_vocabulary_in_another_script_is_refused(text, found):
    with pytest.raises(InputError, match=f"{found} script, not Armenian"):
        vocabulary(text, script="Armn")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_english_names_stay_as_typed(encoding):
    data = "Name\nJosé\nKing, Jr.\nO'Brien\n".encode(encoding)
    reading = read_english_names(data, "english.txt", choices=Choices(encoding=encoding))
    assert reading.items == [("José", 1), ("King, Jr.", 1), ("O'Brien", 1)]


def test_a_comma_in_every_name_makes_no_columns():
    reading = read_english_names(b"King, Jr.\nSmith, John\n", "english.txt")
    assert reading.items == [("King, Jr.", 1), ("Smith, John", 1)]


def test_english_names_with_counts():
    reading = read_english_names(b"name,count\nAni,2\nAram,7\nTotal,9\n", "english.csv")
    assert reading.items == [("Aram", 7), ("Ani", 2)]
    assert [skipped.row for skipped in reading.skipped] == [1, 4]


def test_native_names_are_no_english_list():
    with pytest.raises(InputError, match="Armenian script, not Latin"):
        read_english_names("Արամ\nԱնի\n".encode(), "english.txt")


@pytest.mark.parametrize(
    "data",
    [
        "ਰਾਮ\n\nਸੀਤਾ ਕੌਰ".encode(),
        "ਰਾਮ\tRam\r\nਸੀਤਾ ਕੌਰ\tSita Kaur\r\n".encode("utf-16"),
        "Ram,ਰਾਮ\nSita Kaur,ਸੀਤਾ ਕੌਰ\n".encode("utf-8-sig"),
        gzip.compress("ਰਾਮ\nਸੀਤਾ ਕੌਰ\n".encode(), mtime=0),
    ],
)
def test_names_to_transliterate(data):
    assert list(read_names(io.BytesIO(data), "names")) == ["ਰਾਮ", "ਸੀਤਾ ਕੌਰ"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_long_stream_loses_no_name_between_blocks(encoding):
    data = ("ਸੀਤਾ\n" * 60_000).encode(encoding)
    assert list(read_names(io.BytesIO(data), "names")) == ["ਸੀਤਾ"] * 60_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_name_is_given_before_the_stream_ends(encoding):
    reader, writer = os.pipe()
    with open(reader, "rb") as stream, open(writer, "wb", buffering=0) as pipe:
        pipe.write("Արամ\n".encode(encoding))
        assert next(read_names(stream, "standard input")) == "Արամ"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"\n\n", "empty"), ("Ани\n".encode() * 50_000 + b"\xff\n", "row 50001")],
    ids=["nothing", "blank lines", "damaged later"],
)
def test_a_bad_stream_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        list(read_names(io.BytesIO(data), "names"))


@pytest.mark.parametrize("data", [b"word\tcount\n", b"word\tcount\n\t12\n", b"count\n12\n7\n"])
def test_headings_and_counts_alone_are_not_blamed_on_the_script(data):
    with pytest.raises(InputError, match="only headings, numbers"):
        read_vocabulary(data, "words", script="Cyrl")
