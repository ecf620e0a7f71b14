"""What to ask a speaker, so that the most rows are finished for the least effort.

An answer about a whole name finishes its rows, and teaches its words and how they are put together.
An answer about a word is cheaper, and mends only that word's share of the doubt in each row.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from bootstrapping.sheets.spelling import Spelt
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from bootstrapping.model import Model

# How often a word's answer is also right for another row that has the word.
_CARRIES_OVER = 0.8
# Five spellings hold the right one about as often as the first one's confidence to this power.
_AMONG_FIVE = 0.35
# In taps: mending a spelling that was not shown, and how that grows with the doubt.
_MENDING, _MENDING_A_DOUBT = 4.0, 1.0
_LEAST, _MOST = 0.001, 0.99  # of a confidence


class Item(NamedTuple):
    text: str  # a name, or one of its words
    rows: float  # how many the answer is expected to put right


class _Name(NamedTuple):
    rest: float  # the wrong rows that are expected for other causes than its words
    shares: dict[str, float]  # and those for each word
    cost: float


def agenda(model: Model, spelt: Mapping[str, Spelt], counts: Mapping[str, int]) -> Iterator[Item]:
    """The best first, for names that no person has spelt. Each takes those before as answered."""
    names: dict[str, _Name] = {}
    worth = defaultdict[str, float](float)
    words: dict[str, tuple[str, float]] = {}  # those that can stand alone: as written, and cost
    for text, (spelling, guesses) in spelt.items():
        if not (guesses or can_be_asked(model, text)):
            continue
        doubt = _doubt(spelling.confidence or 0)
        wrong = counts[text] * (1 - math.exp(-doubt))
        doubts = {key: _doubt(confidence) for key, confidence in guesses}
        scale = _CARRIES_OVER * wrong / max(sum(doubts.values()), doubt)
        shares = {key: scale * each for key, each in doubts.items()}
        names[text] = _Name(wrong - sum(shares.values()), shares, _cost(doubt))
        for key, share in shares.items():
            worth[key] += share
        if " " in text and not doubts.keys() <= words.keys():
            for part in model.direction.parsers[0].parse(text).parts:
                if part.key in doubts and part.text not in spelt:
                    words.setdefault(part.key, (part.text, _cost(doubts[part.key])))

    def gain(subject: str, is_word: bool) -> float:
        if is_word:
            return worth[subject]
        return names[subject].rest + sum(worth[key] for key in names[subject].shares)

    def rank(subject: str, is_word: bool) -> tuple[float, str, bool]:
        cost = words[subject][1] if is_word else names[subject].cost
        return -gain(subject, is_word) / cost, subject, is_word

    heap = [*(rank(text, False) for text in names), *(rank(key, True) for key in words)]
    heapq.heapify(heap)
    while heap:
        _, subject, is_word = ranked = heapq.heappop(heap)
        # Gains only fall, so one that has not changed is still the best.
        if (now := rank(subject, is_word)) != ranked:
            heapq.heappush(heap, now)
        elif rows := gain(subject, is_word):
            yield Item(words[subject][0] if is_word else subject, rows)
            for key in [subject] if is_word else names[subject].shares:
                worth[key] = 0


def can_be_asked(model: Model, name: str) -> bool:
    return len(name) <= MAX_NAME_LENGTH and model.reads(name)


def _doubt(confidence: float) -> float:
    return -math.log(min(max(confidence, _LEAST), _MOST))


def _cost(doubt: float) -> float:
    shown = math.exp(-_AMONG_FIVE * doubt)
    return shown + (1 - shown) * (_MENDING + _MENDING_A_DOUBT * doubt)
