import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping import InputError
from bootstrapping.linking import Matcher, matcher

PEOPLE = [
    "Sergei Orlov", "Alexander Orlov", "Maria Ivanovna Sokolova", "Dr. Pavel Gromov",
    "Belova, Nina", "V. Kuprin", "Anton Vandenberg", "Oleg Markovich Repin",
    "Oleg Borisovich Repin", "Lidiya Zotova", "Apollo 11",
]  # fmt: skip


@pytest.fixture(scope="module")
def people(russian):
    return Matcher(russian, PEOPLE)


@pytest.mark.parametrize(
    ("name", "english"),
    [
        ("Сергей Орлов", "Sergei Orlov"),
        ("ОРЛОВ СЕРГЕЙ", "Sergei Orlov"),
        ("С. Орлов", "Sergei Orlov"),
        ("Мария Соколова", "Maria Ivanovna Sokolova"),
        ("Лидия Павловна Зотова", "Lidiya Zotova"),
        ("Павел Громов", "Dr. Pavel Gromov"),
        ("доктор Лидия Зотова", "Lidiya Zotova"),
        ("Нина Белова", "Belova, Nina"),
        ("Виктор Куприн", "V. Kuprin"),
        ("Антон ван ден Берг", "Anton Vandenberg"),
        ("Олег Борисович Репин", "Oleg Borisovich Repin"),
        ("sergei orlov", "Sergei Orlov"),
        ("Денис Орлов", None),
        ("Тамара Куприн", None),
        ("Олег Репин", None),  # as likely the one as the other
        ("Глеб Шубин", None),
        ("Аполлон-13", None),
        ("123", None),
        ("", None),
    ],
)
def test_a_name_gets_its_row_or_none(people, name, english):
    match = people.match(name).match
    assert (match and match.name) == english
    assert not match or match.rows == (PEOPLE.index(english),)


def test_a_rare_word_counts_for_more(russian):
    common = [f"Ivan {surname}" for surname in ("Belov", "Popov", "Gromov", "Bunin", "Repin")]
    found = Matcher(russian, ["Ivan", "Zorin", *common]).match("Иван Зорин", top=7)
    assert found.candidates[0].name == "Zorin"


def test_aliases_do_not_compete_and_namesakes_come_together(russian):
    rows = [
        ["Sergey Orlov", "Sergei Orlov"],
        "Nina Belova",
        [],
        ["Shadow", "NINA BELOVA"],
        ["", "Ли"],
    ]
    sergei, nina, li = Matcher(russian, rows).match_all(["Сергей Орлов", "Нина Белова", "Ли"])
    assert [match.rows for match in sergei.candidates] == [(0,)]
    assert sorted(nina.match.rows) == [1, 3]
    assert li.match.rows == (4,)
    assert min(each.match.probability for each in (sergei, nina, li)) > 0.9


def test_a_confirmed_match_holds_and_a_refused_one_never_returns(russian):
    told = russian.with_verdicts([("Глеб Шубин", "V. Kuprin")], [("Сергей Орлов", "Sergei Orlov")])
    confirmed, refused = Matcher(told, PEOPLE).match_all(["Глеб Шубин", "Сергей Орлов"])
    assert confirmed.match.name == "V. Kuprin"
    assert "Sergei Orlov" not in [match.name for match in refused.candidates]


