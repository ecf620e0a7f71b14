"""How names go on, letter by letter: an n-gram model laid out as an automaton."""

import numpy as np

from bootstrapping.runtime.jit import Array, compiled
from bootstrapping.symbols.batches import END

START = 1  # state 0 is the empty context
# A step is one number: the next state, and in its low byte the cost in these parts of a nat.
COST_BITS = 8
COST_MASK = (1 << COST_BITS) - 1
COST_UNIT = 1 / 14
_ORDER = 7
# How often a context must occur. Rarer ones are no more accurate, and outgrow the CPU's cache.
_CONTEXT_COUNT_PER_WORD, _CONTEXT_COUNTS = 1 / 2000, (8, 200)
_ESCAPE = 4.0  # how many counts each kind of follower leaves to the shorter context


def build_letter_model(text: Array, size: int) -> Array:
    """[state, symbol]: the steps. A state is the longest common context that ends the text."""
    rows, columns = np.nonzero(np.arange(text.shape[1]) <= np.count_nonzero(text, axis=1)[:, None])
    symbols = text[rows, columns]
    unigrams = np.bincount(symbols, minlength=size) + 1.0
    probabilities = [unigrams[None] / unigrams.sum()]

    # The states of one length at a time: each token's state, and each state's shorter one.
    moves = np.arange(1, size + 1)[None]
    all_moves = [moves]
    states = np.where(columns == 0, END, np.roll(symbols, 1)).astype(np.int32)
    shorter = np.zeros(size, np.int64)
    count, least = 1 + size, np.clip(_CONTEXT_COUNT_PER_WORD * len(text), *_CONTEXT_COUNTS)
    for length in range(1, _ORDER):
        counts = _count(states, symbols, len(shorter), size)
        escape = _ESCAPE * np.count_nonzero(counts, axis=1, keepdims=True) + 1e-9
        backed_off = escape * np.concatenate(probabilities)[shorter]
        probabilities.append((counts + backed_off) / (counts.sum(axis=1, keepdims=True) + escape))

        grows = (counts >= least) & (length < _ORDER - 1)
        grows[:, END] = False
        longer = np.where(grows, np.cumsum(grows).reshape(grows.shape) - 1, -1)
        fallback = np.concatenate(all_moves)[shorter]
        all_moves.append(np.where(grows, count + longer, fallback))
        states = np.roll(np.where(states >= 0, longer[states, symbols], -1), 1).astype(np.int32)
        shorter = fallback[grows]
        count += len(shorter)
        if not len(shorter):
            break
    costs = np.minimum(np.rint(-np.log(np.concatenate(probabilities)) / COST_UNIT), COST_MASK)
    steps: Array = (np.concatenate(all_moves) << COST_BITS | costs.astype(np.int64)).astype(
        np.int32
    )
    return steps


@compiled
def _count(states: Array, symbols: Array, count: int, size: int) -> Array:
    counts = np.zeros((count, size), np.float32)
    for token in range(len(states)):
        if states[token] >= 0:
            counts[states[token], symbols[token]] += 1
    return counts
