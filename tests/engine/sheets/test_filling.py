import csv
import io
import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping import InputError, train
from bootstrapping.sheets import (
    Choices,
    UnclearError,
    fill_sheet,
    read_sheet,
    spell_names,
    spelling,
    write_sheet,
)
from tests.support.strategies import quick


def sheet_of(text, *columns, name="people.csv", **choices):
    data = text.encode() if isinstance(text, str) else text
    chosen = choices.pop("roles", {}) | ({"name": columns} if columns else {})
    return read_sheet(data, name, script="Armn", choices=Choices(columns=chosen, **choices))


def spelt(model, sheet, **options):
    """Of its first column of names, without the confidence."""
    first, *_ = fill_sheet(model, sheet, **options).values()
    return [(each.spelling, each.source) for each in first]


def written(model, sheet, name=""):
    return write_sheet(sheet, fill_sheet(model, sheet), name)


@pytest.fixture(scope="module")
def told(model):
    pairs = [("Էտիեն", "Etienne"), ("Բոնյոր", "Bonheur"), ("Ժան Մարտին", "Jean Martin")]
    return model.with_verdicts(pairs, [("Լիմա", "Lyma")])


def test_the_source_says_how_much_people_have_spelt(told):
    names = ["Էտիեն", "Էտիեն Բոնյոր", "Ժան Բոնյոր", "Էտիեն Լիմա", "Լիմա", "Էտիեն דוד"]
    assert [(each.spelling, each.source) for each in spell_names(told, names)] == [
        ("Etienne", "checked"),
        ("Etienne Bonheur", "checked"),
        ("Jean Bonheur", "checked"),
        ("Etienne Lima", "partly checked"),
        ("Lima", "guessed"),
        ("Etienne דוד", "partly checked"),
    ]


def test_blanks_stay_blank_and_what_cannot_be_spelt_is_carried_over(model):
    blanks = [None, float("nan"), pd.NA, "", " ", "#N/A"]
    assert spell_names(model, blanks) == [("", None, "")] * len(blanks)
    assert spell_names(model, ["John Smith", "דוד"]) == [
        ("John Smith", 1, "carried over"),
        ("דוד", 0, "carried over"),
    ]


def test_a_word_is_spelt_one_way_in_every_batch(model, vocabulary, monkeypatch):
    monkeypatch.setattr(spelling, "_LEAST_BATCH", 7)
    words = [word for word in vocabulary if word.isalpha()][:12]
    names = [*words, *(f"{first} {last}" for first in words for last in words)]
    fractions = []
    found = spell_names(model, names * 2, lambda stage, fraction: fractions.append(fraction))
    alone = {word: each.spelling for word, each in zip(words, found, strict=False)}
    expected = [" ".join(map(alone.get, name.split())) for name in names]
    assert [each.spelling for each in found] == expected * 2
    assert fractions == sorted(fractions)
    assert 0 < fractions[-2] <= fractions[-1] == 1


BEGUN = """id,name,Notes,Passport
1,Էտիեն Բոնյոր,paid,ETIENNE Bonheur
2,Բոնյոր,late,
3,Լիմա,,?
4,Էտիեն Լիմա,,TBD
5,,,Orphan
6,Անի,,Ani
"""


def test_spellings_in_the_table_are_learnt_and_left_alone(model):
    sheet = sheet_of(BEGUN)
    assert spelt(model, sheet) == [
        ("ETIENNE Bonheur", "checked"),
        ("Bonheur", "checked"),
        ("Lima", "guessed"),
        ("Etienne Lima", "partly checked"),
        ("", ""),
        ("Ani", "checked"),
    ]
    rows = csv.reader(io.StringIO(written(model, sheet).decode()))
    assert [row[-1] for row in rows] == [line.split(",")[-1] for line in BEGUN.splitlines()]
    assert spelt(model, sheet_of(BEGUN, roles={"spelling": []}))[1][1] == "guessed"


def test_one_spelling_among_thousands_of_rows_is_found():
    rows = ["Լիմա,\n"] * 3000
    rows[1777] = "Բոնյոր,Bonheur\n"
    assert sheet_of("name,checked by Ani\n" + "".join(rows)).given() == [("Բոնյոր", "Bonheur")]


def test_each_column_of_names_learns_from_its_own_spellings():
    rows = "Էտիեն,Բոնյոր,Bonheur,Etienne\nԱրամ,Սարոյան,Saroyan,\nԼևոն,Պետրոսյան,,Levon\n"
    sheet = sheet_of("first,last,b,a\n" + rows, "first", "last")
    assert [c.given for c in sheet.columns] == [
        ["Etienne", "", "Levon"],
        ["Bonheur", "Saroyan", ""],
    ]


