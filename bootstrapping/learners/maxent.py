"""A log-linear classifier over small sets of labels, with features read off a row of context."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.runtime.jit import (
    Array,
    compiled,
    float32,
    hash_table,
    inlined,
    int64,
    mix,
    slot_of,
)
from bootstrapping.runtime.validation import require, require_array, require_hash_table

_TEMPLATE_SIZE = 5
_LANES = 8  # rows of weights are padded to this many, which the processor adds in one step
_MAX_LABELS = 256
_MAX_KINDS = 16
_MEMO = 1 << 15


class Labels(NamedTuple):
    """The choices in each group. A decision's group is the first column of its context."""

    starts: Array  # [group + 1]
    values: Array  # [label], rising within a group
    log_priors: Array  # [label]
    kinds: Array  # [label]: labels of one kind share weights across the groups


class Classifier(NamedTuple):
    starts: Array
    values: Array
    log_priors: Array
    kinds: Array
    # [template, 1 + part]: whether groups share it, then its columns of the context, or -1.
    templates: Array
    keys: Array  # the features, hashed
    offsets: Array  # where each feature's weights begin
    weights: Array


def parse_templates(columns: str, own: str, shared: str) -> Array:
    """Templates are parted by commas and name their columns; a group's own include the group."""
    names = columns.split()
    rows = [[0, 0, *map(names.index, part.split())] for part in own.split(",")]
    rows += [[1, *map(names.index, part.split())] for part in shared.split(",") if part]
    return np.array([row + [-1] * (_TEMPLATE_SIZE + 2 - len(row)) for row in rows], np.int32)


def make_labels(groups: Sequence[dict[int, tuple[float, int]]]) -> Labels:
    """From each group's {value: (weight, kind)}. The weights need not add up to one."""
    rows = []
    starts = [0]
    for group in groups:
        likeliest = sorted(group, key=lambda value: -group[value][0])[:_MAX_LABELS]
        total = sum(group[value][0] for value in likeliest)
        rows += [(value, group[value][0] / total, group[value][1]) for value in sorted(likeliest)]
        starts.append(len(rows))
    values, priors, kinds = zip(*rows, strict=True)
    return Labels(
        np.array(starts, np.int32),
        np.array(values, np.int32),
        np.log(np.array(priors, np.float32)),
        np.array(kinds, np.int32),
    )


def fit_classifier(
    labels: Labels,
    templates: Array,
    contexts: Array,
    answers: Array,
    weights: Array,
    passes: int,
    rate: float,
) -> Classifier:
    keys, offsets, rows, size = _number_features(labels, templates, contexts)
    # Room at the end, so that no row of any size reads past it.
    zeros = np.zeros(size + _MAX_LABELS, np.float32)
    classifier = Classifier(*labels, templates, keys, offsets, zeros)
    generator = np.random.default_rng(0)
    order = np.concatenate([generator.permutation(len(answers)) for _ in range(passes)])
    _descend(
        classifier, rows, contexts[:, 0].copy(), answers, weights.astype(np.float32), order, rate
    )
    return classifier


def stored_classifier(arrays: Mapping[str, Array], groups: int, columns: str) -> Classifier:
    model = Classifier(**arrays)
    labels, sizes = len(model.values), np.diff(model.starts)
    require_array(model.starts, np.int32, groups + 1)
    require(model.starts[0] == 0, model.starts[-1] == labels)
    require(sizes.min() > 0, sizes.max() <= _MAX_LABELS)
    require_array(model.values, np.int32, labels)
    require_array(model.log_priors, np.float32, labels)
    require_array(model.kinds, np.int32, labels)
    require(model.kinds.min() >= 0, model.kinds.max() < _MAX_KINDS)
    require_array(model.templates, np.int32, len(model.templates), _TEMPLATE_SIZE + 2)
    require(model.templates.max() < len(columns.split()), len(model.templates) <= _MAX_LABELS)
    require_hash_table(model.keys)
    require_array(model.offsets, np.int32, len(model.keys))
    require_array(model.weights, np.float32, len(model.weights))
    require(model.offsets.min() >= 0, model.offsets.max() <= len(model.weights) - _MAX_LABELS)
    return model


