"""Pair a name's parts with a title's letters, in any order and whatever the spacing.

The search reads the title from left to right. A step pairs a span with the letters that come next,
or passes over a word. The best steps give the evidence.
"""

from typing import Any, NamedTuple

import numpy as np

from bootstrapping.linking.evidence import CLUES, Clue
from bootstrapping.linking.lattices import Lattices
from bootstrapping.linking.packed import Lists
from bootstrapping.linking.spellings import Spellings
from bootstrapping.linking.title_words import TitleWords
from bootstrapping.runtime.jit import Array, compiled, float32, inlined, int64
from bootstrapping.symbols.batches import END, SIGNS, SYMBOL_BITS, SYMBOLS
from bootstrapping.symbols.graphemes import MAX_CHUNK, expected_gaps

SPAN = np.dtype(
    [
        ("mention", np.int64),
        ("part", np.int64),
        ("start", np.int64),  # in atoms
        ("stop", np.int64),
        ("log_probability", np.float64),
        ("is_initial", np.bool_),
        ("is_spelt", np.bool_),
    ],
    align=True,
)

_MOST_LETTERS = 160  # of a title
_BEAM = 6
# The chance of a string of letters is scaled up for each one, so that one floor suits any length.
_PER_LETTER, _FLOOR, _FLOOR_INSIDE_A_WORD = 8.0, 1e-4, 0.5
_SCALES = _PER_LETTER ** np.arange(_MOST_LETTERS + 1)
_LEAST_GUESS, _GUESSES_WORTH = 1e-3, 0.1
_LEAST_FIRST_LETTER, _SURELY_DROPPED, _SURELY_SPELT = 0.02, 0.1, 0.1
# [whether it repeats the letter before, symbol]: the chance of a letter that no chunk accounts for
_ADDED = np.array(
    [
        [0, *(least + 0.4 * expected_gaps()[sign] if sign.islower() else 0 for sign in SIGNS)]
        for least in (0, 0.06)
    ]
)
_FAR = 8.0  # in nats
# In log odds against leaving both sides unpaired. These choose the steps, and no more.
_PAIRED, _RARITY, _SPLIT, _MOVED, _INITIAL = 10.0, 0.8, 2.0, 1.5, 8.0
_SOUND, _NEXT, _GUESSED, _SAID = range(4)  # rows of chances, by where the letters stop
_SPELT, _NATIVE_INITIAL, _ENGLISH_INITIAL, _PASSED = range(4)

# One for each letter of the title in hand, and one for its end.
_LETTER = np.dtype(
    [
        ("symbol", np.int64),
        ("ahead", np.int64),  # the letters from here on, packed as a chunk is
        ("added", np.float32),  # the scaled chance that a writer adds it in a gap
        ("word", np.int64),  # its place in the title
        ("word_end", np.int64),
        ("is_start", np.bool_),
        ("rarity", np.float64),  # of the letters before it
    ],
    align=True,
)
# A step, with the score and the atoms of all the steps up to it.
_STEP = np.dtype(
    [
        ("kind", np.int64),
        ("span", np.int64),
        ("start", np.int64),  # in letters
        ("stop", np.int64),
        ("sound", np.float64),
        ("guessed", np.float64),
        ("said", np.float64),
        ("score", np.float64),
        ("atoms", np.int64),
        ("last_atom", np.int64),
        ("parent", np.int64),  # its place among the steps that stop where this one starts
    ],
    align=True,
)


class Names(NamedTuple):
    """A batch. Name n has the spans from first_spans[n] up to first_spans[n + 1], and so on."""

    first_spans: Array
    spans: Array  # see SPAN
    first_atoms: Array
    missing: Array  # [atom, clue]: the evidence if it is left over
    added: Lists  # the title words that the pairs add to such a name
    spellings: Spellings
    lattices: Lattices


class _Ways(NamedTuple):
    """The best ways to account for the letters before each position, by their last steps."""

    steps: Array  # [position, way]
    counts: Array  # [position]


