"""Tables that are easy to misread. Each is read rightly, or gives a question."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping.errors import InputError
from bootstrapping.files.choices import Choices, UnclearError
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.titles import read_titles
from bootstrapping.files.words import RUNNING_TEXT, read_english_names, read_names, read_vocabulary
from bootstrapping.sheets import read_sheet
from tests.support.strategies import quick
from tests.support.workbooks import book


def paired(text):
    return [tuple(pair.split("/")) for pair in text.split()]


RUSSIAN = paired("Иван/Ivan Анна/Anna Пётр/Pyotr Ольга/Olga Борис/Boris Нина/Nina Глеб/Gleb")
JAPANESE = paired("田中/Tanaka 佐藤/Sato 鈴木/Suzuki 高橋/Takahashi 山本/Yamamoto さくら/Sakura")
ETHIOPIC = paired("አበበ/Abebe ከበደ/Kebede ሰላም/Selam ተስፋዬ/Tesfaye ግርማ/Girma አልማዝ/Almaz")
NAMES = [native for native, _ in RUSSIAN]
SURNAMES = ["Орлов", "Белых", "Шевчук", "Ким", "Гусева", "Зуев", "Фомин"]
CITIES = ["Москва", "Тверь", "Казань", "Омск", "Уфа", "Пермь", "Сочи"]
REGIONS = ["Oromia", "Tigray", "Sidama", "Afar", "Somali", "Harari", "Amhara"]


def csv(header, rows):
    lines = [header] * bool(header) + [",".join(map(str, row)) for row in rows]
    return "\n".join(lines).encode()


def pairs_of(data, **options):
    return [(pair.native, pair.english) for pair in read_pairs(data, "file", **options).items]


def names_of(data, name="file", **choices):
    return list(read_names(io.BytesIO(data), name, script="Cyrl", choices=Choices(**choices)))


def test_links_are_no_spellings():
    rows = [(f"http://www.wikidata.org/entity/Q{n}", *pair) for n, pair in enumerate(RUSSIAN)]
    assert pairs_of(csv("item,ruLabel,enLabel", rows), target=None) == RUSSIAN


@pytest.mark.parametrize("header", ["name,gender,romaji", "a,b,c", ""])
def test_a_gender_is_no_spelling(header):
    rows = [(a, ("male", "female")[n % 2], b) for n, (a, b) in enumerate(JAPANESE)]
    assert pairs_of(csv(header, rows)) == JAPANESE


@pytest.mark.parametrize("pairs", [ETHIOPIC, JAPANESE])
@pytest.mark.parametrize("header", ["Gurage,Region,Spelling", ""])
def test_a_region_is_no_spelling(header, pairs):
    rows = [(a, region, b) for (a, b), region in zip(pairs, REGIONS, strict=False)]
    assert pairs_of(csv(header, rows)) == pairs


@pytest.mark.parametrize(
    "rows",
    [
        [(native, ("male", "female")[n % 2]) for n, native in enumerate(NAMES)],
        [(native, english, english.upper()) for native, english in RUSSIAN],
    ],
    ids=["no spellings", "two columns of them"],
)
def test_in_doubt_it_asks(rows):
    with pytest.raises(UnclearError, match="not clear which columns") as question:
        pairs_of(csv("", rows))
    assert question.value.choice == "column"


@pytest.mark.parametrize("heading", ["Status", "State", "state"])
@pytest.mark.parametrize("values", [["active", "retired"], ["Kerala", "Goa"], ["", ""]])
def test_a_state_that_is_not_ours_leaves_pairs_trusted(heading, values):
    rows = [(*pair, values[n % 2]) for n, pair in enumerate(RUSSIAN)]
    pairs = read_pairs(csv(f"native,english,{heading}", rows), "file").items
    assert [pair.is_trusted for pair in pairs] == [True] * len(RUSSIAN)


def test_a_remark_that_a_pair_is_checked_is_no_state():
    assert (
        pairs_of(csv("native,english,Remarks", [(*pair, "checked") for pair in RUSSIAN])) == RUSSIAN
    )


def test_a_state_that_may_be_ours_is_asked_about():
    rows = [(*pair, ("approved", "rejected")[n % 2]) for n, pair in enumerate(RUSSIAN)]
    data = csv("native,english,Status", rows)
    with pytest.raises(UnclearError, match=r"C \(Status\) may say which pairs are checked"):
        pairs_of(data)
    assert read_pairs(data, "file", choices=Choices(columns={"state": ["C"]})).items[1].is_rejected
    assert read_pairs(data, "file", choices=Choices(columns={"state": []})).items[1].is_trusted


def test_a_header_errors_and_alternatives_are_no_pairs():
    bad = [("ሐና", "#N/A"), ("ሳራ", "#VALUE!"), ("ዳዊት", "Dawit / David"), ("ስም", "Name")]
    good = [*ETHIOPIC, ("ገ/ማርያም", "G/Mariam")]
    reading = read_pairs(csv("ስም,Name", good + bad), "file")
    assert [(pair.native, pair.english) for pair in reading.items] == good
    assert [skipped.row for skipped in reading.skipped] == [1, 9, 10, 11, 12]


@pytest.mark.parametrize("header", ["native,english", "native,english,note,more", ""])
def test_rows_may_have_more_or_fewer_cells_at_their_end(header):
    ends = [[], ["a note"], ["", ""], ["a note", "1999"]]
    rows = [(*pair, *ends[n % 4]) for n, pair in enumerate(RUSSIAN)]
    assert pairs_of(csv(header, rows)) == RUSSIAN


def test_a_source_in_json_lines_is_no_name():
    rows = ({"native word": a, "english word": b, "source": "Wikidata"} for a, b in RUSSIAN)
    assert pairs_of("\n".join(map(json.dumps, rows)).encode()) == RUSSIAN


@pytest.mark.parametrize(
    ("header", "numbers"),
    [
        ("Name,Year born", [1990, 1951, 1987, 2001, 1960, 1975, 1999]),
        ("", [1990, 1951, 1987, 2001, 1960, 1975, 1999]),
        ("name,id", [7, 3, 12, 40, 5, 9, 100]),
        ("Имя,Возраст", [70, 3, 12, 40, 5, 9, 40]),
        ("", [1001, 1002, 1005, 1009, 1010, 1200, 1201]),
        ("", [48213, 10922, 77310, 51234, 90011, 33333, 60210]),
        ("", ["007", "012", "003", "400", "003", "090", "001"]),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_years_and_ids_are_no_counts(header, numbers, order):
    rows = [row[::order] for row in zip(NAMES, numbers, strict=True)]
    reading = read_vocabulary(csv(",".join(header.split(",")[::order]), rows), "file")
    assert reading.items == [(name, 1) for name in NAMES]


def test_any_column_can_be_chosen_for_counts():
    choices = Choices(columns={"count": ["year"]})
    words = read_vocabulary(csv("Name,Year", [("Иван", 1990)]), "file", choices=choices)
    assert words.items == [("Иван", 1990)]


def test_a_workbook_of_people_is_a_list_of_all_their_names():
    rows = [[f"{n} Петрович", s, c, "м"] for n, s, c in zip(NAMES, SURNAMES, CITIES, strict=True)]
    reading = read_vocabulary(book(People=rows), "file", script="Cyrl")
    assert RUNNING_TEXT not in reading.notes
    assert set(dict(reading.items)) == {*NAMES, *SURNAMES, *CITIES, "Петрович"}


def test_the_user_may_say_what_is_running_text():
    data = "Абу Бакр ибн Умар аль Багдади\n".encode()
    assert RUNNING_TEXT in read_vocabulary(data, "file").notes
    assert RUNNING_TEXT not in read_vocabulary(data, "file", choices=Choices(is_text=False)).notes


def test_the_sheet_is_chosen_by_what_it_holds():
    data = book(Words=[[word] for word in SURNAMES + CITIES], Pairs=RUSSIAN)
    reading = read_pairs(data, "file")
    assert len(reading.items) == len(RUSSIAN)
    assert reading.notes == ['Only the sheet "Pairs" was read, not "Words".']
    with pytest.raises(UnclearError, match='"Words", "Pairs"'):
        read_vocabulary(data, "file")
    assert len(read_vocabulary(data, "file", choices=Choices(sheet="words")).items) == 14
    with pytest.raises(InputError, match='sheet "Words", row 1: only one column'):
        pairs_of(data, choices=Choices(sheet="Words"))


def test_names_are_transliterated_and_not_their_cities():
    rows = list(zip(CITIES, NAMES, strict=True))
    assert names_of(csv("city,name", rows)) == NAMES
    with pytest.raises(UnclearError, match=r"A \(Москва…\), B \(Иван…\)"):
        names_of(csv("", rows))
    with pytest.raises(UnclearError, match=r"A \(city\), B \(name\)"):
        names_of(csv("city,name", [(city, "") for city in CITIES]))
    assert names_of(csv("Город,Имя", rows), columns={"name": ["имя"]}) == NAMES
    for column in ("A", "1", 0):
        assert names_of(csv("Город,Имя", rows), columns={"name": [column]}, header_row=1) == CITIES


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"columns": {"name": ["nom"]}}, r'no column is called "nom".*A \(city\), B \(name\)'),
        ({"columns": {"name": ["city", "name"]}}, "only one column can be"),
        ({"columns": {"name": []}}, "one column must be"),
        ({"header_row": 99}, "row 99 is blank or too far down"),
    ],
)
def test_a_choice_that_cannot_hold_is_explained(choices, cause):
    with pytest.raises(InputError, match=cause):
        names_of(csv("city,name", zip(CITIES, NAMES, strict=True)), **choices)


def test_lists_in_english_have_columns_too():
    data = csv(
        "id,region,name",
        [(n, r, e) for n, (r, (_, e)) in enumerate(zip(REGIONS, RUSSIAN, strict=True))],
    )
    english = [english for _, english in RUSSIAN]
    assert [name for name, _ in read_english_names(data, "file").items] == english
    assert read_titles(data, "file").items == english


@pytest.mark.parametrize(
    "lines",
    [
        ["Петрова, Анна", "Иванов, Иван"],
        ["Петрова, Анна", "Ким"],
        ["  Анна  Петрова ", '"Восток"', 'ООО "Ромашка", Тверь', '"Али', "'=Ким", 'Зуев"'],
        ['"Петрова, Анна"'],
        ["Пётр 1", "Иван 4"],
    ],
)
def test_a_list_of_names_is_read_exactly_as_given(lines):
    assert names_of("\r\n".join(lines).encode()) == lines


def test_the_quotes_of_a_csv_are_no_part_of_its_names():
    assert names_of('name\n"Петрова, Анна"\n Ким\n'.encode(), "a.csv") == ["Петрова, Анна", " Ким"]
    assert names_of("Петрова,Анна\n".encode(), separator="none") == ["Петрова,Анна"]


@pytest.mark.parametrize(
    ("script", "usual", "odd"),
    [
        ("Hani", [f"{a}{b}" for a in "田山川石木" for b in "中本口井村"], "さくら"),
        ("Kore", ["김민수", "박지성"], "마리아 (NASA)"),
        ("Hans", ["卡特", "马克"], "J·K·罗琳"),
    ],
)
def test_a_name_with_few_letters_of_the_script_is_kept(script, usual, odd):
    data = csv("", [(name, f"An{'n' * n}a") for n, name in enumerate([odd, *usual])])
    for known in (script, None):
        assert [native for native, _ in pairs_of(data, script=known)] == [odd, *usual]
    words = read_vocabulary(csv("", [[odd], *zip(usual)]), "file").items
    assert words[0][0] in odd


@settings(quick, max_examples=40)
@given(
    st.permutations(range(5)),
    st.sampled_from(["\t", ",", ";", "|"]),
    st.sampled_from(["", "People of 2024\n\n"]),
    st.booleans(),
)
def test_pairs_are_found_in_any_order_of_columns(order, separator, title, has_header):
    rows = [(f"00{n}", *pair, REGIONS[n], CITIES[n]) for n, pair in enumerate(RUSSIAN)]
    rows[:0] = [("id", "ru", "latin", "where", "seat")] * has_header
    text = title + "\n".join(separator.join(row[at] for at in order) for row in rows)
    assert pairs_of(text.encode()) == RUSSIAN


def test_titles_keep_their_own_quotes():
    data = b'"Heroes"\n12"\nParis, Texas\n"Washington, D.C."\n'
    assert read_titles(data, "file").items == [
        '"Heroes"',
        '12"',
        "Paris, Texas",
        "Washington, D.C.",
    ]


PIECES = [
    "Иван",
    "Ivan",
    "name",
    "english",
    "state",
    "mined",
    "7",
    "0",
    "#N/A",
    "# ",
    "田",
    "sep=;",
]
PIECES += [*"\t,;|\"\n\n\r' \ufeff{<", ", "]


@settings(quick, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_is_read_or_refused_in_one_line(text):
    def sheet(data, name):
        return read_sheet(data, name, script="Cyrl")

    for read in (read_pairs, read_vocabulary, read_english_names, read_titles, names_of, sheet):
        try:
            message = "file" if read(text.encode(), "file") is not None else ""
        except InputError as error:
            message = str(error)
        assert message.startswith("file")
        assert "\n" not in message
