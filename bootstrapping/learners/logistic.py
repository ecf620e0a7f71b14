"""Logistic regression that corrects scores we already have."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from bootstrapping.learners.bags import Matrix
from bootstrapping.runtime.jit import Array

# Features [item, column], and how far to trust them: the spread expected of their coefficients.
Block = tuple[Matrix | Array, float]

_STEPS = 30
_FOLDS = 3


def corrections(
    blocks: Sequence[Block],
    rows: Array,
    targets: Array,
    offsets: Array | float,
    weights: Array | float = 1.0,
) -> Array:
    """What to add to every item's log odds, learnt from some rows with targets from 0 to 1."""
    parts = [features[rows] * trust for features, trust in blocks]
    features = parts[0] if len(parts) == 1 else sparse.hstack(list(map(Matrix, parts)), "csr")
    coefficients = _fit(features, targets, offsets, weights).astype(np.float32)
    by_block = np.split(coefficients, np.cumsum([part.shape[1] for part in parts]))
    terms = [f @ (c * trust) for (f, trust), c in zip(blocks, by_block, strict=False)]
    return np.asarray(sum(terms))


def cross_fitted(block: Block, rows: Array, targets: Array, weights: Array) -> Array:
    """Log odds from models that did not see the item, or a guess would only confirm itself.

    `targets` and `weights` are [item].
    """
    scores = np.zeros(len(targets))
    for fold in range(_FOLDS):
        seen = rows[rows % _FOLDS != fold]
        found = corrections([block], seen, targets[seen], log_odds(targets[seen]), weights[seen])
        scores[fold::_FOLDS] = found[fold::_FOLDS]
    return scores


def log_odds(targets: Array) -> float:
    return float(np.log((targets.sum() + 0.5) / ((1 - targets).sum() + 0.5)))


def _fit(
    features: Matrix | Array, targets: Array, offsets: Array | float, weights: Array | float
) -> Array:
    coefficients = np.zeros(features.shape[1])
    used = np.flatnonzero(abs(features).sum(axis=0))
    if not len(used):
        return coefficients
    features = features[:, used].astype(np.float64)

    def loss(tried: Array) -> tuple[float, Array]:
        scores = features @ tried + offsets
        losses = weights * (np.logaddexp(0, scores) - targets * scores)
        gradient = features.T @ (weights * (expit(scores) - targets)) + tried
        return losses.sum() + tried @ tried / 2, gradient

    start, options = coefficients[used], {"maxiter": _STEPS, "ftol": 1e-5}
    coefficients[used] = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    return coefficients
