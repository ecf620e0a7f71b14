"""The options that say how a file is read, and `onoma fill`."""

import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bootstrapping import InputError, Model
from bootstrapping.shell import app
from tests.support.workbooks import book

PEOPLE = "id,first,last\n007,Լիմա,Բերլին\n008,,John\n"


@pytest.fixture
def run(tmp_path, model, monkeypatch):
    """In this process, for speed. A user's mistake is raised."""
    monkeypatch.chdir(tmp_path)
    model.save("model.onoma")
    Path("people.csv").write_text(PEOPLE, "utf-8")
    return lambda line, stdin=None: CliRunner().invoke(
        app, shlex.split(line), stdin, catch_exceptions=False
    )


def advice(run, line):
    with pytest.raises(InputError, match="For example: ") as question:
        run(line)
    return str(question.value).partition("For example: ")[2]


@pytest.mark.parametrize("columns", ["--column first --column last", "--column first last"])
def test_fill_writes_the_table_again(run, columns):
    done = run(f"fill model.onoma people.csv {columns} --out out.csv")
    rows = [line.split(",") for line in Path("out.csv").read_text("utf-8").splitlines()]
    assert [(row[0], row[2], row[6]) for row in rows] == [
        ("id", "first spelling", "last spelling"),
        ("007", "Lima", "Berlin"),
        ("008", "", "John"),
    ]
    assert done.stdout == ""
    assert "1 carried over" in done.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--column nom --out out.csv", r"A \(id\), B \(first\), C \(last\)\. See --column"),
        ("--out out.csv", "Say which. For example: --column first"),
        ("--column first --out people.csv", "uses that file already"),
        ("--column first --header top --out out.csv", "--header is the number of a row"),
    ],
)
def test_a_mistake_writes_nothing(run, options, cause):
    with pytest.raises(InputError, match=cause):
        run(f"fill model.onoma people.csv {options}")
    assert Path("people.csv").read_text("utf-8") == PEOPLE
    assert not Path("out.csv").exists()


def test_the_advice_on_an_encoding_can_be_followed(run):
    Path("names.txt").write_bytes("Լիմա\n".encode("utf-16-le"))
    assert "Lima" in run("transliterate model.onoma names.txt --encoding utf-16-le").stdout
    Path("names.txt").write_bytes(b"Jos\xe9\n")
    line = "train seeds.tsv --out new.onoma --dictionary names.txt"
    Path("seeds.tsv").write_text("Լիմա\tLima\n", "utf-8")
    assert advice(run, line) == "--encoding dictionary:cp1252"
    with pytest.raises(InputError, match="Too few pairs"):
        run(f"{line} --encoding dictionary:cp1252")


def test_one_workbook_gives_the_pairs_and_the_vocabulary(run, seeds, vocabulary):
    pairs = [("ours", "theirs", "capitals"), *((a, b, b.upper()) for a, b in seeds[:12])]
    Path("all.xlsx").write_bytes(book(Words=zip(vocabulary[:20]), Pairs=pairs))
    line = "train all.xlsx --vocabulary all.xlsx --every-word --preset fast --out new.onoma"
    for expected in ("--column native=A --column english=B", "--sheet vocabulary:Words"):
        assert advice(run, line) == expected
        line += f" {expected}"
    run(line)
    assert len(Model.load("new.onoma").memory.given) == 12


def test_the_first_column_is_the_name_exactly_as_given(run):
    names = [" Լիմա  Բերլին ", "Լիմա, Բերլին", '"Լիմա"']
    Path("titles.txt").write_text("Lima\nLima Berlin\n")
    for line in ("transliterate model.onoma", "link model.onoma titles.txt --top 1"):
        printed = run(line, "\n".join(names)).stdout.splitlines()
        assert [each.split("\t")[0] for each in printed] == names


def test_the_titles_have_options_of_their_own(run):
    Path("titles.csv").write_bytes(b"country,capital\nPer\xfa,Lima\nGermany,Berlin\n")
    line = "link model.onoma titles.csv people.csv --column first --top 1"
    assert advice(run, line) == "--encoding titles:cp1252"
    line += " --encoding titles:cp1252 --column titles:capital"
    assert run(line).stdout.split("\t")[:3] == ["Լիմա", "1", "Lima"]


def test_the_commands_for_names_take_an_encoding(run):
    Path("words.txt").write_bytes("Լիմա\nԲերլին\n".encode("utf-16-le"))
    assert "Լիմա" in run("names rank model.onoma words.txt --all --encoding utf-16-le").stdout
