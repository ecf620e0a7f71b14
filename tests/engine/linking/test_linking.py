from pathlib import Path

import pytest

from bootstrapping import Model
from bootstrapping.files.titles import read_titles
from bootstrapping.linking import Linker, TitleIndex

TITLES = [
    "Berlin", "Berlin (band)", "Berlin Wall", "Maria Callas", "Maria Montessori", "Maria Weber",
    "Michael Jackson", "Janet Jackson", "Baltic Sea", "Baltimore", "Lima", "Lima, Ohio",
    "Léon Blum", "Tom Cruise",
    "Apollo 11", "BBC", "Siemens", "RSL", "1984", "King, Jr.", "Mexico City", "Richard Nixon",
]  # fmt: skip


@pytest.fixture(scope="module")
def linker(model):
    return Linker(model, TitleIndex.of(TITLES))


@pytest.mark.parametrize(
    ("mention", "title"),
    [
        ("Մարիա Կալաս", "Maria Callas"),
        ("Կալաս, Մարիա", "Maria Callas"),
        ("Մոնտեսորի", "Maria Montessori"),
        ("Մայքլ Ջեքսոն", "Michael Jackson"),
        ("Բալթիկ ծով", "Baltic Sea"),
        ("Լեոն Բլում", "Léon Blum"),
        ("Նիքսոն", "Richard Nixon"),
        ("Tom Քրուզ", "Tom Cruise"),
        ("Ար.Էս.Էլ.", "RSL"),
    ],
)
def test_the_right_title_comes_first(linker, mention, title):
    links = linker.link(mention)
    assert links[0].title == title
    assert [link.score for link in links] == sorted((link.score for link in links), reverse=True)
    assert 0 < links[0].score < 1


@pytest.mark.parametrize(
    ("mention", "right", "rivals"),
    [
        ("Аполлон-13", "Apollo 13", ["Apollo 11", "Apollo 1", "Apollo", "Apollo 130"]),
        ("Иван 4", "Ivan IV", ["Ivan VI", "Ivan III", "Ivan"]),
        ("Иван IV", "Ivan 4", ["Ivan 6", "Ivan"]),
        ("С. Орлов", "Sergei Orlov", ["Alexander Orlov", "A. Orlov", "Sergei Belov"]),
        ("Сергей Орлов", "S. Orlov", ["A. Orlov", "Alexander Orlov"]),
        ("Ван ден Берг", "Vandenberg", ["Berg", "Van", "Den Haag", "Van Buren"]),
        ("Роман Ванденберг", "Roman van den Berg", ["Roman Berg", "Roman Vanden", "Roman"]),
    ],
)
def test_numbers_initials_and_spacing_tell_titles_apart(russian, mention, right, rivals):
    first, *others = Linker(russian, TitleIndex.of([*rivals, right, *TITLES[:9]])).link(mention)
    assert first.title == right
    assert first.score > 2 * max((link.score for link in others), default=0)


def test_a_name_without_spaces_is_found(korean):
    titles = ["Kim Su-min", "Park Min-su", "Kim Min-su", "Kim Min-ho", "Ji-ho Park", *TITLES]
    linker = Linker(korean, TitleIndex.of(titles))
    assert linker.link("김민수")[0].title == "Kim Min-su"
    assert linker.link("박지호")[0].title == "Ji-ho Park"


@pytest.mark.parametrize("mention", ["123", "Тамара Шубина", "Глеб Харитонов", "...", "Ж."])
def test_a_name_that_the_titles_lack_gets_no_hit(russian, mention):
    assert Linker(russian, TitleIndex.of(["Stephen II", *TITLES])).link(mention) == []


def test_a_title_that_shares_only_a_first_name_scores_low(russian):
    links = Linker(russian, TitleIndex.of(TITLES)).link("Мария Сидорова")
    assert sum(link.score for link in links) < 0.25


def test_a_caller_may_supply_the_base_forms_of_a_word(russian):
    index, bases = TitleIndex.of(["Roman", *TITLES]), {"Романовичами": ["Роман"]}
    assert Linker(russian, index).link("Романовичами")[:1] != [("Roman", pytest.approx(1, abs=0.5))]
    [(title, score)] = Linker(russian, index, lambda word: bases.get(word, [])).link(
        "Романовичами", 1
    )
    assert title == "Roman"
    assert score > 0.5


def test_a_model_without_a_lattice_links_too():
    model = Model.load(Path(__file__).parents[2] / "upgrades" / "0.1.0" / "paper.model")
    spelling = model.transliterate("Լիմանա")[0].spelling
    assert (
        Linker(model, TitleIndex.of([*TITLES, spelling + "h"])).link("Լիմանա")[0].title
        == spelling + "h"
    )


def test_an_exact_match_comes_before_all_else(linker):
    assert linker.link("berlin", 3)[:2] == [("Berlin", 1), ("Berlin (band)", 1)]
    assert linker.link("1984") == [("1984", 1)]


def test_a_batch_gives_what_single_mentions_do(linker):
    mentions = ["Լիմա", "", "🙂", "Մարիա " * 50, "Բեռլին", "ա" * 500]
    assert list(linker.link_all(mentions, 4)) == [linker.link(mention, 4) for mention in mentions]
    assert linker.link("") == []


def test_titles_keep_their_commas_however_they_were_saved():
    clean = read_titles(b"King, Jr.\nLima\n", "titles").items
    saved = read_titles('"King, Jr."\r\n\r\nLima\r\n'.encode("utf-16"), "titles").items
    assert clean == saved == ["King, Jr.", "Lima"]


def test_the_shell_prints_ranked_titles(onoma, tmp_path):
    (tmp_path / "titles.txt").write_text("\n".join(TITLES), encoding="utf-8")
    done = onoma("link", "model.onoma", "titles.txt", "--top", "2", stdin="Լիմա\n")
    rows = [line.split("\t")[:3] for line in done.stdout.splitlines()]
    assert rows == [["Լիմա", "1", "Lima"], ["Լիմա", "2", "Lima, Ohio"]]