def test_a_whole_name_is_not_learnt_as_a_surname():
    rows = "Մարիա,Սարոյան,Maria Saroyan\nՏիգրան,Բոնյոր,Tigran Bonheur\nԼևոն,Գևորգ,Levon Gevorg\n"
    with pytest.raises(UnclearError, match=r"C \(English\) may hold the spellings"):
        sheet_of("first,last,English\n" + rows, "first", "last")


def test_guesses_are_not_learnt_when_a_filled_table_is_filled_again(model):
    again = sheet_of(written(model, sheet_of("id,name\n1,Զորբունակ\n")))
    assert spelt(model, again)[0][1] == "guessed"
    assert "name spelling 2" in written(model, again).decode()


def test_a_rejected_spelling_stays_in_its_own_row(told):
    sheet = sheet_of("name,English\nԼիմա,Lyma\nԼիմա,\n")
    assert [text for text, _ in spelt(told, sheet)] == ["Lyma", "Lima"]


def test_an_override_holds_for_one_row(model):
    sheet = sheet_of("name\nԼիմա\n\nԼիմա\n")
    assert (sheet.rows, sheet.names()) == ([2, 4], {"Լիմա": 2})
    assert spelt(model, sheet, overrides={(4, 0): "Leema"})[1] == ("Leema", "checked")
    assert spelt(model, sheet, overrides={(4, 0): "Leema"})[0][0] == "Lima"


def test_a_table_is_filled_from_english(seeds):
    model = train(seeds[:30], preset="fast", reverse=True).model
    data = "name,native\nEtienne Bonheur,Էտիեն Բոնյոր\nBonheur,\nԱնի,\n".encode()
    sheet = read_sheet(data, "a.csv", script=model.script, target=model.target_script)
    assert spelt(model, sheet)[1:] == [("Բոնյոր", "checked"), ("Անի", "carried over")]


def test_all_but_the_new_cells_stays_byte_for_byte(told):
    before = (
        'sep=;\r\nOur people\r\n\r\nid;name;tel\r\n"007"; Էտիեն ;+374\r\n8;;\r\n9\r\n10;=A1;"a\nb"'
    )
    after = (
        "sep=;\r\nOur people\r\n\r\nid;name;name spelling;name confidence;name source;tel\r\n"
        '"007"; Էտիեն ;Etienne;0.9500;checked;+374\r\n8;;;;;\r\n9\r\n'
        '10;=A1;\'=A1;1.0000;carried over;"a\nb"'
    )
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert written(told, sheet_of(before.encode(encoding))) == after.encode(encoding)


def test_an_older_encoding_becomes_utf_8(model):
    sheet = sheet_of("name\nJosé\n".encode("cp1252"), "name", encoding="cp1252")
    assert written(model, sheet).decode("utf-8-sig").splitlines()[1].startswith("José,José,")


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx"])
def test_a_plain_list_becomes_the_table_that_is_asked_for(told, ending):
    data = io.BytesIO(
        written(told, sheet_of('Բոնյոր, Էտիեն\n\n"Էտիեն\n', name="list"), f"a{ending}")
    )
    options = {"header": None, "keep_default_na": False}
    if ending == ".xlsx":
        table = pd.read_excel(data, **options)
    else:
        table = pd.read_csv(data, sep="," if ending == ".csv" else "\t", **options)
    assert list(table[0]) == ["Բոնյոր, Էտիեն", "", '"Էտիեն']
    assert list(table[1])[:2] == ["Bonheur, Etienne", ""]


def test_a_format_that_is_not_written_is_refused(model):
    with pytest.raises(InputError, match=r"written as \.csv"):
        written(model, sheet_of("Լիմա\n"), "a.ods")


cells = st.text("0a \",;'=#\n-", max_size=5)


@settings(quick, max_examples=100)
@given(
    st.lists(st.tuples(cells, st.sampled_from(["Լիմա", "", "Ա, Բ", '"Անի"']), cells), max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_every_cell_of_any_table_stays_in_its_place(model, rows, separator, quoting):
    rows = [("id", "name", "note"), ("1", "Լիմա", "5"), *rows]
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
    sheet = sheet_of(text.getvalue(), "name", roles={"spelling": []})
    after = list(csv.reader(io.StringIO(written(model, sheet).decode(), ""), delimiter=separator))
    assert [(*row[:2], *row[5:]) for row in after] == rows
    assert [bool(row[2]) for row in after] == [bool(row[1]) for row in rows]


def test_the_examples_in_the_docs_run(model, tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs" / "spreadsheets.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    model.save("hy.onoma")
    Path("people.csv").write_text(re.search(r"```csv\n(.*?)```", page, re.S)[1], "utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(example, names)
    people = names["people"]
    assert list(people["id"]) == ["007", "008", "009", "010"]
    assert list(people["spelling"])[2:] == ["", "John Smith"]
    assert list(people["source"])[2:] == ["", "carried over"]
    assert "Ani Sarojan,0.9500,checked" in Path("filled.csv").read_text("utf-8")
