"""The model file: a zip of one JSON document, one safetensors file and the word lists."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from bootstrapping.decoder import Decoder, Ensemble, Tuning
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.word_list import PackedList
from bootstrapping.encoding import Encoding
from bootstrapping.errors import InputError
from bootstrapping.generators.base import generator_class, prefixed, within
from bootstrapping.model import Knowledge, Model
from bootstrapping.presets import Beam, Effort, Recipe, Stage
from bootstrapping.text.orthography import Orthography

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 1_000_000_000
_DOCUMENT = "model.json"
_WEIGHTS = "weights.safetensors"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    safetensors.SafetensorError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def to_bytes(model: Model) -> bytes:
    ensemble, tuning = model.decoder.ensemble, model.decoder.tuning
    document = {
        "format": FORMAT_VERSION,
        "recipe": asdict(model.decoder.recipe),
        "units": ensemble.encoding.known,
        "rankers": [weights.tolist() for weights in tuning.rankers],
        "confidence": tuning.confidence.tolist(),
        "lists": [{"name": each.name, "credit": each.credit} for each in ensemble.lexicon.lists],
        "knowledge": asdict(model.knowledge),
    }
    arrays = {"seen": ensemble.seen}
    for name, generator in ensemble.generators.items():
        arrays |= prefixed(name, generator.arrays())
    weights = safetensors.numpy.save({name: np.ascontiguousarray(a) for name, a in arrays.items()})
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # A bare ZipInfo has a fixed date, so that the same model gives the same bytes.
        for name, data in ((_DOCUMENT, json.dumps(document).encode()), (_WEIGHTS, weights)):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
        for number, word_list in enumerate(ensemble.lexicon.lists):
            archive.writestr(zipfile.ZipInfo(f"lists/{number}.zlib"), word_list.data)
    return buffer.getvalue()


def from_bytes(data: bytes, name: str) -> Model:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"it unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
            document = json.loads(archive.read(_DOCUMENT))
            if document["format"] > FORMAT_VERSION:
                raise InputError("a later version of Onoma wrote it; upgrade Onoma to read it")
            return _model(document, archive)
    except InputError as error:
        raise InputError(f"{name}: {error}.") from error
    except _DAMAGE as error:
        raise InputError(f"{name}: it is damaged, or not an Onoma model.") from error


def load(path: str | PathLike[str]) -> Model:
    return from_bytes(Path(path).read_bytes(), str(path))


def write_whole(path: str | PathLike[str], data: bytes) -> None:
    """A failed write leaves the file that was there."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():  # such as /dev/stdout
        target.write_bytes(data)
        return
    draft = target.with_name(f".{target.name}.part")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _model(document: dict[str, Any], archive: zipfile.ZipFile) -> Model:
    stored = document["recipe"]
    stages = tuple(Stage(tuple(stage["generators"]), stage["kept"]) for stage in stored["stages"])
    effort = Effort(*(Beam(*beam) for beam in stored["effort"]))
    recipe = Recipe(**stored | {"effort": effort, "stages": stages})
    encoding = Encoding(document["units"])
    arrays = safetensors.numpy.load(archive.read(_WEIGHTS))
    generators = {
        name: generator_class(name).from_arrays(encoding, within(name, arrays))
        for name in recipe.generators
    }
    lists = [
        PackedList(each["name"], each["credit"], archive.read(f"lists/{number}.zlib"))
        for number, each in enumerate(document["lists"])
    ]
    ensemble = Ensemble(encoding, Lexicon(lists), generators, arrays["seen"])
    tuning = Tuning(list(map(np.array, document["rankers"])), np.array(document["confidence"]))
    knowledge = document["knowledge"]
    orthography = Orthography(**knowledge["orthography"])
    return Model(
        Decoder(recipe, ensemble, tuning), Knowledge(**knowledge | {"orthography": orthography})
    )
