"""The usual weights of the reranker and the calibration, and how far languages stray from them.

A few pairs cannot move a weight far from its usual value, which is what lets ten pairs work.
`make bench-priors ARGS=fit` writes priors.json.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bootstrapping.runtime.jit import Array

PATH = Path(__file__).with_name("priors.json")
CONFIDENCE = "confidence"

# By the last generator of a stage, or CONFIDENCE; then by feature: its mean and its spread.
Priors = Mapping[str, Mapping[str, Sequence[float]]]

# Nothing says in advance how good a user's own word list is.
_OF_ANY_LIST = (0.55, 0.7)


def case_of(*, writes_english: bool, is_starter: bool) -> str:
    return ("into English" if writes_english else "from English") + ", starter" * is_starter


@cache
def fitted() -> dict[str, Priors]:
    """For each case."""
    priors: dict[str, Priors] = json.loads(PATH.read_text("utf-8"))
    return priors


def of(priors: Priors, model: str, features: Sequence[str]) -> tuple[Array, Array]:
    """The means, and the pulls that `fit_choice` takes."""
    means, spreads = np.array([priors[model].get(name, _OF_ANY_LIST) for name in features]).T
    return means, spreads**-2
