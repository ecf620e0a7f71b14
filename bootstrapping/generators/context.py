"""Predict each slot's chunk from the letters on both sides of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from bootstrapping.alignment.inventory import inventory, slot_chunks, sound_classes
from bootstrapping.dictionary.lexicon import Tables
from bootstrapping.dictionary.search import Lattice, search
from bootstrapping.generators.base import CancelCheck, prefixed, within
from bootstrapping.learners.maxent import (
    Classifier,
    fit_classifier,
    likely_labels,
    make_labels,
    parse_templates,
    score_answers,
    stored_classifier,
)
from bootstrapping.presets import BeamConfig
from bootstrapping.runtime.jit import Array, compiled
from bootstrapping.runtime.validation import require, require_array
from bootstrapping.symbols.batches import SYMBOL_BITS, Examples, Spellings, Words, pack, unpack
from bootstrapping.symbols.graphemes import MAX_CHUNK, shape
from bootstrapping.symbols.unit_ids import Encoding

# l1 is the unit on the left and L1 its class of sound; `source` is the character as written.
_COLUMNS = "unit class source l1 l2 r1 r2 L1 L2 R1 R2 R3 done left"
_TEMPLATES = parse_templates(
    _COLUMNS,
    own="""source, l1, r1, l1 r1, l2 l1, r1 r2, L1 R1, L2 L1 R1, L1 R1 R2,
        l1 R1, L1 r1, L1 r1 R2, L2 l1 R1, L2 L1 R1 R2 R3, done left""",
    shared="class l1, class r1, class L1 R1, class L2 L1 R1 R2, class r1 r2",
)
_FLOOR = -12.0
# The prior charges for every letter, and without this bonus only short paths would last.
_LETTER_BONUS = 1.6
_ONE_CHUNKS_SHARE = 0.7  # of the margin by which a whole spelling may trail the best


@dataclass(frozen=True)
class ContextGenerator:
    classifier: Classifier
    classes: Array  # [unit]

    feature: ClassVar = "letters in context"

    @classmethod
    def fit(
        cls, encoding: Encoding, examples: Examples, seed: int, check_cancelled: CancelCheck
    ) -> Self:
        shares = inventory(encoding, examples)
        vowels = encoding.alphabet.vowels
        labels = make_labels(
            [
                {pack(chunk): (p, shape(chunk, vowels)) for chunk, p in unit.items()}
                for unit in shares
            ]
        )
        classes = sound_classes(encoding, shares)
        words = examples.words.take(examples.spellings.word)
        _, contexts = _contexts(words, classes)
        rows, _, chunks = slot_chunks(examples.words, examples.spellings)
        classifier = fit_classifier(
            labels, _TEMPLATES, contexts, chunks, examples.weights[rows], passes=3, rate=0.07
        )
        return cls(classifier, classes)

    def propose(self, words: Words, tables: Tables, beams: BeamConfig) -> tuple[Spellings, Array]:
        values = self.classifier.values
        sizes = sum((values >> SYMBOL_BITS * place) > 0 for place in range(MAX_CHUNK))
        bonus = np.asarray(_LETTER_BONUS * sizes, np.float32)
        floor = -_ONE_CHUNKS_SHARE * max(beams.listed.margin, beams.free.margin)
        spellings, scores = search(tables, self.lattice(words, floor, bonus), *beams)
        return spellings, scores - _LETTER_BONUS * spellings.lengths()

    def lattice(self, words: Words, floor: float, bonus: Array | None = None) -> Lattice:
        """Each slot's chunks whose log probability is above the floor."""
        first_slots, contexts = _contexts(words, self.classes)
        bonus = np.zeros(len(self.classifier.values), np.float32) if bonus is None else bonus
        return Lattice(first_slots, *likely_labels(self.classifier, contexts, floor, bonus))

    def score(self, words: Words, spellings: Spellings) -> Array:
        _, contexts = _contexts(words.take(spellings.word), self.classes)
        rows, _, chunks = slot_chunks(words, spellings)
        scores = score_answers(self.classifier, contexts, chunks, _FLOOR)
        return np.bincount(rows, scores, len(spellings.word))

    def arrays(self) -> dict[str, Array]:
        return prefixed("classifier", self.classifier._asdict()) | {"classes": self.classes}

    @classmethod
    def from_arrays(cls, encoding: Encoding, arrays: Mapping[str, Array]) -> Self:
        classifier = stored_classifier(within("classifier", arrays), len(encoding), _COLUMNS)
        require_array(arrays["classes"], np.int32, len(encoding))
        require(
            0 <= classifier.values.min() <= classifier.values.max() < 1 << SYMBOL_BITS * MAX_CHUNK
        )
        chunks = list(map(unpack, np.unique(classifier.values).tolist()))
        require(set("".join(chunks)) <= set(encoding.alphabet.signs))
        require(list(map(pack, chunks)) == np.unique(classifier.values).tolist())
        return cls(classifier, arrays["classes"])


@compiled
def _contexts(words: Words, classes: Array) -> tuple[Array, Array]:
    first_slots = np.zeros(len(words.lengths) + 1, np.int32)
    first_slots[1:] = np.cumsum(2 * words.lengths + 1)
    contexts = np.empty((first_slots[-1], 14), np.int32)
    padded = np.zeros(words.units.shape[1] + 6, np.int32)  # position p lies at p + 2
    for word, length in enumerate(words.lengths):
        padded[:] = 0
        padded[2 : length + 2] = words.units[word, :length]
        for slot in range(2 * length + 1):
            left, right = slot // 2 + 1, (slot + 1) // 2 + 2
            unit = padded[left + 1] if slot % 2 else 0
            row = contexts[first_slots[word] + slot]
            row[0], row[1] = unit, classes[unit]
            row[2] = words.sources[word, (slot - 1) // 2] if slot else 0
            row[3], row[4] = padded[left], padded[left - 1]
            row[5], row[6] = padded[right], padded[right + 1]
            row[7], row[8] = classes[row[3]], classes[row[4]]
            row[9], row[10], row[11] = classes[row[5]], classes[row[6]], classes[padded[right + 2]]
            row[12], row[13] = min(slot // 2, 3), min(length + 2 - right, 4)
    return first_slots, contexts