@pytest.mark.parametrize("share", [0.05, 0.5, 0.95])
def test_the_probabilities_follow_how_many_names_have_a_match(korean, koreans, share):
    unseen = [pair for at, pair in enumerate(koreans) if at % 7]
    asked, others = unseen[::3], unseen[1::6]
    present = asked[:: round(1 / share)] if share < 0.9 else asked[len(asked) // 20 :]
    right = [english for _, english in present + others]
    found = list(Matcher(korean, right).match_all(name for name, _ in asked))
    expected = sum(1 - each.no_match for each in found)
    assert expected == pytest.approx(len(present), abs=0.08 * len(asked))
    decided = {
        (name, each.match.name) for (name, _), each in zip(asked, found, strict=True) if each.match
    }
    assert len(decided ^ set(present)) <= 0.05 * len(asked)


def test_a_list_shows_that_its_middle_names_are_left_out(russian):
    pairs = [("Анна", "Anna"), ("Вера", "Vera"), ("Нина", "Nina"), ("Зоя", "Zoya")]
    families = [("Белова", "Belova"), ("Попова", "Popova"), ("Бунина", "Bunina"), ("Ли", "Li")]
    names = {f"{a} Павловна {b}": f"{x} {y}" for a, x in pairs for b, y in families}
    lists = Matcher(russian, list(names.values()))
    together = list(lists.match_all(names))
    assert [each.match.name for each in together] == list(names.values())
    assert together[-1].no_match < lists.match(list(names)[-1]).no_match / 5


def test_a_long_list_streams_and_reports_progress(people, monkeypatch):
    monkeypatch.setattr(matcher, "BATCH", 5)
    monkeypatch.setattr(matcher, "_BLOCK", 10)
    names, told = iter(["Сергей Орлов"] * 10_000), []
    assert next(people.match_all(names, progress=told.append)).match.name == "Sergei Orlov"
    assert told == [5, 10]
    assert len(list(names)) > 9_000


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.text(max_size=30)
        | st.lists(
            st.sampled_from(
                ["Олег", "С.", "Orlov", "Репин", "٣", "IV", "-", "(", "ъ" * 60, "김", "½"]
            ),
            max_size=20,
        ).map(" ".join),
        max_size=4,
    )
)
def test_any_names_get_probabilities_that_add_up(people, names):
    results = list(people.match_all(names, top=len(PEOPLE)))
    assert len(results) == len(names)
    for found in results:
        shares = [match.probability for match in found.candidates]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) + found.no_match == pytest.approx(1)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.lists(st.text(max_size=40) | st.sampled_from(["x" * 290, "a " * 99, "9" * 99]), max_size=6)
)
def test_any_other_rows_leave_a_clear_match_alone(russian, others):
    found = Matcher(russian, [*others, "Sergei Orlov"]).match("Сергей Орлов")
    assert found.match.rows == (len(others),)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([], "no name in Latin"), (["Иван"], "no name in Latin"), (["a" * 301], "longer than 300")],
)
def test_an_unusable_list_is_refused(russian, rows, cause):
    with pytest.raises(InputError, match=cause):
        Matcher(russian, rows)


def test_too_many_names_are_refused_before_any_is_indexed(russian, monkeypatch):
    monkeypatch.setattr(matcher, "MAX_NAMES", 2)
    with pytest.raises(InputError, match="more than 2 names"):
        Matcher(russian, [["Ivan", "Vanya"], "Oleg"])


def test_the_shell_prints_a_line_for_each_name(onoma, tmp_path):
    (tmp_path / "right.txt").write_text("Callas, Maria\nCity of Kings / Lima\nBerlin\n", "utf-8")
    done = onoma("match", "model.onoma", "-", "right.txt", stdin="Մարիա Կալաս\nԼիմա\nՕտտավա\n")
    rows = [line.split("\t") for line in done.stdout.splitlines()]
    assert [(name, match, float(p) > 0.5) for name, match, p in rows] == [
        ("Մարիա Կալաս", "Callas, Maria", True),
        ("Լիմա", "City of Kings", True),
        ("Օտտավա", "", False),
    ]
    assert done.stderr == "Matched 2 of 3 names.\n"


def test_the_shell_refuses_lists_that_changed_places(onoma, tmp_path):
    (tmp_path / "native.txt").write_text("Լիմա\n", "utf-8")
    done = onoma("match", "model.onoma", "-", "native.txt", stdin="Lima\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("onoma: native.txt is in the Armenian script, not Latin.")


def test_the_shell_joins_two_tables_with_all_their_columns(onoma, tmp_path):
    left = "id,first,last,note\n007,Մարիա,Կալաս,=1+1\n008,,,\n009,Օտտավա,,\n010,Լիմա,,\n"
    right = "id\tname\taliases\n01\tLa Divina\tSoprano; Maria Callas\n02\tLima\t\n03\tLima\t\n"
    (tmp_path / "left.csv").write_text(left, "utf-8")
    (tmp_path / "right.tsv").write_text(right, "utf-8")
    command = ("match", "model.onoma", "left.csv", "right.tsv", "--out", "joined.csv")
    assert "--column first" in onoma(*command).stderr
    onoma(*command, "--column", "first", "--column", "last", "--column", "right:name")
    rows = list(csv.reader((tmp_path / "joined.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:5] + row[6:] for row in rows] == [
        ["id", "first", "last", "note", "match", "match state", "match row",
         "id 2", "name", "aliases"],
        ["007", "Մարիա", "Կալաս", "'=1+1", "La Divina", "matched", "2",
         "01", "La Divina", "Soprano; Maria Callas"],
        ["008", *[""] * 9],
        ["009", "Օտտավա", "", "", "", "no match", *[""] * 4],
        ["010", "Լիմա", "", "", "Lima", "namesakes", "3 4", "", "", ""],
    ]  # fmt: skip


@pytest.mark.parametrize("owner", [["Арам Хачатурян"], []])
def test_relatives_do_not_get_the_row_of_a_rare_family_name(russian, owner):
    english = ["Khachaturyan, Aram", "Petrosyan Tigran", "Lidiya Zotova"]
    names = ["Нина Хачатурян", "Георгий Хачатурян", "Тигран Петросян", "Лидия Зотова", *owner]
    found = [each.match and each.match.name for each in Matcher(russian, english).match_all(names)]
    assert found == [None, None, *english[1:], *english[: len(owner)]]
