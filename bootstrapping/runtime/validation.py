"""Checks on what a file holds. Compiled loops trust their arrays, so these come first."""

import numpy as np

from bootstrapping.runtime.jit import Array

_LARGEST_WEIGHT = 1e4


def require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("unsound contents")


def require_array(array: Array, kind: type[np.generic], *shape: int) -> None:
    require(array.dtype == kind, array.shape == shape)
    if array.dtype.kind == "f":
        require((np.abs(array) < _LARGEST_WEIGHT).all())


def require_hash_table(keys: Array) -> None:
    """A search in a full table would never end."""
    require_array(keys, np.int64, len(keys))
    require(len(keys).bit_count() == 1, not keys.all())
