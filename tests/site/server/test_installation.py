import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from django.core.management import call_command

from annotator.i18n import wording
from annotator.services.exports import data_card

ROOT = Path(__file__).parents[3]


def read(*patterns):
    return "".join(p.read_text(encoding="utf-8") for glob in patterns for p in ROOT.glob(glob))


def test_the_migration_matches_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


def test_a_model_and_its_page_give_the_terms_of_its_word_lists(mined, lead):
    with ZipFile(BytesIO(lead.get("export-model").content)) as model:
        credits = model.read("contents.json").decode()
    card = data_card.write(mined, "", {"all": []})
    for text in (credits, card, lead.get("export").text):
        for needed in ("SUBTLEX", "OpenSubtitles", "licenses/by-sa/4.0", "licenses/by/4.0"):
            assert needed in text
        assert "changed" in text.lower()


def test_every_sentence_that_a_template_asks_for_exists():
    used = set(re.findall(r"\bsay\.(\w+)", read("templates/**/*.html")))
    assert used
    assert used <= set(wording.SENTENCES)
