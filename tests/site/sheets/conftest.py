import pytest

from tests.support.sheets import REGISTER, fill


@pytest.fixture
def sheet(mined, lead):
    """A register of people, filled in by the shared model."""
    added = lead.add_sheet(REGISTER.encode())
    fill(mined)
    return added
