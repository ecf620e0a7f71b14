import pytest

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
