"""Find the few titles worth a close look: those with words that sound like the name's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.search import look_up
from bootstrapping.dictionary.word_list import MAX_ENTRY_LETTERS
from bootstrapping.linking.index import TitleIndex
from bootstrapping.linking.mentions import Mention
from bootstrapping.linking.packed import Lists, Texts
from bootstrapping.linking.phonetic_keys import edit_costs, plain, sound_keys
from bootstrapping.linking.spellings import Reading, Spellings
from bootstrapping.linking.terms import LONGEST_RUN, Terms
from bootstrapping.linking.title_words import TitleWords
from bootstrapping.linking.titles import MOST_WORDS
from bootstrapping.runtime.jit import Array, compiled, inlined, int64
from bootstrapping.symbols.batches import SYMBOLS

_SUBSTITUTION = edit_costs()  # [symbol, symbol]; END stands for no letter
_COMPARED = 200  # terms with one key
_FARTHEST, _FARTHER = 0.6, 0.22  # in edits, and more for each letter
_REMEMBERED = (1 << 12) - 1
_JOINED, _JOINED_PLANS = 3, 2  # spellings of a run of parts, and plans that runs come from
_LIKELY_FIRST_LETTER = 0.05

# In log odds. These only choose the titles to look at, and were chosen on the development queries.
_FUZZY, _EDIT = 2.0, 3.0
_MARGIN = 12.0  # below a probe's best term
_RARITY, _LETTER = 0.4, 1.3
_LEFT_OVER, _TRANSLATED, _FIRST_LETTER, _FAME = 2.5, 1.5, 1.5, 0.05
_LEAST_SHARE = 0.2  # of a spelling against the likeliest


class Hits(NamedTuple):
    """Name n has the rows from starts[n] up to starts[n + 1]: parts, then runs, each best first."""

    starts: Array
    terms: Array
    atoms: Array  # a bit for each that the term accounts for
    gains: Array


class Beginnings(NamedTuple):
    """Name n has the spans from starts[n] up to starts[n + 1]."""

    starts: Array
    atoms: Array
    letters: Array  # a bit for each symbol that may begin the span's spelling


def retrieve(
    index: TitleIndex,
    mentions: Sequence[Mention],
    spans: Array,
    spellings: Spellings,
    readings: Sequence[Reading],
    first_letters: Array,
    most: int,
) -> Lists:
    """Each mention's titles."""
    atoms = (np.int64(1) << spans["stop"]) - (np.int64(1) << spans["start"])
    starts = np.searchsorted(spans["mention"], np.arange(len(mentions) + 1))
    # A probe is a part, or a run of one mention's parts that a title may write as one word.
    probes = [reading.likeliest for reading in readings]
    uses = list(zip(spans["mention"].tolist(), spans["part"].tolist(), atoms.tolist(), strict=True))
    for number, (mention, start) in enumerate(zip(mentions, starts.tolist(), strict=False)):
        for run in _runs(mention):
            own = [uses[start + span] for span in run]
            uses.append((number, len(probes), sum(bits for _, _, bits in own)))
            probes.append(_joined([probes[part] for _, part, _ in own]))
    probes = [[each for each in some if each[0] >= _LEAST_SHARE * some[0][0]] for some in probes]
    found = _terms_of(index, probes, spellings)
    hits = _hits(*found, np.array(uses, np.int64).reshape(-1, 3), len(readings), len(mentions))
    symbols = np.arange(1, first_letters.shape[1])
    begins = (first_letters[:, 1:] > _LIKELY_FIRST_LETTER) @ (1 << symbols)
    beginnings = Beginnings(starts, atoms, begins[spans["part"]])
    return Lists(*_best_titles(index.terms, index.words, hits, beginnings, most))


def _runs(mention: Mention) -> Iterator[tuple[int, ...]]:
    runs = (
        tuple(plan[start : start + size])
        for plan in mention.plans[:_JOINED_PLANS]
        for size in range(2, len(plan) + 1)
        if size <= LONGEST_RUN or size == len(plan)
        for start in range(len(plan) - size + 1)
    )
    return iter(dict.fromkeys(runs))


