"""Walk the lexicon's tables: to find a word's likeliest spellings, or to look spellings up."""

import math
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.letter_model import COST_BITS, COST_MASK, COST_UNIT, START
from bootstrapping.dictionary.lexicon import Tables
from bootstrapping.presets import Beam
from bootstrapping.runtime.jit import Array, compiled, float64, inlined, int64
from bootstrapping.symbols.batches import END, MAX_LETTERS, SYMBOL_BITS, SYMBOL_MASK, Spellings

_BINS = 64
_BINS_PER_NAT = 4.0
_PRIOR_WEIGHT = 0.55  # the chunks' scores already know a little of what English looks like
_NO_STATE = -1
_LOG_2 = math.log(2)

# A path through the slots so far. Paths that spell the same are merged, and their scores summed.
_PATH = np.dtype(
    [
        ("hash", np.int64),
        ("score", np.float32),  # the chunks' scores and the prior, weighted
        ("prior", np.float32),
        ("state", np.int32),
        ("parent", np.int32),
        ("chunk", np.int32),
        ("length", np.int16),
        ("form", np.int16),
    ]
)


class Lattice(NamedTuple):
    """The chunks that each slot of each word may yield."""

    first_slots: Array  # [word + 1]
    first_options: Array  # [slot + 1]; a slot's options are sorted, best first
    chunks: Array  # [option]
    scores: Array  # [option]


@inlined
def _count_bits(bits: int) -> int:
    count = 0
    while bits:  # LLVM makes this one instruction
        bits &= bits - 1
        count += 1
    return count


@inlined
def _walk_trie(nodes: Array, node: int, chunk: int) -> int:
    while chunk:
        bit = 1 << (chunk & SYMBOL_MASK)
        symbols = nodes[node]["symbols"]
        if not symbols & bit:
            return _NO_STATE
        node = nodes[node]["first"] + _count_bits(symbols & (bit - 2))
        chunk >>= SYMBOL_BITS
    return node


@inlined
def _walk_letters(steps: Array, state: int, chunk: int) -> tuple[int, float]:
    cost = 0
    while chunk:
        step = steps[state, chunk & SYMBOL_MASK]
        state = step >> COST_BITS
        cost += step & COST_MASK
        chunk >>= SYMBOL_BITS
    return state, -COST_UNIT * cost


@inlined
def _walk_forms(forms: Array, form: int, chunk: int, final: bool) -> int:
    while chunk and form != _NO_STATE:
        form = forms[form, chunk & SYMBOL_MASK]
        chunk >>= SYMBOL_BITS
    return forms[form, END] if final and form != _NO_STATE else form


@inlined
def _end_of_letters(steps: Array, state: int) -> float:
    return float(-COST_UNIT * (steps[state, END] & COST_MASK))


@inlined
def _extended(spelt: int, length: int, chunk: int) -> tuple[int, int]:
    """A text's hash and length once a chunk is added."""
    while chunk:
        spelt = (spelt + (chunk & SYMBOL_MASK)) * 0x2545F4914F6CDD1D
        chunk >>= SYMBOL_BITS
        length += 1
    return spelt, length


@compiled
def look_up(tables: Tables, text: Array) -> tuple[Array, Array]:
    """For each spelling, its entry or -1, and its log probability under the letter model."""
    nodes, steps = tables.nodes, tables.steps
    entries, lm_score = np.empty(len(text), np.int32), np.empty(len(text), np.float32)
    for row in range(len(text)):
        node, state, total = 0, START, 0.0
        for position in range(text.shape[1]):
            symbol = int64(text[row, position])
            if symbol == END:
                break
            state, gain = _walk_letters(steps, state, symbol)
            total += gain
            if node != _NO_STATE:
                node = _walk_trie(nodes, node, symbol)
        entries[row] = -1 if node == _NO_STATE else tables.entries[node]
        lm_score[row] = total + _end_of_letters(steps, state)
    return entries, lm_score


