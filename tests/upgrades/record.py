"""Records what this release stores: `make test ARGS=tests/upgrades/record.py`, once a release.

The names are model-labelled, and a few words stand in for the built-in dictionary, which keeps the
files small and free of outside data.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from django.db import connection

from annotator.services.datasets import starter
from bootstrapping import WordList, train
from bootstrapping.dictionary import built_in
from bootstrapping.protocol import english as prompts
from bootstrapping.training import leakage, loop
from tests.engine.training.test_reverse import MANDARIN, pairs_of
from tests.site.conftest import ids_from_one, make_lead  # noqa: F401
from tests.support.cast import Informant, as_tsv, work
from tests.support.server import run

FOLDER = Path(__file__).parent / version("onoma")
PAIRS = pairs_of(
    """Արամ Aram Անի Ani Նարեկ Narek Մարիա Maria Լևոն Levon Սոնա Sona Տիգրան Tigran Լիլիթ Lilit
    Դավիթ David Կարեն Karen Աննա Anna Արմեն Armen Գոռ Gor Հայկ Hayk Վահան Vahan Ռուբեն Ruben
    Սամվել Samvel Լուսինե Lusine Մանե Mane Նարե Nare Էմմա Emma Պետրոս Petros Բորիս Boris Զարա Zara
    Սուրեն Suren Կարինե Karine Դիանա Diana Իրինա Irina Ալեն Alen Մարկ Mark Օլգա Olga Վերա Vera"""
)
WORDS = pairs_of("Մարինա Marina Մարտին Martin Սիմոն Simon Նորա Nora Լիանա Liana Ռոման Roman")


@pytest.mark.django_db(transaction=True)
def test_record(make_lead, monkeypatch):  # noqa: F811
    FOLDER.mkdir()
    english = {name: 1 for _, name in WORDS + PAIRS[::2]}
    lists = tuple(WordList(name, english).packed() for name in (built_in.WORDS, built_in.PLACES))
    monkeypatch.setattr(leakage, "built_in_lists", lambda: lists)
    for outside_data in ("native_lists", "starter_pairs"):
        monkeypatch.setattr(loop, outside_data, lambda _: ())
    monkeypatch.setattr(loop, "written_forms", lambda _: {})
    monkeypatch.setattr(starter, "pairs", lambda _: [])
    monkeypatch.setattr(prompts, "english_prompts", lambda *_: ["Oslo", "Lima", "Laura"])

    lead = make_lead("lead")
    lead.upload("vocabulary", as_tsv([native] for native, _ in WORDS))
    lead.upload("pairs", as_tsv(PAIRS))
    lead.upload("glossary", as_tsv([("Վրաստան", "Georgia")]))
    sheet = lead.add_sheet("id,name\n007,Անի Սարոյան\n008,Լևոն Դավթյան\n".encode())
    work()
    informant = Informant.invited_by(lead, "Informant")
    informant.tell("Հակոբ", "Hakob", "Hagop")
    informant.tell("Նորա", outcome="not-a-name")
    informant.client.post(informant.url("undo-answer", informant.tell("Սիմոն", "Saimon").pk))
    with closing(sqlite3.connect(FOLDER / "onoma.sqlite3")) as copy:
        connection.connection.backup(copy)
    assert run("backup", FOLDER / "backup.zip", "--data", FOLDER).returncode == 0
    stored = gzip.compress((FOLDER / "onoma.sqlite3").read_bytes(), mtime=0)
    for made in (*FOLDER.glob("onoma.sqlite3*"), FOLDER / "secret-key"):
        made.unlink()
    (FOLDER / "onoma.sqlite3.gz").write_bytes(stored)

    models = {
        "best": (train(PAIRS), "Մարինե"),
        "paper": (train(PAIRS, preset="paper"), "Մարինե"),
        "reverse": (train(PAIRS, reverse=True, vocabulary=dict(WORDS)), "Marine"),
        "chinese": (train(pairs_of(MANDARIN), reverse=True, generator="sound-and-tone"), "Nisa"),
    }
    expected = {"export": lead.get("export-tsv", "full").text, "link": informant.link, "models": {}}
    expected["sheet"] = lead.get("download-sheet", sheet.pk).text
    for label, (training, name) in models.items():
        training.model.save(FOLDER / f"{label}.model")
        expected["models"][label] = [name, training.model.transliterate(name)[0]]
    text = json.dumps(expected, ensure_ascii=False, indent=1)
    (FOLDER / "expected.json").write_text(text + "\n", encoding="utf-8")
