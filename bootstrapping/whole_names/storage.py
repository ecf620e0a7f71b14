"""A speller as plain data, for the model file."""

from itertools import chain

import numpy as np

from bootstrapping.generators.base import prefixed, within
from bootstrapping.runtime.archive import Arrays, Document
from bootstrapping.runtime.validation import require, require_array
from bootstrapping.symbols.direction import Direction
from bootstrapping.whole_names.casing import Casing
from bootstrapping.whole_names.conventions import Conventions
from bootstrapping.whole_names.memory import Memory, Phrase
from bootstrapping.whole_names.segmenter import Segmenter
from bootstrapping.whole_names.speller import Speller


def speller_parts(speller: Speller) -> tuple[Document, Arrays]:
    memory, casing, segmenter = speller.memory, speller.casing, speller.segmenter
    document = {
        "given": memory.given,
        "rejected": memory.rejected,
        "phrases": memory.phrases,
        "reordered": memory.reordered,
        "conventions": list(speller.conventions.counts.items()),
        "casing": [casing.forms, casing.has_acronyms, casing.has_particles],
        "pieces": segmenter.known if segmenter else None,
        "calibration": speller.calibration,
    }
    return document, prefixed("segmenter", segmenter.classifier._asdict() if segmenter else {})


def speller_from_parts(direction: Direction, stored: Document, arrays: Arrays) -> Speller:
    phrases = {key: [Phrase(*each) for each in some] for key, some in stored["phrases"].items()}
    memory = Memory(stored["given"], stored["rejected"], phrases, stored["reordered"])
    known = list(chain(*phrases.values()))
    texts = chain(*memory.given.values(), *memory.rejected.values(), *(each[:3] for each in known))
    require(all(isinstance(text, str) for text in texts), all(0 < p.weight <= 1 for p in known))
    counts = {tuple(context): outcomes for context, outcomes in stored["conventions"]}
    segmenter = None
    if stored["pieces"] is not None:
        own = within("segmenter", arrays)
        segmenter = Segmenter.from_stored(direction.pronunciation, stored["pieces"], own)
    offset, slope = stored["calibration"]
    require_array(np.array([offset, slope]), np.float64, 2)
    require(abs(offset) + abs(slope) < 20)
    casing = Casing(direction.alphabet, *stored["casing"])
    return Speller(memory, Conventions(direction, counts), segmenter, casing, (offset, slope))
