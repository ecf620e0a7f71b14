"""A log-linear model of which row of a group is right, pulled towards prior weights."""

import numpy as np

from bootstrapping.runtime.jit import Array, compiled

_NEWTON_STEPS = 25


def fit_choice(features: Array, starts: Array, right: Array, prior: Array, pull: Array) -> Array:
    """Maximise the summed probability of each group's right rows. Groups without any are left out.

    `pull` is, for each weight, one over the variance that it is expected to have around its prior.
    """

    def measure(weights: Array) -> tuple[float, Array, Array]:
        loss, gradient, curvature = _loss(features, starts, right, weights)
        away = weights - prior
        return loss + (pull * away**2).sum() / 2, gradient + pull * away, curvature + np.diag(pull)

    weights = prior.astype(np.float64)
    loss, gradient, curvature = measure(weights)
    step = np.linalg.solve(curvature, gradient)
    for _ in range(_NEWTON_STEPS):
        if gradient @ step < 0.02:
            break
        new_loss, new_gradient, curvature = measure(weights - step)
        if new_loss < loss:
            weights, loss, gradient = weights - step, new_loss, new_gradient
            step = np.linalg.solve(curvature, gradient)
        else:
            step /= 3
    return round_to_float32(weights)


def round_to_float32(values: Array) -> Array:
    """Without the last bits, in which vectorised arithmetic can differ between two calls."""
    return values.astype(np.float32).astype(np.float64)


@compiled
def weigh(features: Array, weights: Array) -> Array:
    # Not a matrix product, whose threads would spin on cores that other batches need.
    scores = np.zeros(len(features))
    for row in range(len(features)):
        for column in range(len(weights)):
            scores[row] += features[row, column] * weights[column]
    return scores


@compiled
def softmax(scores: Array, starts: Array) -> Array:
    shares = np.empty(len(scores))
    for group in range(len(starts) - 1):
        best, total = -1e300, 0.0
        for row in range(starts[group], starts[group + 1]):
            best = max(best, scores[row])
        for row in range(starts[group], starts[group + 1]):
            shares[row] = np.exp(scores[row] - best)
            total += shares[row]
        for row in range(starts[group], starts[group + 1]):
            shares[row] /= total
    return shares


@compiled
def best_rows(scores: Array, starts: Array, kept: int) -> Array:
    """The rows of each group's highest scores, best first."""
    rows = np.empty(len(scores) + 1, np.int64)
    count = 0
    for group in range(len(starts) - 1):
        first = count
        for row in range(starts[group], starts[group + 1]):
            place = count
            while place > first and scores[rows[place - 1]] < scores[row]:
                rows[place] = rows[place - 1]
                place -= 1
            rows[place] = row
            count = min(count + 1, first + kept)
    return rows[:count]


@compiled
def _loss(
    features: Array, starts: Array, right: Array, weights: Array
) -> tuple[float, Array, Array]:
    size = len(weights)
    shares = softmax(weigh(features, weights), starts)
    loss, gradient, curvature = 0.0, np.zeros(size), np.zeros((size, size))
    mean, apart = np.empty(size), np.empty(size)
    for group in range(len(starts) - 1):
        rows = range(starts[group], starts[group + 1])
        found, hit = 1e-300, False
        mean[:] = 0
        for row in rows:
            found, hit = found + shares[row] * right[row], hit or right[row]
            for column in range(size):
                mean[column] += shares[row] * features[row, column]
        if not hit:
            continue
        loss -= np.log(found)
        for row in rows:
            if right[row] or shares[row] > 1e-3:
                for column in range(size):
                    apart[column] = features[row, column] - mean[column]
                    gradient[column] -= right[row] * shares[row] / found * apart[column]
                for column in range(size):
                    for other in range(size):
                        curvature[column, other] += shares[row] * apart[column] * apart[other]
    return loss, gradient, curvature