def _joined(parts: list[list[tuple[float, str]]]) -> list[tuple[float, str]]:
    joined = parts[0][:_JOINED]
    for following in parts[1:]:
        both = [(p * q, a + b) for p, a in joined for q, b in following[:_JOINED]]
        joined = sorted(both, reverse=True)[:_JOINED]
    return joined


def _terms_of(
    index: TitleIndex, probes: list[list[tuple[float, str]]], spellings: Spellings
) -> tuple[Array, Array, Array]:
    """Where each probe's rows start, its terms, and their gains."""
    is_spelt = (spellings.text < SYMBOLS).all(axis=1, keepdims=True)  # the tables have no digits
    entries, _ = look_up(index.tables, spellings.text * is_spelt)
    listed = np.flatnonzero(entries >= 0)
    texts = Texts.of(plain([text for some in probes for _, text in some]))
    slipping = sum(map(len, probes[: len(spellings.starts) - 1]))  # the parts, and not the runs
    rows, near, distances = _near_terms(index.terms, texts, *sound_keys(texts, slipping))
    owners = np.concatenate(
        [
            np.searchsorted(spellings.starts, listed, "right") - 1,
            np.repeat(np.arange(len(probes)), list(map(len, probes)))[rows],
        ]
    )
    terms = np.concatenate([entries[listed], near])
    shares = np.array([share for some in probes for share, _ in some])
    gains = np.log(np.concatenate([spellings.shares[listed], shares[rows]]) + 1e-30)
    gains[len(listed) :] -= _FUZZY + _EDIT * distances
    letters = np.array([len(some[0][1]) if some else 0 for some in probes])
    gains += _RARITY * index.terms.rarity[terms] + _LETTER * letters[owners]
    best = np.zeros(len(probes))
    np.maximum.at(best, owners, gains)
    kept = np.flatnonzero(gains > np.maximum(best[owners] - _MARGIN, 0))
    kept = kept[np.argsort(owners[kept], kind="stable")]
    return np.searchsorted(owners[kept], np.arange(len(probes) + 1)), terms[kept], gains[kept]


def _hits(
    starts: Array, terms: Array, gains: Array, uses: Array, parts: int, mentions: int
) -> Hits:
    """From the probes' terms, and rows that say which mention uses a probe for which atoms."""
    owners, probes, atoms = uses.T
    counts = np.diff(starts)[probes]
    use = np.repeat(np.arange(len(uses)), counts)
    rows = np.arange(len(use)) + (starts[probes] - np.cumsum(counts) + counts)[use]
    order = np.lexsort((-gains[rows], probes[use] >= parts, owners[use]))
    use, rows = use[order], rows[order]
    first = np.searchsorted(owners[use], np.arange(mentions + 1))
    return Hits(first, terms[rows], atoms[use], gains[rows])


@compiled
def _near_terms(terms: Terms, texts: Texts, rows: Array, keys: Array) -> tuple[Array, Array, Array]:
    """Compare text rows[i] with the terms of keys[i]. Gives rows, near terms and distances."""
    starts, items = terms.of_key
    buckets = keys % (len(starts) - 1)
    room = np.minimum(starts[buckets + 1] - starts[buckets], _COMPARED).sum()
    owners, found, distances = np.empty(room, np.int64), np.empty(room, np.int32), np.empty(room)
    table = np.empty(MOST_WORDS * MAX_ENTRY_LETTERS * 2 + 1, np.float32)  # x is plainly ks
    compared = np.full(_REMEMBERED + 1, -1, np.int64)  # a text's keys share many of their terms
    count = 0
    for place, bucket in enumerate(buckets):
        spelling = texts.symbols[texts.starts[rows[place]] : texts.stops[rows[place]]]
        farthest = _FARTHEST + _FARTHER * len(spelling)
        for term in items[starts[bucket] : starts[bucket + 1]][:_COMPARED]:
            pair = int64(rows[place]) << 32 | term
            if compared[term & _REMEMBERED] == pair:
                continue
            compared[term & _REMEMBERED] = pair
            other = terms.text.symbols[terms.text.starts[term] : terms.text.stops[term]]
            if abs(len(other) - len(spelling)) > 2 * farthest:
                continue
            distance = _distance(spelling, other, table, farthest)
            if distance <= farthest:
                owners[count], found[count], distances[count] = rows[place], term, distance
                count += 1
    return owners[:count], found[:count], distances[:count]


