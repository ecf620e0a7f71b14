import pytest

from tests.programs import require


@pytest.fixture(scope="session")
def program():
    return require
