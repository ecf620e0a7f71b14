"""The docs name every command, option and variable, and none that does not exist."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from annotator.cli import app
from annotator.server.site import LISTENER_VARIABLE
from annotator.server.supervisor import PARENT_VARIABLE

ROOT = Path(__file__).parents[1]
OPTION = r"(?<![\w-])--[a-z][a-z-]*"
VARIABLE = r"(?:ONOMA|DATABASE|REDIS)_[A-Z_]+"


def read(*patterns):
    return {path: path.read_text("utf-8") for glob in patterns for path in ROOT.glob(glob)}


def commands(group, prefix):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", [{*p.opts, *p.secondary_opts} for p in command.params]


PAGES = read("README.md", "CONTRIBUTING.md", "docs/*.md")
# For each command, the spellings of each parameter.
COMMANDS = dict(commands(get_command(app), "onoma"))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_documented_with_all_its_options(command):
    options = [forms for forms in COMMANDS[command] if any(f.startswith("--") for f in forms)]
    manual = "".join(text for text in PAGES.values() if command in text)
    assert manual
    assert [forms for forms in options if forms.isdisjoint(re.findall(OPTION, manual))] == []


def test_every_command_line_in_the_docs_exists():
    for page, text in PAGES.items():
        for line in re.findall(r"(?<![\w./])onoma [a-z](?:\\\||[^`|#\n])*", text):
            [command] = [name for name in COMMANDS if f"{line} ".startswith(f"{name} ")] or [None]
            assert command, f"{page.name}: {line}"
            assert set(re.findall(OPTION, line)) <= set().union(*COMMANDS[command]), line


def test_every_option_in_the_docs_exists():
    known = set().union(*(forms for options in COMMANDS.values() for forms in options))
    for page, text in PAGES.items():
        assert set(re.findall(rf"`({OPTION})", text)) <= known, page.name


def test_the_table_of_variables_is_those_that_the_code_reads():
    code = "".join(read("annotator/**/*.py", "bootstrapping/**/*.py").values())
    used = set(re.findall(rf'"({VARIABLE})"', code)) - {LISTENER_VARIABLE, PARENT_VARIABLE}
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", PAGES[ROOT / "docs/deployment.md"], re.M)) == used
    of_the_proxy = set(re.findall(VARIABLE, (ROOT / "Caddyfile").read_text("utf-8")))
    assert set(re.findall(VARIABLE, "".join(PAGES.values()))) <= used | of_the_proxy


def test_the_architecture_names_only_files_that_exist():
    paths = re.findall(r"`([\w/]+(?:/|\.py))`", PAGES[ROOT / "docs/architecture.md"])
    homes = ["", "annotator", "annotator/services", "bootstrapping"]
    assert paths
    assert [path for path in paths if not any((ROOT / h / path).exists() for h in homes)] == []


def test_every_link_leads_to_a_file_and_a_heading():
    for page, text in (PAGES | read("CHANGELOG.md")).items():
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert anchor in anchors, f"{page.name}: {name}#{anchor}"
