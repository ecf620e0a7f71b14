import re
from pathlib import Path

from django.core.management import call_command
from typer.main import get_command

from annotator import cli, wording

ROOT = Path(__file__).parents[2]
SITE_COMMANDS = ("serve", "worker", "backup", "restore", "password")


def read(*patterns):
    return "".join(p.read_text(encoding="utf-8") for glob in patterns for p in ROOT.glob(glob))


def test_the_migration_matches_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


def test_every_option_and_variable_is_documented():
    manual = read("docs/running.md", "docs/deployment.md")
    commands = get_command(cli.app).commands
    options = [p.opts[0] for name in SITE_COMMANDS for p in commands[name].params]
    variables = re.findall(
        r'"((?:ONOMA|REDIS|DATABASE)_\w+)"', read("annotator/*.py", "annotator/settings/*.py")
    )
    assert [name for name in options + variables if name.lstrip("-") not in manual] == []


def test_every_sentence_that_a_template_asks_for_exists():
    used = set(re.findall(r"\bsay\.(\w+)", read("templates/**/*.html")))
    assert used
    assert used <= set(wording.SENTENCES)
