"""What each release stored must open whole. Never edit a release's folder; see record.py."""

import gzip
import json
from pathlib import Path

import pytest

from bootstrapping import Model
from tests.site.conftest import start_server  # noqa: F401
from tests.support.campaign.browser import Browser
from tests.support.server import PASSWORD, run

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def table(tsv):
    return [line.split("\t") for line in tsv.splitlines()]


@each_release
def test_its_models_answer_as_they_did(release):
    for label, (name, (spelling, confidence)) in expected(release)["models"].items():
        [answer] = Model.load(release / f"{label}.model").transliterate(name)
        assert answer == (spelling, pytest.approx(confidence, abs=0.01))


@each_release
@pytest.mark.parametrize("source", ["database", "backup"])
def test_its_site_goes_on(release, source, tmp_path, start_server):  # noqa: F811
    (data := tmp_path / "data").mkdir()
    if source == "database":
        stored = gzip.decompress((release / "onoma.sqlite3.gz").read_bytes())
        (data / "onoma.sqlite3").write_bytes(stored)
    else:
        assert run("restore", release / "backup.zip", "--data", data).returncode == 0
    port = start_server("--no-worker").port
    lead, informant = Browser([port]), Browser([port])
    assert run("password", "lead", "--data", data, input=PASSWORD + "\n").returncode == 0
    lead.get("/sign-in/")
    lead.post("/sign-in/", {"username": "lead", "password": PASSWORD})

    # Later releases may add columns, at the end.
    released = table(expected(release)["export"])
    exported = table(lead.get("/projects/1/export/full.tsv").text)
    assert [row[: len(released[0])] for row in exported] == released
    if sheet := expected(release).get("sheet"):
        filled = lead.get("/projects/1/sheets/1/download/").text
        assert [row.split(",")[:3] for row in filled.splitlines()] == [
            row.split(",")[:3] for row in sheet.splitlines()
        ]
    assert "Վրաստան" in lead.get("/projects/1/glossary/").text
    assert "Marina" in lead.get("/projects/1/try/?name=%D5%84%D5%A1%D6%80%D5%AB%D5%B6%D5%A1").text
    page = informant.get(expected(release)["link"]).location
    assert "Hagop" in informant.get(f"{page}history/").text
    assert informant.get(page).status == 200
