"""The best way to link the words of a native name to those of its English form, in one order.

A link lies within one word on each side, and begins and ends at a word's edge on at least one of
them. So a word can be cut where the other side has a space.
"""

from typing import NamedTuple

import numpy as np

from bootstrapping.runtime.jit import Array, compiled, hash_table, inlined, int64, mix, slot_of
from bootstrapping.symbols.batches import SYMBOL_BITS
from bootstrapping.symbols.graphemes import MAX_CHUNK, MAX_GAP

# In log odds, like a spelt link's score, which is its chunks' against chance.
_TRANSLATED, _UNLINKED = -4.0, -5.0
_ANY_CHUNK, _ANY_LETTER = -1.6, -4.6
_BEAM = 25.0
_NEVER = -1e9


class Side(NamedTuple):
    """A name as a row of units, or of letters."""

    symbols: Array  # [position]; 0 stands for a part that has none, such as a number
    word_ends: Array  # [position]: where its word ends
    cuts: Array  # [position + 1]: the score of a link's edge here; 0 at the edge of a word


class ChunkScores(NamedTuple):
    keys: Array  # of (unit, chunk), hashed; unit 0 is the gap
    scores: Array
    chance: Array  # [letter]


@compiled
def chunk_table(units: Array, chunks: Array, shares: Array) -> tuple[Array, Array]:
    keys = hash_table(len(units))
    scores = np.zeros(len(keys))
    for row in range(len(units)):
        key = mix(mix(0, units[row]), chunks[row])
        slot = slot_of(keys, key)
        keys[slot], scores[slot] = key, np.log(shares[row])
    return keys, scores


@inlined
def _score_chunks(table: ChunkScores, unit: int, letters: Array, arcs: Array) -> None:
    """Fill arcs[start, size]."""
    for start in range(len(letters) + 1):
        chunk, chance = 0, 0.0
        for size in range(min(MAX_CHUNK, len(letters) - start) + 1):
            if size:
                chunk |= int64(letters[start + size - 1]) << SYMBOL_BITS * (size - 1)
                chance += table.chance[letters[start + size - 1]]
            slot = slot_of(table.keys, mix(mix(0, unit), chunk))
            unseen = _ANY_CHUNK + _ANY_LETTER * max(size, 1)
            arcs[start, size] = (table.scores[slot] if table.keys[slot] else unseen) - chance


@inlined
def _advance(scores: Array, arcs: Array, longest: int, first: int, last: int) -> None:
    """One slot further: scores[end] is the best way to have spelt the letters up to end."""
    for end in range(last, first - 1, -1):
        best = scores[end] + arcs[end, 0]
        for size in range(1, min(longest, end - first) + 1):
            best = max(best, scores[end - size] + arcs[end - size, size])
        scores[end] = best


@inlined
def _is_edge(side: Side, position: int) -> bool:
    return position == 0 or side.word_ends[position - 1] == position


@inlined
def _offer(
    best: Array, back: Array, i: int, j: int, to_i: int, to_j: int, gain: float, is_spelt: bool
) -> None:
    if best[i, j] + gain > best[to_i, to_j]:
        best[to_i, to_j] = best[i, j] + gain
        back[to_i, to_j, 0], back[to_i, to_j, 1], back[to_i, to_j, 2] = i, j, is_spelt


@compiled
def best_links(table: ChunkScores, native: Side, english: Side) -> tuple[float, Array]:
    """The score, and for each link: its first and last unit and letter, and whether it is spelt."""
    units, letters = len(native.symbols), len(english.symbols)
    arcs = np.empty((units + 1, letters + 1, MAX_CHUNK + 1))  # the gap's come last
    for i in range(units + 1):
        _score_chunks(table, native.symbols[i] if i < units else 0, english.symbols, arcs[i])
    best = np.full((units + 1, letters + 1), _NEVER)
    back = np.zeros((units + 1, letters + 1, 3), np.int64)
    scores = np.empty(letters + 1)
    best[0, 0] = 0
    for i in range(units + 1):
        floor = max(best[i].max() - _BEAM, _NEVER / 2)
        for j in range(letters + 1):
            at_edges = _is_edge(native, i) and _is_edge(english, j)
            if best[i, j] < (_NEVER / 2 if at_edges else floor):
                continue
            if at_edges and i < units:
                _offer(best, back, i, j, native.word_ends[i], j, _UNLINKED, False)
            if at_edges and j < letters:
                _offer(best, back, i, j, i, english.word_ends[j], _UNLINKED, False)
            if i == units or j == letters:
                continue
            last_i, last_j = native.word_ends[i], english.word_ends[j]
            if _is_edge(english, j):  # a translation takes a whole word, or one end of it
                for to_i in range(i + 1 if _is_edge(native, i) else last_i, last_i + 1):
                    _offer(best, back, i, j, to_i, last_j, _TRANSLATED + native.cuts[to_i], False)
            if not native.symbols[i] or not english.symbols[j]:
                continue
            scores[j : last_j + 1] = _NEVER
            scores[j] = 0
            _advance(scores, arcs[units], MAX_GAP, j, last_j)
            for to_i in range(i + 1, last_i + 1):
                _advance(scores, arcs[to_i - 1], MAX_CHUNK, j, last_j)
                _advance(scores, arcs[units], MAX_GAP, j, last_j)
                for to_j in range(j + 1 if to_i == last_i else last_j, last_j + 1):
                    gain = scores[to_j] + native.cuts[to_i] + english.cuts[to_j]
                    _offer(best, back, i, j, to_i, to_j, gain, True)

    links = np.empty((units + letters, 5), np.int64)
    count, i, j = len(links), units, letters
    while i or j:
        count -= 1
        links[count, 0], links[count, 1] = back[i, j, 0], i
        links[count, 2], links[count, 3] = back[i, j, 1], j
        links[count, 4] = back[i, j, 2]
        i, j = links[count, 0], links[count, 2]
    return best[units, letters], links[count:]
