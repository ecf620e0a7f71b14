"""Find which letters of a spelling each slot yields, by expectation maximisation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.runtime.jit import Array, compiled, hash_table, inlined, int64, mix, slot_of
from bootstrapping.symbols.batches import (
    SYMBOL_BITS,
    SYMBOL_MASK,
    Spellings,
    Words,
    pack,
    to_symbols,
)
from bootstrapping.symbols.graphemes import MAX_CHUNK, MAX_GAP
from bootstrapping.symbols.unit_ids import BOUNDARY, Encoding

GAP = BOUNDARY  # all gaps share one distribution, kept where no unit has one
_PASSES = 7
_BLOCK = 3000  # pairs aligned together: enough to learn from, and it bounds the memory
_PRIOR_STRENGTH = 3.0
# Taken off every count, so that a pair cannot vouch for its own odd chunks.
_DISCOUNT = 0.8
_ANY_LETTER = 0.01
_MIXED_CHUNK = 0.1  # a unit should leave its vowel to the gap, where other units learn from it


class Alignment(NamedTuple):
    spellings: Spellings
    # [pair]: log odds that the spelling came from the word rather than by chance.
    plausibility: Array


def align(encoding: Encoding, words: Words, texts: Sequence[str], weights: Array) -> Alignment:
    """Align row i of the words with text i, in signs. A pair that cannot be aligned gets -inf."""
    text = to_symbols(texts)
    cuts = np.empty((len(text), 2 * words.units.shape[1] + 1), np.uint8)
    plausibility = np.empty(len(text))
    blocks = -(-len(text) // _BLOCK)
    for block in range(blocks):
        rows = np.arange(block, len(text), blocks)
        cuts[rows], plausibility[rows] = _align(
            encoding, words.take(rows), text[rows], weights[rows]
        )
    return Alignment(Spellings(np.arange(len(text), dtype=np.int32), text, cuts), plausibility)


def _align(encoding: Encoding, words: Words, text: Array, weights: Array) -> tuple[Array, Array]:
    expected, alphabet = encoding.expected_chunks(), encoding.alphabet
    is_vowel = np.array([False, *(sign in alphabet.vowels for sign in alphabet.signs)])
    priors = [(unit, pack(c), p) for unit, ps in enumerate(expected) for c, p in ps.items()]
    units, chunks, shares = map(np.array, zip(*priors, strict=True))
    lengths = np.count_nonzero(text, axis=1)
    arcs, starts, unit_of, prior, penalty = _arcs(
        words, text, lengths, units, chunks, shares, is_vowel
    )

    frequencies = np.bincount(text[text > 0], minlength=encoding.symbols) + 1.0
    frequencies[0] = len(text)
    chance = np.log(frequencies / frequencies.sum())
    by_chance = np.where(text > 0, chance[text], 0).sum(axis=1) + chance[0]

    probability = prior
    for done in range(_PASSES):
        # Wrong pairs get no say once the letters are roughly known.
        floor = np.exp(by_chance) if done > 1 else np.zeros(len(text))
        counts, likelihood = _expect(
            arcs, starts, words.lengths, lengths, probability * penalty, weights, floor
        )
        totals = np.bincount(unit_of, counts)[unit_of]
        kept = np.maximum(counts - _DISCOUNT, 0.02 * counts)
        spare = totals - np.bincount(unit_of, kept)[unit_of] + _PRIOR_STRENGTH
        probability = (kept + spare * prior) / (totals + _PRIOR_STRENGTH)
    cuts = _best_cuts(arcs, starts, words, lengths, probability * penalty)
    with np.errstate(divide="ignore"):
        return cuts, np.log(likelihood) - by_chance


@inlined
def _longest(slot: int) -> int:
    return MAX_CHUNK if slot % 2 else MAX_GAP


@inlined
def _arc(first: int, kind: int, letters: int, start: int, size: int) -> int:
    """A pair's arcs are laid out by kind (0 for gaps, then each unit), start and size."""
    return first + (kind * (letters + 1) + start) * (MAX_CHUNK + 1) + size


@inlined
def _kind(slot: int) -> int:
    return (slot + 1) // 2 if slot % 2 else 0


