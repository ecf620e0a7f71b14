"""Bags of named features as rows of a sparse matrix."""

from array import array
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
from scipy import sparse

Matrix: TypeAlias = sparse.csr_array


def columns_of(names: Iterable[str]) -> dict[str, int]:
    return {name: column for column, name in enumerate(dict.fromkeys(names))}


def bag_matrix(bags: Iterable[Iterable[str]], columns: Mapping[str, int]) -> Matrix:
    """Features without a column are left out."""
    found, starts = array("i"), [0]
    for bag in bags:
        found.extend([column for column in map(columns.get, bag) if column is not None])
        starts.append(len(found))
    parts = (np.ones(len(found), np.float32), np.array(found, np.int32), np.array(starts, np.int32))
    return Matrix(parts, shape=(len(starts) - 1, len(columns)))


def scaled(matrix: Matrix, power: float) -> Matrix:
    """Each row over a power of its sum: 1 gives means, and 0.5 gives a bag the length 1."""
    factors = np.maximum(matrix.sum(axis=1), 1e-9).astype(np.float32) ** -power
    values = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return Matrix((values, matrix.indices, matrix.indptr), shape=matrix.shape)
