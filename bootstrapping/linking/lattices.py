"""For each part of a name, the chance of every string of letters, however unlikely."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.search import Lattice
from bootstrapping.generators.context import ContextGenerator
from bootstrapping.linking.packed import Texts
from bootstrapping.linking.spellings import Reading, spelt_rows
from bootstrapping.model import Model
from bootstrapping.runtime.jit import Array, compiled, int64
from bootstrapping.symbols.batches import END, LETTERS, SIGNS, SYMBOL_BITS, SYMBOL_MASK, SYMBOLS
from bootstrapping.symbols.graphemes import alternatives
from bootstrapping.text.parts import Part

_FLOOR = -9.0
# How often another writer chooses a letter that sounds alike, or any letter at all.
_ALIKE, _ANY, _SILENT = 0.08, 4e-4, 6e-3
_LOOSER_WITHOUT_A_MODEL = 2.0


class Lattices(NamedTuple):
    """Part p has the slots from starts[p] up to stops[p]: a gap, a unit, a gap and so on."""

    starts: Array
    stops: Array
    letters: Array  # [slot, symbol]: the chance of a chunk of one letter, or with END of none
    # The longer chunks: slot s has those from longer[s] up to longer[s + 1].
    longer: Array
    begun_by: Array  # [slot]: a bit for each symbol that begins one of them
    chunks: Array
    sizes: Array
    chances: Array
    best: Array  # [part]: the log probability of its likeliest path
    first_letters: Array  # [part, symbol]: the chance that its spelling begins so


def _slips() -> Array:
    """[symbol, symbol]: what is written for a letter."""
    slips = np.zeros((SYMBOLS, SYMBOLS), np.float32)
    for one, letter in enumerate(LETTERS, 1):
        for other, share in alternatives(letter).items():
            if len(other) < 2:
                slips[one, LETTERS.index(other) + 1 if other else END] = _ALIKE * share
    return slips


def lattices_of(parts: Sequence[Part], readings: Sequence[Reading], model: Model) -> Lattices:
    """From the word model, where it has a lattice. Otherwise from a part's likeliest spelling."""
    ensemble = model.decoder.ensemble
    proposer = ensemble.generators[model.decoder.config.proposer]
    spelt = np.zeros(0, np.int64)
    lattices = []
    if isinstance(proposer, ContextGenerator) and len(spelt := spelt_rows(parts, model)):
        words = ensemble.encoding.encode([parts[row].key for row in spelt.tolist()])
        lattices.append(proposer.lattice(words, _FLOOR))
    others = np.setdiff1d(np.arange(len(parts)), spelt)
    texts = [readings[row].likeliest[0][1] if readings[row].likeliest else "" for row in others]
    lattices.append(_literal(Texts.of(texts)))
    slots, options = (
        np.concatenate([[0], *(np.diff(lattice[field]) for lattice in lattices)]).cumsum()
        for field in (0, 1)
    )
    chunks, scores = (np.concatenate([lattice[field] for lattice in lattices]) for field in (2, 3))
    order = np.argsort(np.concatenate([spelt, others]))
    lattice = Lattice(slots, options, chunks.astype(np.int64), np.exp(scores).astype(np.float32))
    return Lattices(*_smoothed(lattice, order, _SLIPS, len(spelt)))


def _literal(texts: Texts) -> Lattice:
    first_slots = np.concatenate(([0], np.cumsum(2 * (texts.stops - texts.starts) + 1)))
    chunks = np.zeros(first_slots[-1], np.int64)
    letters = np.arange(texts.stops[-1] if len(texts.stops) else 0)
    chunks[2 * letters + 1 + np.searchsorted(texts.stops, letters, "right")] = texts.symbols[
        letters
    ]
    return Lattice(first_slots, np.arange(len(chunks) + 1), chunks, np.zeros(len(chunks)))


_SLIPS = _slips()


@compiled
def _smoothed(
    lattice: Lattice, order: Array, slips: Array, modelled: int
) -> tuple[Array, Array, Array, Array, Array, Array, Array, Array, Array, Array]:
    """Digits get no share of the smoothing: a number is right or wrong."""
    slots, parts = len(lattice.first_options) - 1, len(order)
    letters = np.zeros((slots, len(SIGNS) + 1), np.float32)
    longer, begun_by = np.zeros(slots + 1, np.int64), np.zeros(slots, np.int64)
    chunks, sizes = np.empty_like(lattice.chunks), np.empty_like(lattice.chunks)
    chances = np.empty_like(lattice.scores)
    best, first_letters = np.zeros(parts), np.zeros((parts, len(SIGNS) + 1), np.float32)
    count = 0
    for part in range(parts):
        looseness = 1.0 if part < modelled else _LOOSER_WITHOUT_A_MODEL
        silent = 1.0  # the chance that nothing is written yet
        for slot in range(lattice.first_slots[part], lattice.first_slots[part + 1]):
            row, top, empty, has_digit = letters[slot], 1e-9, 0.0, False
            for option in range(lattice.first_options[slot], lattice.first_options[slot + 1]):
                chunk, chance = int64(lattice.chunks[option]), lattice.scores[option]
                first, top = chunk & SYMBOL_MASK, max(top, chance)
                first_letters[part, first] += silent * chance
                if chunk == first:
                    row[first] += chance
                    empty += chance * (first == END)
                else:
                    chunks[count], chances[count], sizes[count] = chunk, chance, 2
                    while chunk >> (SYMBOL_BITS * sizes[count]):
                        sizes[count] += 1
                    begun_by[slot] |= 1 << first
                    count += 1
                if first >= SYMBOLS:
                    has_digit = True
                elif first != END and chance > 0.01:
                    for symbol in range(SYMBOLS):
                        row[symbol] += looseness * chance * slips[first, symbol]
                    row[first] += looseness * chance * _ALIKE * (chunk != first)
            if not has_digit:
                row[END] += looseness * _SILENT
                for symbol in range(1, SYMBOLS):
                    row[symbol] += looseness * _ANY
            longer[slot + 1] = count
            best[part] += np.log(top)
            silent *= empty
    starts, stops = lattice.first_slots[order], lattice.first_slots[order + 1]
    return (
        starts, stops, letters, longer, begun_by, chunks, sizes, chances,
        best[order], first_letters[order],
    )  # fmt: skip
