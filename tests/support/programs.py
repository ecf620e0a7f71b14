import os

import pytest

from tests.support.local_services import find


def require(*names):
    """Finds a program by any of its names. Without it a test skips, except in CI."""
    if path := next(filter(None, map(find, names)), None):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{names[0]} is not installed, and CI may not skip its tests")
    pytest.skip(f"{names[0]} is not installed")
