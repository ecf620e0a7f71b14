"""A damaged cache is built again, and never believed."""

import importlib.util
import os
import random
import sys

import numpy as np
import pytest

from bootstrapping.runtime import cache
from bootstrapping.runtime.jit import compiled

LOOP = """
from bootstrapping.runtime.jit import compiled

@compiled
def double(number):
    return 2 * number
"""
# But for the first, they keep the file's size and its header.
DAMAGES = {
    "emptied": lambda data: b"",
    "zeroed": lambda data: data[:-40] + bytes(40),
    "random": lambda data: data[:-40] + random.Random(0).randbytes(40),
    "one bit": lambda data: data[:-20] + bytes([data[-20] ^ 1]) + data[-19:],
}
each_damage = pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path))


@each_damage
@pytest.mark.parametrize("name", ["contents", "a.npy"])
def test_damaged_tables_are_built_again(tmp_path, name, damage):
    builds = []

    def get():
        return cache.cached("kind", "key", lambda: builds.append(1) or {"a": np.arange(99)})

    get()
    file = tmp_path / "kind" / "key" / name
    os.utime(file, (0, 0))  # Old enough that its checksum is remembered.
    assert (get()["a"].sum(), len(builds)) == (4851, 1)
    file.write_bytes(damage(file.read_bytes()))
    assert (get()["a"].sum(), get()["a"].sum(), len(builds)) == (4851, 4851, 2)


@each_damage
@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_damaged_machine_code_is_compiled_again(tmp_path, monkeypatch, ending, damage):
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    (tmp_path / "loop.py").write_text(LOOP)

    def was_cached():
        spec = importlib.util.spec_from_file_location("loop", tmp_path / "loop.py")
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        monkeypatch.setitem(sys.modules, "loop", module)
        assert module.double(21) == 42
        return bool(module.double.stats.cache_hits)

    assert (was_cached(), was_cached()) == (False, True)
    [file] = tmp_path.glob(f"__pycache__/*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert (was_cached(), was_cached()) == (False, True)


def test_a_loop_runs_when_its_machine_code_cannot_be_kept(monkeypatch):
    def no_room(**_):
        raise OSError("No space left on device")

    monkeypatch.setattr("tempfile.TemporaryFile", no_room)
    assert compiled(lambda number: 2 * number)(21) == 42


def test_what_was_built_from_peoples_lists_can_be_forgotten(tmp_path):
    old, new = cache.content_hash(b"old"), cache.content_hash(b"new")
    for key, built_at in [("wordfreq-3", 1), (old, 1), (new, 3)]:
        cache.cached("kind", key, lambda: {"a": np.arange(9)})
        os.utime(tmp_path / "kind" / key / "contents", (built_at, built_at))
    cache.forget_contents(before=2)
    assert {path.name for path in tmp_path.glob("kind/*")} == {"wordfreq-3", new}