@compiled
def _arcs(
    words: Words,
    text: Array,
    lengths: Array,
    units: Array,
    chunks: Array,
    shares: Array,
    is_vowel: Array,
) -> tuple[Array, Array, Array, Array, Array]:
    """Number every (unit, chunk) that any alignment could use, and give each its prior."""
    starts = np.zeros(len(text) + 1, np.int64)
    starts[1:] = np.cumsum((words.lengths + 1) * (lengths + 1) * (MAX_CHUNK + 1))
    arcs = np.zeros(starts[-1], np.int32)
    keys = hash_table(starts[-1] * 2 // 3)
    numbers = np.empty(len(keys), np.int32)
    unit_of, chunk_of = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32)
    count = 0
    for pair in range(len(text)):
        for kind in range(words.lengths[pair] + 1):
            unit = words.units[pair, kind - 1] if kind else GAP
            for start in range(lengths[pair] + 1):
                chunk = 0
                for size in range(min(MAX_CHUNK, lengths[pair] - start) + 1):
                    if size:
                        chunk |= int64(text[pair, start + size - 1]) << SYMBOL_BITS * (size - 1)
                    key = mix(mix(0, unit), chunk)
                    slot = slot_of(keys, key)
                    if not keys[slot]:
                        keys[slot], numbers[slot] = key, count
                        unit_of[count], chunk_of[count] = unit, chunk
                        count += 1
                    arcs[_arc(starts[pair], kind, lengths[pair], start, size)] = numbers[slot]

    prior, penalty = np.empty(count), np.ones(count)
    for number in range(count):
        rest, size, vowels = chunk_of[number], 0, 0
        while rest:
            vowels += is_vowel[rest & SYMBOL_MASK]
            size += 1
            rest >>= SYMBOL_BITS
        prior[number] = 0.2 * _ANY_LETTER**size
        if 0 < vowels < size:
            penalty[number] = _MIXED_CHUNK
    for row in range(len(units)):
        slot = slot_of(keys, mix(mix(0, units[row]), chunks[row]))
        if keys[slot]:
            prior[numbers[slot]] += 0.7 * shares[row]
            penalty[numbers[slot]] = 1.0
    return arcs, starts, unit_of[:count], prior, penalty


@compiled
def _expect(
    arcs: Array,
    starts: Array,
    units: Array,
    lengths: Array,
    probability: Array,
    weights: Array,
    floor: Array,
) -> tuple[Array, Array]:
    counts, likelihood = np.zeros(len(probability)), np.zeros(len(lengths))
    forward = np.zeros((2 * units.max() + 2, lengths.max() + 1))  # [slots done, letters done]
    backward = np.zeros_like(forward)
    for pair in range(len(lengths)):
        slots, letters = 2 * units[pair] + 1, lengths[pair]
        forward[0, : letters + 1] = 0
        forward[0, 0] = 1
        for slot in range(slots):
            for end in range(letters + 1):
                total = 0.0
                for size in range(min(_longest(slot), end) + 1):
                    arc = arcs[_arc(starts[pair], _kind(slot), letters, end - size, size)]
                    total += forward[slot, end - size] * probability[arc]
                forward[slot + 1, end] = total
        likelihood[pair] = forward[slots, letters]
        if likelihood[pair] < 1e-290:
            continue
        backward[slots, : letters + 1] = 0
        backward[slots, letters] = weights[pair] / (likelihood[pair] + floor[pair])
        for slot in range(slots - 1, -1, -1):
            for start in range(letters + 1):
                total = 0.0
                for size in range(min(_longest(slot), letters - start) + 1):
                    arc = arcs[_arc(starts[pair], _kind(slot), letters, start, size)]
                    onward = probability[arc] * backward[slot + 1, start + size]
                    counts[arc] += forward[slot, start] * onward
                    total += onward
                backward[slot, start] = total
    return counts, likelihood


@compiled
def _best_cuts(
    arcs: Array, starts: Array, words: Words, lengths: Array, probability: Array
) -> Array:
    cuts = np.empty((len(lengths), 2 * words.units.shape[1] + 1), np.uint8)
    best = np.zeros((cuts.shape[1] + 1, lengths.max() + 1))
    sizes = np.zeros(best.shape, np.int64)
    best[0, 0] = 1
    for pair in range(len(lengths)):
        slots, letters = 2 * words.lengths[pair] + 1, lengths[pair]
        for slot in range(slots):
            for end in range(letters + 1):
                best[slot + 1, end], sizes[slot + 1, end] = 0, 0
                for size in range(min(_longest(slot), end) + 1):
                    arc = arcs[_arc(starts[pair], _kind(slot), letters, end - size, size)]
                    score = best[slot, end - size] * probability[arc]
                    if score > best[slot + 1, end]:
                        best[slot + 1, end], sizes[slot + 1, end] = score, size
        cuts[pair] = end = letters
        for slot in range(slots - 1, -1, -1):
            cuts[pair, slot] = end
            end -= sizes[slot + 1, end]
    return cuts
