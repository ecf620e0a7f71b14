import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bootstrapping import InputError
from bootstrapping.names import train_vectors
from bootstrapping.shell import app
from bootstrapping.tagging.embeddings.corpus import Text


@pytest.fixture
def onoma(paper, model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model.save("model")
    tagged = (zip(s.words, s.entities, strict=True) for s in paper.sentences[:150])
    files = {
        "text": "\n".join(paper.text.splitlines()[:400]),
        "pairs": "\n".join(map("\t".join, paper.pairs)),
        "tagged": "\n\n".join("\n".join(map("\t".join, rows)) for rows in tagged),
        "verdicts": "word,answer\nԱրամ,No\nԴավիթ,place\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")

    def run(command, typed=None):
        result = CliRunner().invoke(app, command.split(), input=typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return [line.split("\t") for line in result.stdout.splitlines()]

    return run


def test_rank_prints_every_word_with_its_verdict(onoma):
    rows = {row[0]: row for row in onoma("names rank model text --verdicts verdicts --all")}
    assert rows["Արամ"][2] == "0.0000"
    assert rows["Դավիթ"][2:5] == ["1.0000", "Դավիթ", "place"]


def test_mark_reads_standard_input(onoma):
    (row,) = onoma("names mark model --vocabulary text", "Նա եկավ։\nԵրեկ պարոն Ռոբերտ եկավ։")
    assert row[:6] == ["2", "12", "Ռոբերտ", "Ռոբերտ", "person", "Robert"]


def test_mark_takes_a_long_text_a_glossary_verdicts_and_titles(onoma, tmp_path):
    (tmp_path / "terms").write_text("Սև ծով\tBlack Sea\n", "utf-8")
    (tmp_path / "titles").write_text("Black Sea\nParis\n", "utf-8")
    text = ("12 " * 1000 + "\n") * 40 + "Երեկ պարոն Արամ տեսավ Սև ծովը։\n"
    command = "names mark model --glossary terms --titles titles --verdicts verdicts"
    (row,) = onoma(command, text)
    assert row[:4] + row[5:8] == [
        "41",
        "23",
        "Սև ծովը",
        "Սև ծով",
        "Black Sea",
        "0.9500",
        "Black Sea",
    ]


def test_mark_takes_the_options_of_each_of_its_files(onoma, tmp_path):
    (tmp_path / "terms").write_text("name,old,new\nՍև ծով,Euxine,Black Sea\n", "utf-8")
    (tmp_path / "news").write_text("Նա տեսավ Սև ծովը։\n", "utf-16-le")
    columns = "--column glossary:name --column glossary:new"
    (row,) = onoma(f"names mark model news --encoding utf-16-le --glossary terms {columns}")
    assert row[5] == "Black Sea"


def test_from_text_to_tags(onoma, tmp_path):
    onoma("names vectors text --out vectors")
    text = Text.of_lines((tmp_path / "text").read_text("utf-8").splitlines())
    assert (tmp_path / "vectors").read_bytes() == train_vectors(text).to_bytes()
    onoma("names train entities tagged --vectors vectors --out tagger")
    assert json.loads(onoma("names evaluate entities tagger tagged --json")[0][0])["f1"] > 0.95
    tags = [row[-1] for row in onoma("names tag tagger", "Երեկ պարոն Արամ Սուրեն գնեց նոր տուն։")]
    assert tags == ["O", "O", "B-PER", "I-PER", "O", "O", "O", "O", ""]
    for option in ("--tagger", "--recogniser"):
        (row,) = onoma(f"names mark model {option} tagger", "Երեկ պարոն Արամ Սուրեն գնեց նոր տուն։")
        assert row[2] == "Արամ Սուրեն"


def test_a_typer_needs_no_other_text(onoma):
    onoma("names train types tagged --out typer")
    assert [row[1] for row in onoma("names type typer", "Արամ Սուրեն\nՕսլոյում")] == ["PER", "LOC"]


def test_train_mines_only_the_names_of_a_text(onoma, paper, tmp_path):
    onoma("train pairs --out new --preset fast --vocabulary text --mined mined")
    mined = [row.split("\t")[0] for row in (tmp_path / "mined").read_text("utf-8").splitlines()[1:]]
    assert len(mined) > 10
    assert all(map(paper.is_name, mined))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("names vectors pairs --out v", "pairs is a list of words"),
        ("names vectors text --out text", "uses that file already"),
        (
            "names train morphology tagged --out t",
            "tagged: The words are not tagged for morphology",
        ),
        ("names train entities text --out t", "text, row 1: .* is no entity tag"),
        ("names tag model text", "model: it is an Onoma model, not a tagger"),
        ("names rank model text --verdicts pairs", "pairs, row 1: expected a word and one of"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(onoma, command, message):
    with pytest.raises(InputError, match=message):
        onoma(command)


def test_the_shell_starts_without_the_names_engine():
    check = "import sys, bootstrapping.shell; sys.exit('bootstrapping.names' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
