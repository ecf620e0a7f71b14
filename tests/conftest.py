import pytest

from tests.support.programs import require


@pytest.fixture(scope="session")
def program():
    return require
