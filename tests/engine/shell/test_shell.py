import json
import subprocess
import sys

import pytest

from bootstrapping.files.pairs import read_pairs


def test_train_then_transliterate_and_evaluate(onoma, tmp_path, vocabulary):
    (tmp_path / "words.txt").write_text("\n".join(vocabulary[:300]), encoding="utf-8")
    (tmp_path / "names.txt").write_text("Zorbounak\nAram\n", encoding="utf-8")
    trained = onoma(
        *["train", "seeds.tsv", "--out", "new.onoma", "--preset", "fast", "--mined", "mined.tsv"],
        *["--vocabulary", "words.txt", "--dictionary", "names.txt"],
    )
    assert (trained.returncode, trained.stdout) == (0, ""), trained.stderr
    mined = read_pairs((tmp_path / "mined.tsv").read_bytes(), "mined.tsv").items
    assert len(mined) > 50
    assert not any(row.is_trusted for row in mined)

    lines = onoma(
        "transliterate", "new.onoma", "--top", "2", stdin="Զորբունակ\nՆոր Բերլին\n"
    ).stdout
    rows = [line.split("\t") for line in lines.splitlines()]
    assert rows[0][:3] == ["Զորբունակ", "1", "Zorbounak"]
    assert [row[1] for row in rows] == ["1", "2", "1", "2"]
    assert all(0 <= float(row[3]) <= 1 for row in rows)

    scores = json.loads(onoma("evaluate", "new.onoma", "test.tsv", "--json").stdout)
    assert list(scores) == ["words", "top1", "top5", "mrr", "mean_f", "cer"]
    assert scores["words"] == 40
    assert scores["top1"] > 0.5


def test_errors_are_split_by_cause_and_group(onoma, tmp_path):
    rows = "Բերլին\tBerlin\tforeign\nՍևան\tQwxzy\tnative\nԼիմա\tLima\tforeign\n"
    (tmp_path / "test.tsv").write_text(rows, encoding="utf-8")
    report = json.loads(onoma("evaluate", "model.onoma", "test.tsv", "--errors", "--json").stdout)
    assert report["splits"]["group foreign"]["top1"] == 1
    assert report["splits"]["not in the dictionary"]["words"] == 1
    (error,) = report["errors"]
    assert (error["name"], error["among_candidates"], error["group"]) == ("Սևան", False, "native")


def test_explain_shows_the_alignment(onoma):
    assert "լ l  ի i  մ m  ա a" in onoma("explain", "model.onoma", "Լիմա").stdout


def test_names_in_another_script_are_reported_and_the_rest_answered(onoma):
    done = onoma("transliterate", "model.onoma", stdin="Լիմա\nדוד\n")
    assert (done.returncode, done.stdout.split("\t")[2]) == (0, "Lima")
    assert "no answer for 1 of 2" in done.stderr


TRAIN = ["train", "bad", "--out", "model.onoma"]


@pytest.mark.parametrize(
    ("arguments", "content", "cause"),
    [
        (TRAIN, b"", "empty"),
        (TRAIN, bytes(range(256)) * 9, "text"),
        (TRAIN, "Լիմա\nԲերլին\n".encode(), "column"),
        (TRAIN, "Լիմա\tLima\n".encode(), "Too few"),
        (
            ["train", "seeds.tsv", "--out", "model.onoma", "--vocabulary", "bad"],
            "דוד\n".encode(),
            "Hebrew",
        ),
        (["train", "bad", "--out", "bad"], b"x", "uses that file already"),
        (["transliterate", "bad"], b"PK\x03\x04 no", "damaged"),
        (["transliterate", "model.onoma", "bad"], "דוד\n".encode(), "Armenian"),
        (["evaluate", "model.onoma", "bad"], "דוד\tDavid\n".encode(), "Hebrew"),
        (["evaluate", "model.onoma", "bad/missing"], b"", "directory"),
        (["link", "model.onoma", "bad"], b"\n\n", "empty"),
        (["link", "model.onoma", "bad"], "Լիմա\n".encode(), "English titles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_gives_one_line_and_changes_nothing(onoma, tmp_path, arguments, content, cause):
    (tmp_path / "bad").write_bytes(content)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = onoma(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    assert "bad" in line
    assert cause in line
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_fast_needs_neither_torch_nor_django(onoma, tmp_path):
    script = (
        "import sys, annotator.cli, bootstrapping as b;"
        "b.Model.load('model.onoma').transliterate('Լիմա');"
        "print({'torch', 'django'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout == b"set()\n"