@inlined
def _feature(templates: Array, template: int, contexts: Array, decision: int) -> int:
    key = template
    for part in range(1, templates.shape[1]):
        column = templates[template, part]
        if column < 0:
            break
        key = key * 0x100000001B3 + contexts[decision, column] + 1
    return mix(template, key)


@inlined
def _padded(size: int) -> int:
    return (size + _LANES - 1) // _LANES * _LANES


@compiled
def _number_features(
    labels: Labels, templates: Array, contexts: Array
) -> tuple[Array, Array, Array, int]:
    keys, offsets = hash_table(4096), np.zeros(8192, np.int32)
    rows = np.empty((len(contexts), len(templates)), np.int32)
    size = count = 0
    for decision in range(len(contexts)):
        if 2 * (count + len(templates)) > len(keys):
            keys, offsets = _doubled(keys, offsets)
        group = contexts[decision, 0]
        own_size = _padded(labels.starts[group + 1] - labels.starts[group])
        for template in range(len(templates)):
            key = _feature(templates, template, contexts, decision)
            slot = slot_of(keys, key)
            if not keys[slot]:
                keys[slot], offsets[slot] = key, size
                size += _MAX_KINDS if templates[template, 0] else own_size
                count += 1
            rows[decision, template] = offsets[slot]
    return keys, offsets, rows, size


@compiled
def _doubled(keys: Array, offsets: Array) -> tuple[Array, Array]:
    new_keys, new_offsets = np.zeros(2 * len(keys), np.int64), np.zeros(2 * len(keys), np.int32)
    for old in range(len(keys)):
        if keys[old]:
            slot = slot_of(new_keys, keys[old])
            new_keys[slot], new_offsets[slot] = keys[old], offsets[old]
    return new_keys, new_offsets


@inlined
def _exp(x: float) -> float:
    """Good to a few parts in a thousand for x <= 0, and unlike math.exp, vectorised."""
    x = max(x, float32(-30.0)) * float32(1 / 64)
    y = float32(1) + x * (float32(1) + x * (float32(0.5) + x * float32(1 / 6)))
    for _ in range(6):
        y *= y
    return y


@inlined
def _add(target: Array, at: int, source: Array, start: int, size: int, factor: float) -> None:
    # Unsigned, or the check for negative indexes would keep the loop from being vectorised.
    for index in range(np.uint64(size)):
        target[np.uint64(at) + index] += factor * source[np.uint64(start) + index]


@inlined
def _predict(model: Classifier, group: int, rows: Array, scores: Array, shares: Array) -> None:
    """Fill `scores` with the group's log probabilities and `shares` with its probabilities."""
    first = model.starts[group]
    size = model.starts[group + 1] - first
    one = float32(1)
    for label in range(_padded(size)):
        scores[label] = 0
    for kind in range(_MAX_KINDS):
        shares[kind] = 0
    for template in range(len(rows)):
        if rows[template] < 0:
            continue
        if model.templates[template, 0]:
            _add(shares, 0, model.weights, rows[template], _MAX_KINDS, one)
        else:
            _add(scores, 0, model.weights, rows[template], _padded(size), one)
    best = float32(-1e30)
    for label in range(size):
        scores[label] += model.log_priors[first + label] + shares[model.kinds[first + label]]
        best = max(best, scores[label])
    for label in range(size, _padded(size)):
        scores[label] = -1e30
    total = float32(0)
    for label in range(_padded(size)):
        shares[label] = _exp(scores[label] - best)
        total += shares[label]
    best += np.log(total)
    for label in range(_padded(size)):
        scores[label] -= best
        shares[label] /= total


@inlined
def _label(model: Classifier, group: int, value: int) -> int:
    for label in range(model.starts[group], model.starts[group + 1]):
        if model.values[label] == value:
            return int(label - model.starts[group])
    return -1


