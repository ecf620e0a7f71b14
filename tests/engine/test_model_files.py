"""Model files with valid checksums and unsound contents, and saving followed by loading."""

import io
import json
import random
import zipfile

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping import InputError, Model, train

ODD_VALUES = (None, -1, 0, 10**9, 1e300, 0.5, "", "x", [], {}, [[]], True)


def packed(document, arrays):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=0) as archive:
        archive.writestr("contents.json", json.dumps({"format": 1, "kind": Model.kind} | document))
        archive.writestr("arrays.safetensors", safetensors.numpy.save(arrays))
    return buffer.getvalue()


def spoil_an_array(arrays, chance):
    name = chance.choice(sorted(arrays))
    array = arrays[name].copy()
    if chance.random() < 0.3 or not array.size:
        array = chance.choice([array[:-1], array[:0], array.astype(np.float16), array.ravel()])
    else:
        odd = [np.nan, np.inf, 1e30] if array.dtype.kind == "f" else [-1, 0, 63, 2**30]
        where = chance.choice([chance.randrange(array.size), slice(None)])
        array.ravel()[where] = np.array(chance.choice(odd)).astype(array.dtype)
    return arrays | {name: np.ascontiguousarray(array)}


def spoil_a_value(value, chance):
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[place] = spoil_a_value(value[place], chance)
    return value


@pytest.fixture(scope="module")
def reverse_model(seeds):
    return train(seeds, reverse=True).model


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_unsound_contents_are_refused_or_harmless(reverse_model):
    document, arrays = reverse_model.parts()
    refused, chance = 0, random.Random(0)
    for turn in range(200):
        copy = json.loads(json.dumps(document))
        if turn % 2:
            data = packed(copy, spoil_an_array(arrays, chance))
        else:
            key = chance.choice(sorted(copy))
            data = packed(copy | {key: spoil_a_value(copy[key], chance)}, arrays)
        try:
            model = Model.from_bytes(data)
        except InputError:
            refused += 1
        else:
            assert len(model.transliterate("Alexandria Zurich", 3)) <= 3
    assert refused > 100


def test_a_small_file_that_unpacks_to_a_large_one_is_refused():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("contents.json", b"[]," * 10_000_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        Model.from_bytes(buffer.getvalue())


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.randoms(use_true_random=True), st.booleans())
def test_any_saved_model_answers_as_before(seeds, unseen, chance, reverse):
    pairs = chance.sample(seeds, chance.randrange(12, 60))
    model = train(pairs, preset="fast", reverse=reverse, rejected=unseen[:3]).model
    names = [pair[reverse] for pair in pairs[:3] + unseen]
    loaded = Model.from_bytes(model.to_bytes())
    assert list(loaded.transliterate_all(names, 5)) == list(model.transliterate_all(names, 5))
    assert loaded.parts()[1].keys() == model.parts()[1].keys()
