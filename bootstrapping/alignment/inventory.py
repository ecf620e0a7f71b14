"""The chunks that each unit may yield: those seen, and at a low share, those that sound alike."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.alphabets.base import Alphabet
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.batches import Examples, Spellings, Words, chunks_of, unpack
from bootstrapping.symbols.graphemes import GLIDES, VOWELS
from bootstrapping.symbols.unit_ids import Encoding

_DISCOUNT = 0.5
_TRUST_IN_A_LETTER = 0.1
_PRIOR_STRENGTH = 1.0
_MIN_SHARE = 2e-4
_ALWAYS_SPARE = 0.01  # however many examples there are, names come with new spellings
_COMMON = 0.08


def slot_chunks(words: Words, spellings: Spellings) -> tuple[Array, Array, Array]:
    """Every slot of every spelling, in order: its spelling's row, its unit (0: gap), its chunk."""
    chunks = chunks_of(spellings)
    units = np.zeros(chunks.shape, np.int32)
    units[:, 1::2] = words.units[spellings.word, : chunks.shape[1] // 2]
    used = np.arange(chunks.shape[1]) <= 2 * words.lengths[spellings.word, None]
    return np.nonzero(used)[0], units[used], chunks[used]


def chunk_counts(examples: Examples) -> Iterator[tuple[int, str, float]]:
    rows, units, chunks = slot_chunks(examples.words, examples.spellings)
    pairs, places = np.unique(units.astype(np.int64) << 32 | chunks, return_inverse=True)
    counts = np.bincount(places, examples.weights[rows])
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        yield pair >> 32, unpack(pair & 0xFFFFFFFF), count


def inventory(encoding: Encoding, examples: Examples) -> list[dict[str, float]]:
    """For the gap and then each unit, its chunks and their shares."""
    counts: list[dict[str, float]] = [{} for _ in encoding.units]
    for unit, chunk, count in chunk_counts(examples):
        counts[unit][chunk] = count
    both = zip(counts, encoding.expected_chunks(), strict=True)
    return [_smoothed(encoding.alphabet, seen, expected) for seen, expected in both]


def _smoothed(
    alphabet: Alphabet, counts: dict[str, float], expected: dict[str, float]
) -> dict[str, float]:
    total = sum(counts.values())
    weights = {
        chunk: count - min(count, 1) * (_DISCOUNT if chunk in expected else _discount(chunk))
        for chunk, count in counts.items()
    }
    spare = total - sum(weights.values()) + _PRIOR_STRENGTH + _ALWAYS_SPARE * total
    # The romanisation counts as one example, so what people wrote soon outweighs it.
    sources = [(expected, 2.0)] + [
        (alphabet.alternatives(chunk), min(count, 8 * count / total))
        for chunk, count in counts.items()
        if count >= _COMMON * total
    ]
    spare /= sum(weight for _, weight in sources)
    for shares, weight in sources:
        for chunk, share in shares.items():
            weights[chunk] = weights.get(chunk, 0.0) + spare * weight * share
    total = sum(weights.values())
    return {c: weight / total for c, weight in weights.items() if weight >= _MIN_SHARE * total}


def _discount(chunk: str) -> float:
    """A long chunk that was seen once and sounds like nothing expected comes from a wrong pair."""
    return 1 - (1 - _DISCOUNT) * _TRUST_IN_A_LETTER ** max(len(chunk) - 2, 0)


def sound_classes(encoding: Encoding, shares: list[dict[str, float]]) -> Array:
    """[unit]: 0 for the boundary, 1 mostly silent, 2 consonant, 3 vowel, 4 either."""
    classes = np.zeros(len(shares), np.int32)
    if encoding.alphabet is not ENGLISH:  # what is written may hide its vowels
        kinds = dict.fromkeys(VOWELS, 3) | dict.fromkeys(GLIDES, 4) | {"": 1}
        classes[1:] = [kinds.get(said[:1], 2) for said in encoding.romanised[1:]]
        return classes
    for unit, chunks in enumerate(shares[1:], 1):
        vowel = sum(share for chunk, share in chunks.items() if chunk and chunk[0] in VOWELS)
        silent = chunks.get("", 0.0)
        consonant = 1 - vowel - silent
        classes[unit] = 1 if silent > 0.6 else 2 if vowel < 0.15 else 3 if consonant < 0.15 else 4
    return classes


def correspondences(encoding: Encoding, examples: Examples) -> dict[str, list[tuple[str, float]]]:
    """By each unit's label, the chunks that it yielded and their shares, commonest first."""
    counts = defaultdict[str, dict[str, float]](lambda: defaultdict(float))
    for unit, chunk, count in chunk_counts(examples):
        if unit:
            counts[encoding.label(unit)][encoding.alphabet.label(chunk)] += count
    return {
        label: [
            (c, chunks[c] / sum(chunks.values()))
            for c in sorted(chunks, key=chunks.__getitem__, reverse=True)
        ]
        for label, chunks in counts.items()
    }
