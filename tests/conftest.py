import os
import shutil
from collections.abc import Callable

import pytest


@pytest.fixture(scope="session")
def program() -> Callable[..., str]:
    """Finds a program by any of its names. Without it a test skips, except in CI."""

    def find(*names: str) -> str:
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        if os.environ.get("CI"):
            pytest.fail(f"{names[0]} is not installed, and CI may not skip its tests")
        pytest.skip(f"{names[0]} is not installed")

    return find
