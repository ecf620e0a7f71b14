import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["shell.md", "linking.md"])
def test_the_python_examples_run(page, model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    model.save("hy.onoma")
    for example in re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S):
        exec(example, {})
    assert re.match("Narine|Lima", capsys.readouterr().out)
