"""Runs of words that people or the gazetteer know as one name, such as Addis Ababa."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bootstrapping.names.bases import Cut, cuts
from bootstrapping.names.known import WELL_KNOWN
from bootstrapping.names.saved import Saved
from bootstrapping.names.tokens import DOTS, HYPHENS, Case, Token
from bootstrapping.names.usage import LONGEST_PREFIX, Usage

_MOST_TOKENS = 10


class Phrase(NamedTuple):
    start: int
    stop: int
    cut: Cut


def phrases_of(line: Sequence[Token], usage: Usage, saved: Saved) -> Iterator[Phrase]:
    """From the left, and the longest first."""
    openings = (usage.known.first_words, saved.first_words, saved.glossary.first_words(saved.model))
    done = 0
    for start, token in enumerate(line):
        if start < done or token.case is Case.SMALL:
            continue
        bare = {(token.key or token.text)[cut:] for cut in range(LONGEST_PREFIX + 1)}
        if not all(map(bare.isdisjoint, openings)) and (found := _from(line, start, usage, saved)):
            done = found.stop
            yield found


def _from(line: Sequence[Token], start: int, usage: Usage, saved: Saved) -> Phrase | None:
    keys, runs = [], []
    for stop, token in enumerate(line[start : start + _MOST_TOKENS], start + 1):
        if token.text[0].isalnum():
            keys.append(token.key or saved.model.key(token.text))
            runs.append((stop, " ".join(keys)))
        elif token.text not in DOTS and token.text not in HYPHENS:
            break
    least = 0 if line[start].has_capital else WELL_KNOWN
    for stop, key in reversed(runs[1:]):
        found = [
            cut
            for cut in cuts(key, usage, saved, is_name=True)
            if cut.base in saved or usage.known.odds(cut.base) > least
            if cut.base.count(" ") == key.count(" ")
        ]
        if found and not saved.is_no_name(key):
            return Phrase(start, stop, max(found, key=lambda cut: cut.log_chance))
    return None