@compiled
def _descend(
    model: Classifier,
    rows: Array,
    groups: Array,
    answers: Array,
    weights: Array,
    order: Array,
    rate: float,
) -> None:
    """AdaGrad, with one step size for each feature. Few passes stand in for a penalty."""
    scores, errors = np.empty(_MAX_LABELS, np.float32), np.empty(_MAX_LABELS, np.float32)
    kind_errors = np.empty(_MAX_KINDS, np.float32)
    history = np.ones(len(model.weights) // _LANES, np.float32)
    for decision in order:
        group = groups[decision]
        answer = _label(model, group, answers[decision])
        if answer < 0:
            continue
        _predict(model, group, rows[decision], scores, errors)
        if errors[answer] > 0.995:
            continue
        errors[answer] -= 1
        first = model.starts[group]
        size = model.starts[group + 1] - first
        kind_errors[:] = 0
        squared = float32(0)
        for label in range(size):
            kind_errors[model.kinds[first + label]] += errors[label]
            squared += errors[label] ** 2
        for template in range(rows.shape[1]):
            row = rows[decision, template]
            history[row // _LANES] += weights[decision] * squared
            step = float32(-rate) * weights[decision] / np.sqrt(history[row // _LANES])
            if model.templates[template, 0]:
                _add(model.weights, row, kind_errors, 0, _MAX_KINDS, step)
            else:
                _add(model.weights, row, errors, 0, _padded(size), step)


@inlined
def _find_rows(model: Classifier, contexts: Array, decision: int, rows: Array) -> None:
    for template in range(len(rows)):
        slot = slot_of(model.keys, _feature(model.templates, template, contexts, decision))
        rows[template] = model.offsets[slot] if model.keys[slot] else -1


@compiled
def score_answers(model: Classifier, contexts: Array, answers: Array, floor: float) -> Array:
    """Each answer's log probability, or the floor if that is lower."""
    result = np.empty(len(contexts), np.float32)
    scores, shares = np.empty(_MAX_LABELS, np.float32), np.empty(_MAX_LABELS, np.float32)
    rows = np.empty(len(model.templates), np.int32)
    # A word's candidates have most of their decisions in common.
    memo_keys, memo = np.zeros(_MEMO, np.int64), np.empty(_MEMO, np.float32)
    for decision in range(len(contexts)):
        key = int64(answers[decision])
        for column in range(contexts.shape[1]):
            key = key * 0x100000001B3 + contexts[decision, column]
        key = mix(0, key)
        place = (key >> 20) & (_MEMO - 1)
        if memo_keys[place] != key:
            memo_keys[place], memo[place] = key, floor
            answer = _label(model, contexts[decision, 0], answers[decision])
            if answer >= 0:
                _find_rows(model, contexts, decision, rows)
                _predict(model, contexts[decision, 0], rows, scores, shares)
                memo[place] = max(scores[answer], floor)
        result[decision] = memo[place]
    return result


@compiled
def likely_labels(
    model: Classifier, contexts: Array, floor: float, bonus: Array
) -> tuple[Array, Array, Array]:
    """For each decision the labels above the floor, with their bonus added, best first."""
    groups = contexts[:, 0]
    room = (model.starts[groups + 1] - model.starts[groups]).sum()
    starts = np.zeros(len(contexts) + 1, np.int32)
    values, result = np.empty(room, np.int32), np.empty(room, np.float32)
    scores, shares = np.empty(_MAX_LABELS, np.float32), np.empty(_MAX_LABELS, np.float32)
    rows = np.empty(len(model.templates), np.int32)
    count = 0
    for decision in range(len(contexts)):
        _find_rows(model, contexts, decision, rows)
        _predict(model, groups[decision], rows, scores, shares)
        first = model.starts[groups[decision]]
        for label in range(model.starts[groups[decision] + 1] - first):
            if scores[label] > floor:
                score, place = scores[label] + bonus[first + label], count
                while place > starts[decision] and result[place - 1] < score:
                    values[place], result[place] = values[place - 1], result[place - 1]
                    place -= 1
                values[place], result[place] = model.values[first + label], score
                count += 1
        starts[decision + 1] = count
    return starts, values[:count], result[:count]