@inlined
def _distance(one: Array, other: Array, table: Array, farthest: float) -> float:
    """Edit distance, where letters that sound alike are close. It gives up past the farthest."""
    table[0] = 0
    for at in range(len(other)):
        table[at + 1] = table[at] + _SUBSTITUTION[other[at], 0]
    for symbol in one:
        diagonal, dropped = table[0], _SUBSTITUTION[symbol, 0]
        table[0] += dropped
        least = table[0]
        for at in range(len(other)):
            replaced = diagonal + _SUBSTITUTION[symbol, other[at]]
            diagonal = table[at + 1]
            table[at + 1] = min(
                replaced, diagonal + dropped, table[at] + _SUBSTITUTION[other[at], 0]
            )
            least = min(least, table[at + 1])
        if least > farthest:
            return float(least)
    return float(table[len(other)])


@compiled
def _best_titles(
    terms: Terms, words: TitleWords, hits: Hits, beginnings: Beginnings, most: int
) -> tuple[Array, Array]:
    """A title adds up the hits that concern different atoms, while it has words for them."""
    mentions, sizes = len(hits.starts) - 1, words.sizes
    starts, best = np.zeros(mentions + 1, np.int32), np.empty(mentions * most, np.int32)
    slots = np.full(len(sizes), -1, np.int32)  # [title]: its place in the arrays below
    titles, taken = np.empty(len(sizes), np.int32), np.empty(len(sizes), np.int64)
    totals, left = np.empty(len(sizes), np.float32), np.empty(len(sizes), np.int8)
    tried = np.zeros(len(terms.sizes), np.int64)  # [term]: the atoms that it has stood for
    for mention in range(mentions):
        seen = 0
        for hit in range(hits.starts[mention], hits.starts[mention + 1]):
            term, atoms, gain = hits.terms[hit], hits.atoms[hit], hits.gains[hit]
            if tried[term] & atoms:
                continue
            tried[term] |= atoms
            for place in range(terms.titles.starts[term], terms.titles.starts[term + 1]):
                title = terms.titles.items[place]
                slot = slots[title]
                if slot < 0:
                    slots[title] = slot = seen
                    titles[slot], taken[slot], left[slot] = title, 0, sizes[title]
                    totals[slot] = 0
                    seen += 1
                elif taken[slot] & atoms or left[slot] < terms.sizes[term]:
                    if gain > totals[slot]:  # better than all of those that it rules out
                        taken[slot], totals[slot] = atoms, gain
                        left[slot] = sizes[title] - terms.sizes[term]
                    continue
                taken[slot] |= atoms
                totals[slot] += gain
                left[slot] -= terms.sizes[term]
        tried[hits.terms[hits.starts[mention] : hits.starts[mention + 1]]] = 0
        for slot in range(seen):
            title, free = titles[slot], max(left[slot], 0)
            slots[title] = -1
            totals[slot] += _FAME * words.fame[title] - _LEFT_OVER * free
            totals[slot] += _TRANSLATED * min(free, words.translated[title])
        # A first letter is all that an initial has, and often all that a hard word gets right.
        cutoff = np.partition(totals[:seen], seen - most)[seen - most] if seen > most else -np.inf
        close = np.flatnonzero(totals[:seen] >= cutoff - _FIRST_LETTER)
        for slot in close:
            letters = 0
            for span in range(beginnings.starts[mention], beginnings.starts[mention + 1]):
                letters |= 0 if beginnings.atoms[span] & taken[slot] else beginnings.letters[span]
            if left[slot] > 0 and words.first_letters[titles[slot]] & letters:
                totals[slot] += _FIRST_LETTER
        chosen = close[np.argsort(-totals[close])[:most]]
        starts[mention + 1] = starts[mention] + len(chosen)
        best[starts[mention] : starts[mention + 1]] = titles[chosen]
    return starts, best[: starts[-1]]
