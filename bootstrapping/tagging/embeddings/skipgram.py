"""Skip-gram with negative sampling, where a word's vector is the mean of its pieces' vectors."""

from typing import NamedTuple

import numpy as np

from bootstrapping.runtime.jit import Array, compiled, inlined, mix
from bootstrapping.runtime.stage_progress import Report

_NEGATIVES = 5
_RATE = 0.1
_COMMON = 1e-3  # a word with a larger share of the text is skipped more and more often
_NOISE_SIZE = 1 << 18
_TOKENS_BETWEEN_PULSES = 200_000


class Schedule(NamedTuple):
    batch: int
    epochs: int
    min_count: int


class _Table(NamedTuple):
    vectors: Array  # [row, dimension]
    squares: Array  # [row]: Adagrad's sum of squared gradients


def schedule_for(tokens: int, most_tokens_seen: int) -> Schedule:
    """Zhu et al.'s three groups of corpus sizes, with fewer epochs past a limit on the work."""
    groups = (Schedule(32, 60, 2), Schedule(128, 30, 3), Schedule(512, 15, 5))
    schedule = groups[(tokens > 50_000) + (tokens > 500_000)]
    return schedule._replace(epochs=max(1, min(schedule.epochs, most_tokens_seen // tokens)))


def fit_skipgram(
    stream: Array,
    starts: Array,
    pieces: Array,
    dimensions: int,
    window: int,
    schedule: Schedule,
    seed: int,
    report: Report,
) -> Array:
    """The pieces' vectors. Word w has pieces[starts[w]:starts[w + 1]]; word 0 ends a line."""
    random = np.random.default_rng(seed)
    counts = np.bincount(stream, minlength=len(starts) - 1).astype(float)
    counts[0] = 0
    shares = np.maximum(counts / counts.sum(), 1e-12)
    kept = (np.sqrt(_COMMON / shares) + _COMMON / shares).astype(np.float32)
    noise = random.choice(len(counts), _NOISE_SIZE, p=counts**0.75 / (counts**0.75).sum())
    start = (random.random((pieces.max() + 1, dimensions), np.float32) - 0.5) / dimensions
    inputs = _table(start)
    # A word has one context vector for each side, since order says much about a word's class.
    contexts = _table(np.zeros((2 * len(counts), dimensions), np.float32))
    offsets = np.arange(0, len(stream), _TOKENS_BETWEEN_PULSES)
    for epoch in range(schedule.epochs):
        for done, offset in enumerate(random.permutation(offsets)):
            part = stream[offset : offset + _TOKENS_BETWEEN_PULSES]
            part = part[random.random(len(part), np.float32) < kept[part]]
            state = int(random.integers(1 << 62))
            _learn(part, starts, pieces, inputs, contexts, noise, window, schedule.batch, state)
            report((epoch + done / len(offsets)) / schedule.epochs)
    return inputs.vectors


def _table(vectors: Array) -> _Table:
    return _Table(vectors, np.full(len(vectors), 1e-3, np.float32))


@inlined
def _dot(left: Array, row: int, right: Array, other: int) -> np.float32:
    total = np.float32(0)
    for column in range(left.shape[1]):
        total += left[row, column] * right[other, column]
    return total


@inlined
def _add(target: Array, row: int, source: Array, other: int, factor: np.float32) -> None:
    for column in range(target.shape[1]):
        target[row, column] += factor * source[other, column]


@compiled
def _learn(
    stream: Array,
    starts: Array,
    pieces: Array,
    inputs: _Table,
    contexts: _Table,
    noise: Array,
    window: int,
    batch: int,
    state: int,
) -> None:
    """A word is composed once in a batch, and its pieces are updated once."""
    vectors, squares = inputs
    outputs, output_squares = contexts
    dimensions = vectors.shape[1]
    composed = np.zeros((batch, dimensions), np.float32)
    gradients = np.zeros((batch, dimensions), np.float32)
    words, slots = np.empty(batch, np.int64), np.full(len(starts), -1)
    for first in range(0, len(stream), batch):
        used = 0
        for place in range(first, min(first + batch, len(stream))):
            word = stream[place]
            if word == 0:
                continue
            if slots[word] < 0:
                slots[word], words[used] = used, word
                share = np.float32(1 / (starts[word + 1] - starts[word]))
                for index in range(starts[word], starts[word + 1]):
                    _add(composed, used, vectors, pieces[index], share)
                used += 1
            slot = slots[word]
            size = _dot(composed, slot, composed, slot) / dimensions
            state = mix(state, place)
            reach = 1 + (state >> 20) % window
            for side in range(2):
                for distance in range(1, reach + 1):
                    near = place + (2 * side - 1) * distance
                    if near < 0 or near >= len(stream) or stream[near] == 0:
                        break
                    for draw in range(_NEGATIVES + 1):
                        state = mix(state, draw)
                        other = noise[(state >> 20) & (_NOISE_SIZE - 1)] if draw else stream[near]
                        row = 2 * other + side
                        score = max(float(_dot(composed, slot, outputs, row)), -15.0)
                        error = (draw == 0) - 1 / (1 + np.exp(np.float32(-score)))
                        _add(gradients, slot, outputs, row, np.float32(error))
                        output_squares[row] += error * error * size
                        step = _RATE * error / np.sqrt(output_squares[row])
                        _add(outputs, row, composed, slot, np.float32(step))
        for slot in range(used):
            word = words[slot]
            size = _dot(gradients, slot, gradients, slot) / dimensions
            for index in range(starts[word], starts[word + 1]):
                piece = pieces[index]
                squares[piece] += size
                _add(vectors, piece, gradients, slot, np.float32(_RATE / np.sqrt(squares[piece])))
            slots[word] = -1
        composed[:used] = 0
        gradients[:used] = 0
