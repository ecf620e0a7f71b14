"""install.py, with the real pip and package indexes of our own making."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import install


def index(folder, *versions):
    """Of wheels that are named torch and hold nothing."""
    (folder / "torch").mkdir(parents=True)
    names = {version: f"torch-{version}-py3-none-any.whl" for version in versions}
    for version, name in names.items():
        info = f"torch-{version}.dist-info"
        with zipfile.ZipFile(folder / "torch" / name, "w") as wheel:
            wheel.writestr(
                f"{info}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {version}"
            )
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{info}/RECORD", "")
    links = "".join(f'<a href="{name}">{name}</a>' for name in names.values())
    (folder / "torch" / "index.html").write_text(f"<!doctype html>{links}")
    return folder.as_uri()


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.setattr(install, "PYTHON", tmp_path / install.PYTHON.relative_to(install.ROOT))
    monkeypatch.setattr(install, "VENV", tmp_path / ".venv")
    return install.VENV


@pytest.mark.parametrize("offered", [["2.13.0+cpu", "99.0+cpu"], []])
def test_the_cpu_build_is_taken_where_it_can_be_had(tmp_path, monkeypatch, capfd, offered):
    for name in [name for name in os.environ if name.startswith(("PIP_", "ONOMA_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("PIP_INDEX_URL", index(tmp_path / "default", "2.13.0"))
    monkeypatch.setenv("PIP_TARGET", str(tmp_path / "installed"))
    monkeypatch.setattr(install, "CPU_INDEX", index(tmp_path / "cpu", *offered))
    monkeypatch.setattr(install, "PYTHON", Path(sys.executable))
    install.choose_torch()
    taken = [path.name for path in tmp_path.glob("installed/*")]
    assert taken == [f"torch-{version}.dist-info" for version in offered[:1]]
    assert ("Taking the default one" in capfd.readouterr().out) == (not offered)


def test_a_python_that_is_too_old_is_told_so_and_leaves_nothing(environment, monkeypatch):
    monkeypatch.setattr(install, "OLDEST", (3, 99))
    with pytest.raises(SystemExit, match=r"needs Python 3\.99"):
        install.main()
    assert not environment.exists()


def test_an_environment_that_another_python_left_unfinished_is_replaced(environment, monkeypatch):
    install.PYTHON.parent.mkdir(parents=True)
    install.PYTHON.write_text("#!/bin/sh\nexit 1\n")
    install.PYTHON.chmod(0o755)
    monkeypatch.setattr(install.venv.EnvBuilder, "_setup_pip", lambda *_: None)  # It is slow.
    install.make_environment()
    assert install.succeeds("-c", f"import sys; assert sys.version == {sys.version!r}")


def test_a_gpu_is_used_only_on_request_and_one_that_does_not_work_is_named(monkeypatch):
    import torch

    from bootstrapping import InputError
    from bootstrapping.generators import network

    monkeypatch.delenv("ONOMA_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert network._chosen_device().type == "cpu"
    monkeypatch.setenv("ONOMA_DEVICE", "cuda:99")
    with pytest.raises(InputError, match="ONOMA_DEVICE names cuda:99"):
        network._chosen_device()


def test_make_installs_again_when_cuda_is_asked_for(tmp_path):
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "has-site").touch()
    make = ["make", "--dry-run", "-C", tmp_path, "-f", install.ROOT / "Makefile", "install"]
    assert b"install.py" not in subprocess.check_output([*make, "ONOMA_DEVICE="])
    assert b"install.py" in subprocess.check_output([*make, "ONOMA_DEVICE=cuda"])
