"""The dictionary as a tree of prefixes, for searches that keep to real names."""

import numpy as np

from bootstrapping.runtime.jit import Array, compiled
from bootstrapping.symbols.batches import END

# Bit s of `symbols` says that symbol s can follow; the children lie side by side from `first`.
# `mass` is the log of the prior probability of all names with this prefix.
NODE = np.dtype([("symbols", np.int64), ("first", np.int32), ("mass", np.float32)])


def build_trie(text: Array, priors: Array) -> tuple[Array, Array]:
    """From sorted, distinct rows: the nodes, and for each the row that ends there or -1."""
    shared = np.argmax(text[1:] != text[:-1], axis=1).sum()
    nodes = np.zeros(1 + np.count_nonzero(text) - shared, NODE)
    return nodes, _grow(nodes, text, np.concatenate(([0.0], np.cumsum(priors))))


@compiled
def _grow(nodes: Array, text: Array, cumulative: Array) -> Array:
    entries = np.full(len(nodes), -1, np.int32)
    # Depth first, so that the nodes of one name lie close together in memory.
    pending = [(0, 0, 0, len(text))]
    count = 1
    while pending:
        node, depth, row, stop = pending.pop()
        nodes[node]["mass"] = np.log(cumulative[stop] - cumulative[row] + 1e-300)
        nodes[node]["first"] = count
        while row < stop:
            symbol, start = text[row, depth], row
            while row < stop and text[row, depth] == symbol:
                row += 1
            nodes[node]["symbols"] |= 1 << np.int64(symbol)
            if symbol == END:
                entries[node] = start
            else:
                pending.append((count, depth + 1, start, row))
                count += 1
    return entries
