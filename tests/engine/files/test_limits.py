"""Input past the limits is refused quickly, with little memory."""

import gzip
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from bootstrapping.files import pairs
from tests.support.bombs import BOMBS

# Of the processor's time, which a busy machine does not stretch.
MAX_SECONDS = 10


@pytest.fixture(scope="module")
def outcomes():
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on the address space")
    return json.loads(subprocess.check_output([sys.executable, "-m", "tests.support.bombs"]))


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_quickly_under_a_memory_cap(outcomes, name):
    for message, seconds in outcomes[name]:
        assert BOMBS[name][2] in message
        assert seconds < MAX_SECONDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_at_the_limit_is_read(monkeypatch, encoding):
    """In UTF-16, each Gurmukhi letter holds the byte of a line break."""
    monkeypatch.setattr(pairs, "PAIRS", replace(pairs.PAIRS, max_rows=3))
    data = gzip.compress(("ਰਾਮ\tRam\r\n" * 3).encode(encoding))
    assert len(pairs.read_pairs(data, "names").items) == 3