@compiled
def gather_evidence(names: Names, words: TitleWords, titles: Lists) -> Array:
    """[place in titles, clue], for each name and each of its titles."""
    evidence = np.zeros((len(titles.items), CLUES), np.float32)
    letters = np.zeros(_MOST_LETTERS + 1, _LETTER)
    ways = _Ways(np.zeros((len(letters), _BEAM), _STEP), np.zeros(len(letters), np.int64))
    rows, step = np.zeros((4, len(letters)), np.float32), np.zeros(1, _STEP)[0]
    for name in range(len(titles.starts) - 1):
        spans = names.spans[names.first_spans[name] : names.first_spans[name + 1]]
        for place in range(titles.starts[name], titles.starts[name + 1]):
            title, clues = titles.items[place], evidence[place]
            size = _lay_out(words, title, letters)
            _search(names, spans, letters, size, ways, rows, step)
            _add_steps(names, name, words, title, letters, size, ways, clues)
            _add_whole(words, title, clues)
    return evidence


@inlined
def _lay_out(words: TitleWords, title: int, letters: Array) -> int:
    size, rarity, place = 0, 0.0, 0
    first = words.of_title.starts[title]
    for word in words.of_title.items[first : words.of_title.starts[title + 1]]:
        start, length = words.text.starts[word], words.text.stops[word] - words.text.starts[word]
        if size + length > _MOST_LETTERS:
            break
        for at in range(length):
            letter = letters[size + at]
            letter["symbol"], letter["is_start"] = words.text.symbols[start + at], at == 0
            letter["word"], letter["word_end"] = place, size + length
            is_doubled = at and letter["symbol"] == letters[size + at - 1]["symbol"]
            letter["added"] = _PER_LETTER * _ADDED[int64(is_doubled), letter["symbol"]]
            letter["rarity"] = rarity
            rarity += words.facts[word]["rarity"] / length
        size, place = size + length, place + 1
    end = letters[size]
    end["symbol"], end["ahead"], end["word"], end["is_start"] = END, 0, place, True
    end["rarity"] = rarity
    for at in range(size - 1, -1, -1):
        ahead = letters[at + 1]["ahead"] << SYMBOL_BITS | letters[at]["symbol"]
        letters[at]["ahead"] = ahead & ((1 << SYMBOL_BITS * MAX_CHUNK) - 1)
    return size


@inlined
def _search(
    names: Names, spans: Array, letters: Array, size: int, ways: _Ways, rows: Array, step: Any
) -> None:
    for at in range(size + 1):
        ways.counts[at] = 0
    root = ways.steps[0, 0]
    root["score"], root["atoms"], root["last_atom"], ways.counts[0] = 0.0, 0, 0, 1
    for start in range(size):
        letter, step["start"] = letters[start], start
        used = -1  # by every way to get here
        for way in range(ways.counts[start]):
            used &= ways.steps[start, way]["atoms"]
        if letter["is_start"]:
            step["kind"], step["stop"] = _PASSED, letter["word_end"]
            _extend(ways, step, 0.0, 0, 0)
        for row, span in enumerate(spans):
            if not used & ((1 << span["stop"]) - (1 << span["start"])):
                step["span"] = row
                _try_spelling(names, span, letters, size, ways, rows, step)
                if letter["is_start"]:
                    _try_initial(names, span, letter, rows[_SAID, start + 1], ways, step)


