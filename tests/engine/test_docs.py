import re
from pathlib import Path

import pytest
import typer

from annotator.cli import app

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["shell.md", "linking.md"])
def test_the_python_examples_run(page, model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    model.save("hy.onoma")
    for example in re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S):
        exec(example, {})
    assert re.match("Narine|Lima", capsys.readouterr().out)


def test_every_option_is_documented():
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    for name, command in typer.main.get_command(app).commands.items():
        assert f"onoma {name}" in manual
        for option in (option for parameter in command.params for option in parameter.opts):
            assert not option.startswith("--") or option in manual or f"--no-{option[2:]}" in manual
