import subprocess
import sys
from pathlib import Path

import pytest

from bootstrapping import train
from bootstrapping.names import Text, train_vectors
from bootstrapping.protocol.demo import demo
from tests.support.newspaper import newspaper


@pytest.fixture(scope="session")
def cities():
    """Real Armenian names of cities: 110 pairs to train on, 40 to test on, and other words."""
    real = demo()
    return real.pairs[:110], real.pairs[110:], [word for word, _ in real.vocabulary]


@pytest.fixture(scope="session")
def seeds(cities):
    return cities[0]


@pytest.fixture(scope="session")
def unseen(cities):
    return cities[1]


@pytest.fixture(scope="session")
def vocabulary(cities):
    return cities[2]


@pytest.fixture(scope="session")
def model(seeds):
    return train(seeds, preset="fast").model


@pytest.fixture(scope="session")
def best_model(seeds):
    return train(seeds).model


@pytest.fixture
def onoma(tmp_path, model, seeds, unseen):
    """Runs the real command in a folder that holds model.onoma, seeds.tsv and test.tsv."""
    model.save(tmp_path / "model.onoma")
    for name, pairs in (("seeds.tsv", seeds), ("test.tsv", unseen)):
        (tmp_path / name).write_text("".join(f"{n}\t{e}\n" for n, e in pairs), encoding="utf-8")

    def run(*arguments, stdin=""):
        command = [Path(sys.executable).with_name("onoma"), *arguments]
        return subprocess.run(
            command, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8", timeout=300
        )

    return run


@pytest.fixture(scope="session")
def paper():
    return newspaper()


@pytest.fixture(scope="session")
def text(paper):
    return Text.of_sentences(sentence.words for sentence in paper.sentences[:300])


@pytest.fixture(scope="session")
def vectors(text):
    return train_vectors(text)
