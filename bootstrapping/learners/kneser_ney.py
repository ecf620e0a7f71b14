"""An interpolated Kneser-Ney model of sequences of any tokens."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from bootstrapping.runtime.jit import Array, compiled, hash_table, mix, slot_of
from bootstrapping.runtime.validation import require, require_array, require_hash_table

_START, _EMPTY = -1, -2  # the context of a first token, and no context
_DISCOUNT = 0.85


class NGrams(NamedTuple):
    keys: Array  # the n-grams, hashed from their last token backwards
    # [slot, 2]: the n-gram's discounted probability, and as a context, the share it passes on.
    shares: Array
    settings: Array  # the order, and the share left to tokens never seen


class Sequences(NamedTuple):
    starts: Array  # [sequence + 1]
    tokens: Array  # each sequence ends in a token that marks its end
    base: Array  # [token]: its probability before any example is seen


def fit_ngrams(sequences: Sequences, weights: Array, order: int) -> NGrams:
    keys, shares, spare = _fit(sequences, weights.astype(np.float32), order)
    return NGrams(keys, shares, np.array([order, spare]))


def stored_ngrams(arrays: Mapping[str, Array], order: int) -> NGrams:
    model = NGrams(**arrays)
    require_hash_table(model.keys)
    require_array(model.shares, np.float32, len(model.keys), 2)
    require_array(model.settings, np.float64, 2)
    require(model.settings[0] == order, model.settings[1] > 0, model.shares.min() >= 0)
    return model


@compiled
def _fit(sequences: Sequences, weights: Array, order: int) -> tuple[Array, Array, float]:
    tokens = sequences.tokens
    keys = hash_table(len(tokens) * order * 2 // 3 + 8)
    counts, contexts = np.zeros(len(keys), np.float32), np.zeros(len(keys), np.int32)
    root, start = slot_of(keys, mix(0, _EMPTY)), 0
    keys[root] = mix(0, _EMPTY)
    start = slot_of(keys, mix(0, _START))
    keys[start] = mix(0, _START)
    before, now = np.empty(order + 1, np.int64), np.empty(order + 1, np.int64)
    for sequence in range(len(weights)):
        first = sequences.starts[sequence]
        before[0], before[1], now[0] = root, start, root
        for position in range(first, sequences.starts[sequence + 1]):
            key, longest = 0, min(order, position - first + 2)
            for size in range(1, longest + 1):
                key = mix(
                    key, tokens[position - size + 1] if position - size + 1 >= first else _START
                )
                now[size] = slot_of(keys, key)
                keys[now[size]], contexts[now[size]] = key, before[size - 1]
            # A shorter n-gram counts the longer ones that it ends, each once.
            added = weights[sequence]
            for size in range(longest, 0, -1):
                old = counts[now[size]]
                counts[now[size]] += added
                added = min(old + added, 1) - min(old, 1)
            before, now = now, before

    totals, spare = np.zeros(len(keys), np.float32), np.zeros(len(keys), np.float32)
    for slot in np.nonzero(counts)[0]:
        totals[contexts[slot]] += counts[slot]
        spare[contexts[slot]] += _DISCOUNT * min(counts[slot], 1)
    used = np.nonzero(keys)[0]
    small = hash_table(len(used))
    shares = np.zeros((len(small), 2), np.float32)
    for slot in used:
        new = slot_of(small, keys[slot])
        small[new] = keys[slot]
        if counts[slot]:
            own = counts[slot] - _DISCOUNT * min(counts[slot], 1)
            shares[new, 0] = own / totals[contexts[slot]]
        shares[new, 1] = spare[slot] / totals[slot] if totals[slot] else 1
    return small, shares, spare[root] / totals[root]


@compiled
def score_sequences(model: NGrams, sequences: Sequences) -> Array:
    keys, shares, tokens = model.keys, model.shares, sequences.tokens
    order = int(model.settings[0])
    result = np.empty(len(sequences.starts) - 1, np.float32)
    passed_on = np.empty(order + 1)  # by the contexts of each size that end at the last token
    at_start = shares[slot_of(keys, mix(0, _START)), 1]
    for sequence in range(len(result)):
        first = sequences.starts[sequence]
        passed_on[0], passed_on[1], known = model.settings[1], at_start, 1
        total, product = 0.0, 1.0
        for position in range(first, sequences.starts[sequence + 1]):
            probability = np.float64(sequences.base[position])
            key, matched, context = 0, 0, passed_on[0]
            for size in range(1, min(known + 1, order) + 1):
                probability *= context
                context = passed_on[size]
                if matched == size - 1:
                    back = position - size + 1
                    key = mix(key, tokens[back] if back >= first else _START)
                    slot = slot_of(keys, key)
                    if keys[slot]:
                        probability += shares[slot, 0]
                        passed_on[size], matched = shares[slot, 1], size
            known = matched
            product *= probability
            if product < 1e-200:
                total, product = total + np.log(product), 1.0
        result[sequence] = total + np.log(product)
    return result
