"""`make test-platforms`: wheels exist wherever the README says. It asks the package index."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# Each with the oldest macOS to resolve for, and its Pythons.
SYSTEMS = [
    ("x86_64-manylinux_2_28", "", PYTHONS),
    ("aarch64-manylinux_2_28", "", PYTHONS),
    ("x86_64-pc-windows-msvc", "", PYTHONS),
    ("aarch64-apple-darwin", "13.0", PYTHONS),
    ("aarch64-apple-darwin", "14.0", PYTHONS),
    ("x86_64-apple-darwin", "13.0", PYTHONS[:2]),
]


@pytest.mark.parametrize(
    ("system", "macos", "python"),
    [(system, macos, python) for system, macos, pythons in SYSTEMS for python in pythons],
)
def test_it_installs_without_a_compiler(system, macos, python):
    resolve = "-m uv pip compile pyproject.toml --constraint constraints.txt --only-binary :all:"
    result = subprocess.run(
        [sys.executable, *resolve.split(), "--python-platform", system, "--python-version", python],
        cwd=Path(__file__).parents[1],
        env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {}),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
