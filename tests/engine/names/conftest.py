import pytest

from bootstrapping import train
from bootstrapping.files.corpus import read_corpus
from bootstrapping.names import survey


@pytest.fixture(scope="session")
def model(paper):
    return train(paper.pairs, preset="fast").model


@pytest.fixture(scope="session")
def surveyed(paper, model):
    return survey(read_corpus(paper.text.encode(), "paper.txt")[0], model)