@inlined
def _try_spelling(
    names: Names, span: Any, letters: Array, size: int, ways: _Ways, rows: Array, step: Any
) -> None:
    start, first = step["start"], letters[step["start"]]
    last = _forward(names.lattices, span["part"], letters, start, size, rows)
    last = _look_up(names.spellings, span["part"], letters, start, last, rows)
    for stop in range(start + 1, last + 1):
        guessed, said, end = rows[_GUESSED, stop], rows[_SAID, stop], letters[stop]
        is_whole = first["is_start"] and end["is_start"]
        if not (rows[_SOUND, stop] > (0 if is_whole else _FLOOR_INSIDE_A_WORD) or guessed or said):
            continue
        is_abbreviated = is_whole and span["is_initial"] != (stop == start + 1)
        if is_abbreviated and guessed + said < _SURELY_SPELT:
            continue  # or a short word would pass for a poor spelling of its initial
        chance = rows[_SOUND, stop] / _SCALES[stop - start] + said + _GUESSES_WORTH * guessed
        sound = np.log(chance + 1e-300)
        gain = sound + _RARITY * (end["rarity"] - first["rarity"]) + span["log_probability"] / 2
        gain -= _SPLIT * (letters[stop - 1]["word"] - first["word"])
        if gain + _PAIRED > 0:
            # The reward is for explaining a word, and is not given again to parts that share it.
            gain += _PAIRED * first["is_start"]
            step["kind"], step["stop"], step["sound"] = _SPELT, stop, sound
            step["guessed"], step["said"] = guessed, said
            _extend(ways, step, gain, span["start"], span["stop"])


@inlined
def _try_initial(names: Names, span: Any, letter: Any, said: float, ways: _Ways, step: Any) -> None:
    """One side has an initial where the other has the word."""
    if span["is_initial"] == (letter["word_end"] == step["start"] + 1):
        return
    chance = names.lattices.first_letters[span["part"], letter["symbol"]]
    chance = max(chance, said) if span["is_initial"] else chance
    if chance > _LEAST_FIRST_LETTER and letter["symbol"] < SYMBOLS:
        step["kind"] = _NATIVE_INITIAL if span["is_initial"] else _ENGLISH_INITIAL
        step["stop"], step["sound"] = letter["word_end"], np.log(chance)
        gain = step["sound"] + _INITIAL + span["log_probability"] / 2
        _extend(ways, step, gain, span["start"], span["stop"])


@inlined
def _forward(
    lattices: Lattices, part: int, letters: Array, start: int, size: int, rows: Array
) -> int:
    """Fills the row of sounds, by the forward algorithm. Gives the last stop that it filled."""
    now, then = rows[_SOUND], rows[_NEXT]
    low = high = start
    now[start] = 1
    for slot in range(lattices.starts[part], lattices.stops[part]):
        reach = min(high + MAX_CHUNK, size)
        for at in range(low, reach + 1):
            then[at] = 0
        for at in range(low, high + 1):
            chance, symbol = now[at], letters[at]["symbol"]
            if chance < _FLOOR:
                continue
            then[at] += chance * lattices.letters[slot, END]
            if at == size:
                break
            then[at + 1] += chance * lattices.letters[slot, symbol] * float32(_PER_LETTER)
            if lattices.begun_by[slot] >> symbol & 1:
                for option in range(lattices.longer[slot], lattices.longer[slot + 1]):
                    length = lattices.sizes[option]
                    ahead = letters[at]["ahead"] & ((1 << SYMBOL_BITS * length) - 1)
                    if ahead == lattices.chunks[option]:
                        then[at + length] += chance * lattices.chances[option] * _SCALES[length]
        top = float32(0)
        for at in range(low, reach + 1):
            if at > low and (slot - lattices.starts[part]) % 2 == 0:
                then[at] += then[at - 1] * letters[at - 1]["added"]
            now[at] = then[at]
            top = max(top, then[at])
        if top < _FLOOR:
            return start
        floor, high = max(_FLOOR, top * _FLOOR), reach
        while now[low] < floor:
            low += 1
        while now[high] < floor:
            high -= 1
    for at in range(start, low):
        now[at] = 0
    return high


