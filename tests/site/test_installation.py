import re
from pathlib import Path

from django.core.management import call_command

from annotator import wording

ROOT = Path(__file__).parents[2]


def read(*patterns):
    return "".join(p.read_text(encoding="utf-8") for glob in patterns for p in ROOT.glob(glob))


def test_the_migration_matches_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


def test_every_sentence_that_a_template_asks_for_exists():
    used = set(re.findall(r"\bsay\.(\w+)", read("templates/**/*.html")))
    assert used
    assert used <= set(wording.SENTENCES)