def search(tables: Tables, lattice: Lattice, listed: Beam, free: Beam) -> tuple[Spellings, Array]:
    """Spellings from both beams, with the summed scores of their chunks."""
    slots = int(np.diff(lattice.first_slots).max(initial=1))
    paths = np.empty((slots + 6) * max(listed.width, free.width) * 4, _PATH)
    word, text, cuts, scores = _search(tables, lattice, listed, free, paths, slots)
    return Spellings(word, text, cuts), scores


@compiled
def _search(
    tables: Tables, lattice: Lattice, listed: Beam, free: Beam, paths: Array, slots: int
) -> tuple[Array, Array, Array, Array]:
    words = len(lattice.first_slots) - 1
    room = words * (listed.kept + free.kept)
    width = min(2 * slots + 6, MAX_LETTERS)
    word_of, scores = np.empty(room, np.int32), np.empty(room, np.float32)
    text, cuts = np.zeros((room, width + 1), np.uint8), np.empty((room, slots), np.uint8)
    hashes = np.empty(listed.kept + free.kept, np.int64)
    scratch = (np.zeros(_BINS, np.int32), np.zeros(1 << 13, np.int32), paths[: len(paths) // 2])
    found = longest = 0
    for word in range(words):
        first, last = lattice.first_slots[word], lattice.first_slots[word + 1]
        first_found = found
        for in_trie, beam in ((True, listed), (False, free)):
            kept = paths[len(paths) // 2 :]
            start, stop = _run_beam(
                tables, lattice, first, last, in_trie, beam, width, kept, scratch
            )
            for end in range(start, stop):
                path = kept[end]
                score = path["score"] - _PRIOR_WEIGHT * path["prior"]
                for earlier in range(found - first_found):
                    if hashes[earlier] == path["hash"]:
                        scores[first_found + earlier] = max(scores[first_found + earlier], score)
                        break
                else:
                    hashes[found - first_found] = path["hash"]
                    word_of[found], scores[found] = word, score
                    _trace(kept, end, last - first, text[found], cuts[found])
                    longest = max(longest, path["length"])
                    found += 1
    return word_of[:found], text[:found, : longest + 1].copy(), cuts[:found], scores[:found]


@inlined
def _trace(paths: Array, index: int, slots: int, text: Array, cuts: Array) -> None:
    for slot in range(slots, len(cuts)):
        cuts[slot] = paths[index]["length"]
    for slot in range(slots - 1, -1, -1):
        cuts[slot], chunk = paths[index]["length"], paths[index]["chunk"]
        index = paths[index]["parent"]
        position = paths[index]["length"]
        while chunk:
            text[position] = chunk & SYMBOL_MASK
            chunk >>= SYMBOL_BITS
            position += 1


@inlined
def _run_beam(
    tables: Tables,
    lattice: Lattice,
    first: int,
    last: int,
    in_trie: bool,
    beam: Beam,
    max_length: int,
    kept: Array,
    scratch: tuple[Array, Array, Array],
) -> tuple[int, int]:
    """Search the slots from first to last. Returns where in `kept` the finished paths lie."""
    nodes, steps, forms = tables.nodes, tables.steps, tables.forms
    checks_form = len(forms) > 1 and not in_trie  # the dictionary has only well-formed words
    # Counting the new paths by score gives a cut-off that tightens without any sorting.
    bins, seen, fresh = scratch
    root = kept[0]
    root["hash"] = root["length"] = root["form"] = 0
    root["score"] = root["prior"] = 0.0
    root["state"] = 0 if in_trie else START
    start, stop = 0, 1
    least = -beam.margin
    for slot in range(first, last):
        final = slot == last - 1
        width = beam.kept if final else beam.width
        options, options_end = lattice.first_options[slot], lattice.first_options[slot + 1]
        ceiling = kept[start]["score"] + lattice.scores[options]
        least += lattice.scores[options]
        if options_end - options == 1 and not lattice.chunks[options] and not final:
            # Many gaps can only be empty, which leaves the paths and their order as they are.
            for parent in range(start, stop):
                kept[stop + parent - start] = kept[parent]
                path = kept[stop + parent - start]
                path["parent"], path["chunk"] = parent, 0
                path["score"] += lattice.scores[options]
            start, stop = stop, 2 * stop - start
            continue
        floor, last_bin = ceiling - (_BINS - 1) / _BINS_PER_NAT, _BINS - 1
        count = within = 0
        for index in range(_BINS):
            bins[index] = 0
        # The best chunk goes to every path first, which raises the floor for all the others.
        for option in range(options, options_end):
            gain, chunk = lattice.scores[option], int64(lattice.chunks[option])
            if kept[start]["score"] + gain <= floor or lattice.scores[options] - gain > beam.margin:
                break
            for parent in range(start, stop):
                path = kept[parent]
                score = path["score"] + gain
                if score <= floor or count == len(fresh):
                    break
                if score <= least + _PRIOR_WEIGHT * path["prior"]:
                    continue
                form = 0
                if checks_form:
                    form = _walk_forms(forms, int64(path["form"]), chunk, final)
                    if form == _NO_STATE:
                        continue
                if in_trie:
                    state = _walk_trie(nodes, int64(path["state"]), chunk)
                    if state == _NO_STATE or (final and not nodes[state]["symbols"] & 1):
                        continue
                    prior = float64(nodes[state]["mass"])
                    if final:
                        prior = float64(tables.log_priors[tables.entries[state]])
                else:
                    state, prior = _walk_letters(steps, int64(path["state"]), chunk)
                    prior += path["prior"] + (_end_of_letters(steps, state) if final else 0.0)
                score += _PRIOR_WEIGHT * (prior - path["prior"])
                if score <= floor:
                    continue
                spelt, length = _extended(path["hash"], int64(path["length"]), chunk)
                if length > max_length or (final and not length):
                    continue

                place = (spelt >> 40) & (len(seen) - 1)
                twin = seen[place]
                if twin < count and fresh[twin]["hash"] == spelt:
                    other = fresh[twin]
                    if score > other["score"]:
                        other["parent"], other["chunk"] = parent, chunk
                    apart = abs(score - other["score"])
                    # Close to log(exp(a) + exp(b)), without calling either function.
                    other["score"] = max(score, other["score"]) + _LOG_2 / (
                        1 + apart * (0.7 + 0.5 * apart)
                    )
                    continue
                seen[place] = count
                new = fresh[count]
                new["hash"], new["score"], new["prior"], new["state"] = spelt, score, prior, state
                new["parent"], new["chunk"], new["length"], new["form"] = (
                    parent,
                    chunk,
                    length,
                    form,
                )
                count += 1
                own_bin = max(int((ceiling - score) * _BINS_PER_NAT), 0)
                bins[own_bin] += 1
                within += 1
                while within - bins[last_bin] >= width:
                    within -= bins[last_bin]
                    last_bin -= 1
                floor = ceiling - (last_bin + 1) / _BINS_PER_NAT

        # A counting sort, so that the next slot starts from the best paths.
        for index in range(_BINS):
            bins[index] = 0
        for index in range(count):
            bins[_bin(ceiling, fresh[index]["score"])] += 1
        within = 0
        for index in range(last_bin + 1):
            bins[index], within = within, within + bins[index]
        for index in range(count):
            own_bin = _bin(ceiling, fresh[index]["score"])
            if own_bin <= last_bin:
                if bins[own_bin] < width:
                    kept[stop + bins[own_bin]] = fresh[index]
                bins[own_bin] += 1
        start, stop = stop, stop + min(within, width)
        if start == stop:
            break
    return start, stop


@inlined
def _bin(ceiling: float, score: float) -> int:
    return min(max(int((ceiling - score) * _BINS_PER_NAT), 0), _BINS - 1)