@inlined
def _look_up(
    spellings: Spellings, part: int, letters: Array, start: int, last: int, rows: Array
) -> int:
    """Fills the rows of guessed and said spellings with the shares of those that fit here."""
    for at in range(start, last + 1):
        rows[_GUESSED, at] = rows[_SAID, at] = 0
    rows[_SAID, start + 1] = 0
    for row in range(spellings.starts[part], spellings.starts[part + 1]):
        length = 0
        while spellings.text[row, length] == letters[start + length]["symbol"] != END:
            length += 1
        if length and spellings.text[row, length] == END:
            while last < start + length:
                last += 1
                rows[_SOUND, last] = rows[_GUESSED, last] = rows[_SAID, last] = 0
            rows[_SAID if spellings.is_said[row] else _GUESSED, start + length] += spellings.shares[
                row
            ]
    return last


@inlined
def _extend(ways: _Ways, step: Any, gain: float, first: int, stop: int) -> None:
    """Add the step, which uses the atoms from first up to stop, to each way that has them free."""
    atoms, rivals = (1 << stop) - (1 << first), ways.steps[step["stop"]]
    for parent in range(ways.counts[step["start"]]):
        before = ways.steps[step["start"], parent]
        if before["atoms"] & atoms:
            continue
        step["score"] = before["score"] + gain - _MOVED * (0 < stop <= before["last_atom"])
        step["atoms"], step["parent"] = before["atoms"] | atoms, parent
        step["last_atom"] = stop or before["last_atom"]
        # It takes the place of a way with the same atoms, or else a free place, or the worst's.
        count, worst = ways.counts[step["stop"]], 0
        for way in range(count):
            if rivals[way]["atoms"] == step["atoms"]:
                worst = way
                break
            if rivals[way]["score"] < rivals[worst]["score"]:
                worst = way
        else:
            if count < _BEAM:
                worst, rivals[count]["score"] = count, -1e30
                ways.counts[step["stop"]] += 1
        if step["score"] > rivals[worst]["score"]:
            rivals[worst] = step


@inlined
def _add_steps(
    names: Names,
    name: int,
    words: TitleWords,
    title: int,
    letters: Array,
    size: int,
    ways: _Ways,
    clues: Array,
) -> None:
    """The evidence of the best way, from its last step back to its first."""
    way, ends = 0, ways.steps[size]
    for other in range(ways.counts[size]):
        if ends[other]["score"] > ends[way]["score"]:
            way = other
    for atom in range(names.first_atoms[name + 1] - names.first_atoms[name]):
        if not ends[way]["atoms"] >> atom & 1:
            for clue in range(CLUES):
                clues[clue] += names.missing[names.first_atoms[name] + atom, clue]
    added = names.added.items[names.added.starts[name] : names.added.starts[name + 1]]
    at, last, following, descents = size, -1, -1, 0
    while at:
        step = ways.steps[at, way]
        at, way = step["start"], step["parent"]
        if step["kind"] == _PASSED:
            _add_extra(words, title, letters[at]["word"], added, clues)
            continue
        span = names.spans[names.first_spans[name] + step["span"]]
        _add_pair(span, names.lattices.best[span["part"]], letters, step, clues)
        descents += 0 <= following < span["start"]
        following, last = span["start"], span["start"] if last < 0 else last
    if descents:
        clues[Clue.ROTATED] = descents == 1 and last < following
        clues[Clue.SHUFFLED] = 1 - clues[Clue.ROTATED]


