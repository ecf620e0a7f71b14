"""A decoder as plain data, for the model file."""

from dataclasses import asdict

import numpy as np

from bootstrapping.archive import Arrays, Document
from bootstrapping.decoder import Decoder, Ensemble, Tuning
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.word_list import PackedList
from bootstrapping.encoding import Encoding
from bootstrapping.generators.base import generator_class, prefixed, within
from bootstrapping.presets import Beam, Effort, Recipe, Stage


def decoder_parts(decoder: Decoder) -> tuple[Document, Arrays]:
    ensemble, tuning = decoder.ensemble, decoder.tuning
    document = {
        "recipe": asdict(decoder.recipe),
        "units": ensemble.encoding.known,
        "rankers": [weights.tolist() for weights in tuning.rankers],
        "confidence": tuning.confidence.tolist(),
        "lists": [{"name": each.name, "credit": each.credit} for each in ensemble.lexicon.lists],
    }
    arrays = {"seen": ensemble.seen}
    for name, generator in ensemble.generators.items():
        arrays |= prefixed(name, generator.arrays())
    for number, word_list in enumerate(ensemble.lexicon.lists):
        arrays[f"lists.{number}"] = np.frombuffer(word_list.data, np.uint8)
    return document, arrays


def decoder_from_parts(document: Document, arrays: Arrays) -> Decoder:
    stored = document["recipe"]
    stages = tuple(Stage(tuple(stage["generators"]), stage["kept"]) for stage in stored["stages"])
    effort = Effort(*(Beam(*beam) for beam in stored["effort"]))
    recipe = Recipe(**stored | {"effort": effort, "stages": stages})
    encoding = Encoding(document["units"])
    generators = {
        name: generator_class(name).from_arrays(encoding, within(name, arrays))
        for name in recipe.generators
    }
    lists = [
        PackedList(each["name"], each["credit"], arrays[f"lists.{number}"].tobytes())
        for number, each in enumerate(document["lists"])
    ]
    ensemble = Ensemble(encoding, Lexicon(lists), generators, arrays["seen"])
    tuning = Tuning(list(map(np.array, document["rankers"])), np.array(document["confidence"]))
    return Decoder(recipe, ensemble, tuning)
