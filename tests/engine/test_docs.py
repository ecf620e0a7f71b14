import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["shell.md", "text.md"])
def test_the_first_python_example_runs(page, model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    model.save("hy.onoma")
    exec(re.search(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)[1], {})
    assert re.match("Narine|Lima", capsys.readouterr().out)
