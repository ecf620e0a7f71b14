"""A log-linear choice among many labels. Labels share weights through their parts."""

from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax

from bootstrapping.learners.bags import Matrix
from bootstrapping.runtime.jit import Array, compiled
from bootstrapping.runtime.stage_progress import Report

_EPOCHS = 8
_RATE = 0.3
_DROPOUT = 0.3
_SETTLED = 0.01  # an example with less error than this changes nothing
_EXAMPLES_BETWEEN_PULSES = 20_000


def fit_softmax(
    features: Matrix, answers: Array, parts: Matrix, seed: int, report: Report
) -> Array:
    """Weights [feature, part] by Adagrad with dropout, averaged over the later epochs.

    `parts` is [label, part].
    """
    random = np.random.default_rng(seed)
    weights = np.zeros((features.shape[1], parts.shape[1]), np.float32)
    squares, mean = np.full(len(weights), 0.05, np.float32), np.zeros_like(weights)
    batches = 1 + len(answers) // _EXAMPLES_BETWEEN_PULSES
    for epoch in range(_EPOCHS):
        for done, rows in enumerate(np.array_split(random.permutation(len(answers)), batches)):
            batch = features[rows]
            batch.data *= (random.random(batch.nnz, np.float32) > _DROPOUT) / (1 - _DROPOUT)
            _descend(_rows(batch), answers[rows], _rows(parts), weights, squares)
            report((epoch + done / batches) / _EPOCHS)
        if epoch >= _EPOCHS // 2:
            mean += weights / (_EPOCHS - _EPOCHS // 2)
    return mean


def log_probabilities(features: Matrix, weights: Array, parts: Matrix) -> Array:
    """[example, label]"""
    return np.asarray(log_softmax((features @ weights) @ parts.T, axis=1))


class _Rows(NamedTuple):
    starts: Array
    columns: Array
    values: Array


def _rows(matrix: Matrix) -> _Rows:
    return _Rows(matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data)


@compiled
def _descend(examples: _Rows, answers: Array, parts: _Rows, weights: Array, squares: Array) -> None:
    starts, columns, values = examples
    part_starts, part_columns, _ = parts
    width = weights.shape[1]
    sums, errors = np.empty(width, np.float32), np.empty(width, np.float32)
    scores = np.empty(len(part_starts) - 1, np.float32)
    for example in range(len(answers)):
        sums[:] = 0
        for index in range(starts[example], starts[example + 1]):
            feature, value = columns[index], values[index]
            if value:
                for part in range(width):
                    sums[part] += value * weights[feature, part]
        scores[:] = 0
        for label in range(len(scores)):
            for index in range(part_starts[label], part_starts[label + 1]):
                scores[label] += sums[part_columns[index]]
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        shares[answers[example]] -= 1
        if shares[answers[example]] > -_SETTLED:
            continue
        errors[:] = 0
        for label in range(len(scores)):
            for index in range(part_starts[label], part_starts[label + 1]):
                errors[part_columns[index]] += shares[label]
        size = (errors * errors).sum()
        for index in range(starts[example], starts[example + 1]):
            feature, value = columns[index], values[index]
            if value:
                squares[feature] += value * value * size
                step = np.float32(_RATE * value / np.sqrt(squares[feature]))
                for part in range(width):
                    weights[feature, part] -= step * errors[part]