@inlined
def _add_pair(span: Any, best: float, letters: Array, step: Any, clues: Array) -> None:
    if step["kind"] != _SPELT:
        clues[Clue.INITIAL_SOUND] += step["sound"]
        clues[Clue.NATIVE_INITIAL] += step["kind"] == _NATIVE_INITIAL
        clues[Clue.ENGLISH_INITIAL] += step["kind"] == _ENGLISH_INITIAL
        return
    first, end = letters[step["start"]], letters[step["stop"]]
    doubt = -np.log(step["guessed"] + step["said"] + _LEAST_GUESS)
    clues[Clue.PAIRED] += 1
    clues[Clue.BEST_SOUND] += best
    clues[Clue.WORST_SOUND] = max(clues[Clue.WORST_SOUND], best - step["sound"])
    clues[Clue.GUESSED] -= doubt + np.log(_LEAST_GUESS)
    clues[Clue.WORST_GUESSED] = max(clues[Clue.WORST_GUESSED], doubt)
    clues[Clue.SAID] += step["said"] * span["is_spelt"]
    clues[Clue.CARRIED] += not span["is_spelt"]
    clues[Clue.LETTERS] += step["stop"] - step["start"]
    clues[Clue.RARITY] += end["rarity"] - first["rarity"]
    clues[Clue.WORDS] += end["word"] - first["word"]
    clues[Clue.JOINED] += not first["is_start"]
    clues[Clue.SPLIT] += letters[step["stop"] - 1]["word"] - first["word"]


@inlined
def _add_extra(words: TitleWords, title: int, place: int, added: Array, clues: Array) -> None:
    word = words.of_title.items[words.of_title.starts[title] + place]
    facts = words.facts[word]
    is_honorific = facts["is_honorific"]
    for each in added:
        is_honorific |= each == word
    if place >= words.sizes[title]:
        clues[Clue.EXTRA_QUALIFIER] = 1
    elif facts["is_number"]:
        clues[Clue.EXTRA_NUMBER] += 1
    elif is_honorific:
        clues[Clue.EXTRA_HONORIFIC] += 1
    elif words.text.stops[word] == words.text.starts[word] + 1:
        clues[Clue.EXTRA_INITIAL] += 1
    else:
        clues[Clue.EXTRA] += 1
        clues[Clue.EXTRA_MIDDLE] += 0 < place < words.sizes[title] - 1
        clues[Clue.EXTRA_TRANSLATED] += facts["is_translated"]
        clues[Clue.EXTRA_EVERYDAY] += facts["everyday"]


@inlined
def _add_whole(words: TitleWords, title: int, clues: Array) -> None:
    missing = clues[Clue.MISSING] + clues[Clue.MISSING_INITIAL] > _SURELY_DROPPED
    extra = clues[Clue.EXTRA] + clues[Clue.EXTRA_INITIAL] > 0
    numbers = clues[Clue.MISSING_NUMBER] + clues[Clue.EXTRA_NUMBER]
    if clues[Clue.PAIRED] and not (missing or extra or numbers):
        clues[Clue.PERFECT] = np.exp(-clues[Clue.WORST_GUESSED])
    if missing and extra:
        clues[Clue.REPLACED] = 1
        clues[Clue.OTHER_INITIAL] = clues[Clue.MISSING_INITIAL] + clues[Clue.EXTRA_INITIAL] > 0
        clues[Clue.REPLACED_GUESSED] = clues[Clue.GUESSED]
        clues[Clue.REPLACED_EVERYDAY] = clues[Clue.EXTRA_EVERYDAY]
    clues[Clue.FAR_SOUND] = max(clues[Clue.WORST_SOUND] - _FAR, 0)
    clues[Clue.UNEVEN] = abs(clues[Clue.MISSING] - clues[Clue.EXTRA])
    if missing or extra or clues[Clue.SHUFFLED]:
        clues[Clue.LOOSE_INITIAL] = clues[Clue.NATIVE_INITIAL] + clues[Clue.ENGLISH_INITIAL]
    clues[Clue.SHORTER] = missing and not extra
    clues[Clue.LONGER] = extra and not missing
    clues[Clue.LONE_WORD] = (missing or extra) and clues[Clue.WORDS] < 2
    clues[Clue.OTHER_NUMBER] = min(clues[Clue.MISSING_NUMBER], clues[Clue.EXTRA_NUMBER])
    clues[Clue.FAME] = words.fame[title]
    clues[Clue.CHANCE] = 1
    clues[Clue.LIST_SIZE] = np.log(len(words.sizes))
