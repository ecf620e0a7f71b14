"""The inner loops of linking: title words near a spelling, and titles that hold the matches."""

import numpy as np

from bootstrapping.linking.index import MOST_WORDS, Lists, TitleWords
from bootstrapping.linking.phonetic_keys import edit_costs
from bootstrapping.runtime.jit import Array, compiled, inlined

_SUBSTITUTION = edit_costs()  # [symbol, symbol]; END stands for no letter
_COMPARED = 300  # words of one skeleton
_SCORED = 1500  # titles for each mention

# In log odds, chosen on the development queries.
_EXTRA_WORD, _MISSING_WORD, _MOVED_WORD, _UNMATCHED_WORD = 3.6, 2.3, 1.8, 0.8
_FAME = 0.05  # people mention what English mentions


@compiled
def near_words(
    words: TitleWords, text: Array, rows: Array, buckets: Array
) -> tuple[Array, Array, Array]:
    """Compare text[rows[i]] with the words in buckets[i]. Gives rows, near words and distances."""
    starts, items = words.of_skeleton
    room = np.minimum(starts[buckets + 1] - starts[buckets], _COMPARED).sum()
    owners, found, distances = np.empty(room, np.int64), np.empty(room, np.int32), np.empty(room)
    table = np.empty(words.text.shape[1] + 1, np.float32)
    count = 0
    for place, bucket in enumerate(buckets):
        spelling = text[rows[place]]
        farthest = 0.6 + 0.22 * np.count_nonzero(spelling)
        for word in items[starts[bucket] : starts[bucket + 1]][:_COMPARED]:
            distance = _distance(spelling, words.text[word], table)
            if distance <= farthest:
                owners[count], found[count], distances[count] = rows[place], word, distance
                count += 1
    return owners[:count], found[:count], distances[:count]


@inlined
def _distance(one: Array, other: Array, table: Array) -> float:
    """Edit distance, where letters that sound alike are close."""
    length = 0
    table[0] = 0
    while other[length]:
        table[length + 1] = table[length] + _SUBSTITUTION[other[length], 0]
        length += 1
    for symbol in one:
        if not symbol:
            break
        diagonal, dropped = table[0], _SUBSTITUTION[symbol, 0]
        table[0] += dropped
        for at in range(length):
            replaced = diagonal + _SUBSTITUTION[symbol, other[at]]
            diagonal = table[at + 1]
            table[at + 1] = min(
                replaced, diagonal + dropped, table[at] + _SUBSTITUTION[other[at], 0]
            )
    return float(table[length])


@compiled
def best_titles(
    words: TitleWords, mentions: Array, matches: Lists, gains: Array, top: int
) -> tuple[Array, Array]:
    """[mention, rank]: titles, or -1, and their scores.

    Mention m has the words from mentions[m] up to mentions[m + 1]. Each of those matches a list of
    title words, with gains in log odds.
    """
    titles = np.full((len(mentions) - 1, top), -1, np.int32)
    scores = np.zeros(titles.shape)
    size = len(words.of_title.starts) - 1
    totals, latest = np.zeros(size, np.float32), np.full(size, -1, np.int32)
    touched = np.empty(size, np.int32)
    table = np.zeros((MOST_WORDS, len(words.text)), np.float32)
    taken = np.empty((2, MOST_WORDS), np.bool_)
    for mention in range(len(titles)):
        first, last, seen = mentions[mention], mentions[mention + 1], 0
        for own in range(first, last):
            # A word's matches come best first, so a title's first gain is its highest.
            for match in range(matches.starts[own], matches.starts[own + 1]):
                word = matches.items[match]
                if table[own - first, word]:
                    continue
                table[own - first, word] = gains[match]
                for place in range(words.titles_of.starts[word], words.titles_of.starts[word + 1]):
                    title = words.titles_of.items[place]
                    if latest[title] < first:
                        touched[seen], totals[title] = title, 0
                        seen += 1
                    if latest[title] != own:
                        latest[title] = own
                        totals[title] += gains[match]
        rivals = touched[:seen]
        kept = max(_SCORED, top)
        if seen > kept:
            extra = np.abs(
                words.of_title.starts[rivals + 1] - words.of_title.starts[rivals] - (last - first)
            )
            rivals = rivals[np.argpartition(_MISSING_WORD * extra - totals[rivals], kept)[:kept]]
        exact = np.array([_score(words, title, table, last - first, taken) for title in rivals])
        order = np.argsort(-exact, kind="mergesort")[:top]
        titles[mention, : len(order)], scores[mention, : len(order)] = rivals[order], exact[order]
        for own in range(first, last):
            for match in range(matches.starts[own], matches.starts[own + 1]):
                table[own - first, matches.items[match]] = 0
    return titles, scores


@inlined
def _score(words: TitleWords, title: int, table: Array, own_words: int, taken: Array) -> float:
    """Pair words off, the best gain first and in any order, and charge for those left over."""
    first = words.of_title.starts[title]
    size = words.of_title.starts[title + 1] - first
    for place in range(MOST_WORDS):
        taken[0, place] = taken[1, place] = False
    score = 0.0
    while True:
        best, best_own, best_place = 0.0, -1, -1
        for own in range(own_words):
            for place in range(size):
                gain = table[own, words.of_title.items[first + place]]
                if gain > best and not taken[0, own] and not taken[1, place]:
                    best, best_own, best_place = gain, own, place
        if best_own < 0:
            break
        taken[0, best_own] = taken[1, best_place] = True
        in_place = best_own == best_place or own_words - best_own == size - best_place
        score += best - (0.0 if in_place else _MOVED_WORD)
    for place in range(size):
        word = words.of_title.items[first + place]
        score += _FAME * words.everyday[word]
        if not taken[1, place]:
            score += _FAME * words.everyday[word] - _UNMATCHED_WORD + words.translated[word]
    return score - _EXTRA_WORD * max(size - own_words, 0) - _MISSING_WORD * max(own_words - size, 0)
