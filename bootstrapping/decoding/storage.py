"""A decoder as plain data, for the model file."""

from dataclasses import asdict

import numpy as np

from bootstrapping.decoding import calibration
from bootstrapping.decoding.decoder import Decoder, Ensemble, ForeignTuning, Tuning
from bootstrapping.decoding.reranker import described_features
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.word_list import PackedList
from bootstrapping.generators.base import Proposer, generator_class, prefixed, within
from bootstrapping.learners.naive_bayes import WordClassifier
from bootstrapping.presets import Beam, BeamConfig, DecoderConfig, Stage
from bootstrapping.runtime.archive import Arrays, Document
from bootstrapping.runtime.validation import require, require_array
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.alphabets.native import NativeAlphabet
from bootstrapping.symbols.direction import Direction
from bootstrapping.symbols.unit_ids import Encoding
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.readings import Pronunciation

_WIDEST_BEAM = 500


def decoder_parts(decoder: Decoder) -> tuple[Document, Arrays]:
    config, ensemble, tuning = decoder.config, decoder.ensemble, decoder.tuning
    direction, alphabet = ensemble.encoding.direction, ensemble.encoding.alphabet
    document = {
        "recipe": {
            "proposer": config.proposer,
            "effort": config.beams,
            "stages": list(map(asdict, config.stages)),
            "learns_to_rank": config.learns_to_rank,
        },
        "direction": {
            "is_reverse": direction.is_reverse,
            "script": direction.script,
            "orthography": asdict(direction.orthography),
            "pronunciation": asdict(direction.pronunciation),
            "alphabet": alphabet.document() if isinstance(alphabet, NativeAlphabet) else None,
        },
        "units": ensemble.encoding.known,
        **_tuning_document(tuning),
        "lists": [{"name": each.name, "credit": each.credit} for each in ensemble.lexicon.lists],
    }
    if foreign := decoder.foreign:
        document["foreign"] = _tuning_document(foreign.tuning) | {
            "runs": foreign.classifier.weights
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
    beams = BeamConfig(*(Beam(*beam) for beam in stored["effort"]))
    config = DecoderConfig(stored["proposer"], beams, stages, stored["learns_to_rank"])
    require(len(set(config.generators)) == len(config.generators))
    encoding = Encoding(_direction(document["direction"]), document["units"])
    generators = {
        name: generator_class(name).from_arrays(encoding, within(name, arrays))
        for name in config.generators
    }
    lists = [
        PackedList(each["name"], each["credit"], arrays[f"lists.{number}"].tobytes())
        for number, each in enumerate(document["lists"])
    ]
    require(arrays["taught"].dtype == np.uint8, arrays["taught"].max(initial=0) < encoding.symbols)
    lexicon = Lexicon(lists, encoding.alphabet).with_examples(arrays["taught"])
    require_array(arrays["seen"], np.bool_, len(encoding))
    ensemble = Ensemble(encoding, lexicon, generators, arrays["seen"])
    foreign = None
    if other := document.get("foreign"):
        classifier = WordClassifier({run: float(weight) for run, weight in other["runs"].items()})
        foreign = ForeignTuning(classifier, _tuning(config, ensemble, other))
    return Decoder(config, ensemble, _tuning(config, ensemble, document), foreign)


def _tuning_document(tuning: Tuning) -> Document:
    rankers = [weights.tolist() for weights in tuning.rankers]
    return {"rankers": rankers, "confidence": tuning.confidence.tolist()}


def _tuning(config: DecoderConfig, ensemble: Ensemble, stored: Document) -> Tuning:
    tuning = Tuning(list(map(np.array, stored["rankers"])), np.array(stored["confidence"]))
    _check(config, ensemble, tuning)
    return tuning


def _check(config: DecoderConfig, ensemble: Ensemble, tuning: Tuning) -> None:
    require(isinstance(ensemble.generators[config.proposer], Proposer), config.stages)
    for width, kept, margin in config.beams:
        require(type(width) is type(kept) is int, type(margin) is float)
        require(0 < kept <= width <= _WIDEST_BEAM, 0 <= margin <= _WIDEST_BEAM)
    features = 1 + described_features(ensemble.lexicon)
    for stage, weights in zip(config.stages, tuning.rankers, strict=True):
        features += len(stage.generators)
        require(type(stage.kept) is int, 0 < stage.kept <= _WIDEST_BEAM)
        require_array(weights, np.float64, features)
    require_array(tuning.confidence, np.float64, len(calibration.FEATURES))


def _direction(stored: Document) -> Direction:
    pronunciation, written = Pronunciation(**stored["pronunciation"]), stored["alphabet"]
    require(all(isinstance(said, str) for said in pronunciation.sounds.values()))
    alphabet = NativeAlphabet.from_document(written, pronunciation) if written else ENGLISH
    orthography = Orthography(**stored["orthography"])
    require(isinstance(stored["script"], str))
    return Direction(stored["is_reverse"], orthography, alphabet, pronunciation, stored["script"])
