import pytest

from bootstrapping import train
from bootstrapping.protocol.demo import demo


@pytest.fixture(scope="session")
def reverse():
    """From English into Armenian. People have checked Aram, and rejected one Tigran."""
    pairs = [*demo().pairs[:100], ("Արամ", "Aram")]
    return train(pairs, reverse=True, preset="fast", rejected=[("Տիգրան", "Tigran")]).model
