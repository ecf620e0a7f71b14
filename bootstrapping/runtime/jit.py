"""The decorator for inner loops, and the hash table that they share.

Numba refreshes a cached loop only when the loop's own file changes. So a compiled function calls
only those of its own file and of this one. A change here, or to a constant that a loop imports,
needs `__pycache__` cleared.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from bootstrapping.runtime.jit_cache import CheckedCache

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# Casts inside compiled code, where the results are plain machine numbers.
int64 = cast(Callable[[Any], int], np.int64)
float32 = cast(Callable[[Any], float], np.float32)
float64 = cast(Callable[[Any], float], np.float64)

_FAST_MATH = {"reassoc", "contract", "arcp", "nsz", "afn"}


def compiled(function: Function) -> Function:
    """Compile on first use and keep the result. Compiled code lets other threads run."""
    options: dict[str, Any] = {"nogil": True, "fastmath": _FAST_MATH, "error_model": "numpy"}
    dispatcher: Any = numba.njit(**options)(function)
    with suppress(RuntimeError):  # It found no folder that it can write to.
        dispatcher._cache = CheckedCache(function)  # in place of cache=True
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """For a step inside an inner loop. It allocates nothing, so it need not count references."""
    options: dict[str, Any] = {
        "fastmath": _FAST_MATH,
        "error_model": "numpy",
        "forceinline": True,
        "_nrt": False,
    }
    return cast(Function, numba.njit(**options)(function))


@inlined
def mix(state: int, value: int) -> int:
    """Extend a 64-bit hash by one value. Never 0, which marks an empty slot."""
    state = (state ^ (value + 0x632BE59BD9B4E019)) * 0x2545F4914F6CDD1D
    return (state ^ ((state >> 32) & 0xFFFFFFFF)) | 1


@inlined
def slot_of(keys: Array, key: int) -> int:
    """Where a hash lies in a table, or else the empty slot where it belongs."""
    mask = len(keys) - 1
    slot = (key >> 20) & mask
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + 1) & mask
    return slot


@compiled
def hash_table(capacity: int) -> Array:
    size = 16
    while size < 2 * capacity:
        size *= 2
    return np.zeros(size, np.int64)
