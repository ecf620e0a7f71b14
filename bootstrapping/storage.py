"""A decoder as plain data, for the model file."""

from dataclasses import asdict

import numpy as np

from bootstrapping import confidence
from bootstrapping.alphabets.english import ENGLISH
from bootstrapping.alphabets.native import NativeAlphabet
from bootstrapping.archive import Arrays, Document
from bootstrapping.decoder import Decoder, Ensemble, Tuning
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.word_list import PackedList
from bootstrapping.direction import Direction
from bootstrapping.encoding import Encoding
from bootstrapping.generators.base import Proposer, generator_class, prefixed, within
from bootstrapping.presets import Beam, Effort, Recipe, Stage
from bootstrapping.ranking import described_features
from bootstrapping.soundness import require, require_array
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.readings import Pronunciation

_WIDEST_BEAM = 500


def decoder_parts(decoder: Decoder) -> tuple[Document, Arrays]:
    ensemble, tuning = decoder.ensemble, decoder.tuning
    direction, alphabet = ensemble.encoding.direction, ensemble.encoding.alphabet
    document = {
        "recipe": asdict(decoder.recipe),
        "direction": {
            "is_reverse": direction.is_reverse,
            "script": direction.script,
            "orthography": asdict(direction.orthography),
            "pronunciation": asdict(direction.pronunciation),
            "alphabet": alphabet.document() if isinstance(alphabet, NativeAlphabet) else None,
        },
        "units": ensemble.encoding.known,
        "rankers": [weights.tolist() for weights in tuning.rankers],
        "confidence": tuning.confidence.tolist(),
        "lists": [{"name": each.name, "credit": each.credit} for each in ensemble.lexicon.lists],
    }
    arrays = {"seen": ensemble.seen, "taught": ensemble.lexicon.taught}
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
    require(len(set(recipe.generators)) == len(recipe.generators))
    encoding = Encoding(_direction(document["direction"]), document["units"])
    generators = {
        name: generator_class(name).from_arrays(encoding, within(name, arrays))
        for name in recipe.generators
    }
    lists = [
        PackedList(each["name"], each["credit"], arrays[f"lists.{number}"].tobytes())
        for number, each in enumerate(document["lists"])
    ]
    require(arrays["taught"].dtype == np.uint8, arrays["taught"].max(initial=0) < encoding.symbols)
    lexicon = Lexicon(lists, encoding.alphabet).with_examples(arrays["taught"])
    require_array(arrays["seen"], np.bool_, len(encoding))
    ensemble = Ensemble(encoding, lexicon, generators, arrays["seen"])
    tuning = Tuning(list(map(np.array, document["rankers"])), np.array(document["confidence"]))
    _check(recipe, ensemble, tuning)
    return Decoder(recipe, ensemble, tuning)


def _check(recipe: Recipe, ensemble: Ensemble, tuning: Tuning) -> None:
    require(isinstance(ensemble.generators[recipe.proposer], Proposer), recipe.stages)
    for width, kept, margin in recipe.effort:
        require(type(width) is type(kept) is int, type(margin) is float)
        require(0 < kept <= width <= _WIDEST_BEAM, 0 <= margin <= _WIDEST_BEAM)
    features = 1 + described_features(ensemble.lexicon)
    for stage, weights in zip(recipe.stages, tuning.rankers, strict=True):
        features += len(stage.generators)
        require(type(stage.kept) is int, 0 < stage.kept <= _WIDEST_BEAM)
        require_array(weights, np.float64, features)
    require_array(tuning.confidence, np.float64, confidence.WEIGHTS)


def _direction(stored: Document) -> Direction:
    pronunciation, written = Pronunciation(**stored["pronunciation"]), stored["alphabet"]
    require(all(isinstance(said, str) for said in pronunciation.sounds.values()))
    alphabet = NativeAlphabet.from_document(written, pronunciation) if written else ENGLISH
    orthography = Orthography(**stored["orthography"])
    require(isinstance(stored["script"], str))
    return Direction(stored["is_reverse"], orthography, alphabet, pronunciation, stored["script"])
