"""From the words that are names to whole names, each with its base and its type."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.names.bases import Cut, before_another_word
from bootstrapping.names.evidence import SURE, Judged
from bootstrapping.names.known import Gazetteer
from bootstrapping.names.saved import Saved
from bootstrapping.names.tokens import DOTS, HYPHENS, Case, Token, is_initial
from bootstrapping.names.usage import LONGEST_PREFIX, LONGEST_SUFFIX
from bootstrapping.tagging.spans import Span
from bootstrapping.text.cleaning import clean
from bootstrapping.text.entity_types import ORGANISATION, PERSON, PLACE

# In log odds. A name that is missed costs a reader more than a word that is marked in vain.
_LIKELY = -0.9
_LIKELY_AFTER_A_HYPHEN = -3.0
_SURELY_A_PLACE = 2.0
_SEVERAL_WORDS = -2.0  # for a place, where the gazetteer does not know them
_MOST_TOKENS = 12
_OPENING_QUOTES, _CLOSING_QUOTES = frozenset('«“„"'), frozenset('»”“"')


class Found(NamedTuple):
    start: int  # in the line
    stop: int
    base: str
    type: str


class Line:
    """Finds the names of one judged line."""

    def __init__(self, text: str, judged: Judged, saved: Saved, known: Gazetteer) -> None:
        self._text, self._saved, self._known = text, saved, known
        self._tokens, self._readings, self._odds, self._place_odds, phrases = judged
        self._phrases = {phrase.start: phrase for phrase in phrases}

    def names(self) -> list[Found]:
        """By the odds of its words."""
        runs: list[range] = []
        for unit in self._units():
            if runs and self._joins(runs[-1], unit):
                runs[-1] = range(runs[-1].start, unit.stop)
            else:
                runs.append(unit)
        whole: list[range] = []
        for run in map(self._with_initials, runs):
            while whole and whole[-1].stop > run.start:  # the initials, or a name that ends in one
                run = range(min(run.start, whole.pop().start), run.stop)
            whole.append(run)
        return [self.found(Span(run.start, run.stop, "")) for run in whole]

    def names_among(self, spans: Sequence[Span]) -> list[Found]:
        """A recogniser's, corrected by what people have said."""
        names = [self.found(span) for span in spans]
        names = [n for n in names if not self._saved.is_no_name(self._saved.model.key(n.base))]
        taken = {at for span in spans for at in range(span.start, span.stop)}
        for unit in self._units():
            span = Span(unit.start, unit.stop, "")
            if self._odds[unit.start] >= SURE and taken.isdisjoint(unit):
                names.append(self.found(span))
        return sorted(names)

    def found(self, span: Span) -> Found:
        """Its type is judged here, if the span has none."""
        run = range(span.start, span.stop)
        base = self.base(run)
        key = self._saved.model.key(base)
        kind = self._saved.types.get(key) or span.type or self._type(run, key)
        return Found(self._tokens[run[0]].start, self._tokens[run[-1]].stop, base, kind)

    def base(self, run: range) -> str:
        return clean("".join(self._pieces(run)))

    def _units(self) -> Iterator[range]:
        """The phrases and the single words that are names."""
        at = 0
        while at < len(self._tokens):
            stop = self._phrases[at].stop if at in self._phrases else at + 1
            if self._odds[at] > _LIKELY or self._is_hyphenated(at):
                yield range(at, stop)
            at = stop

    def _is_hyphenated(self, at: int) -> bool:
        """To a name, as Ter is to Petrosyan."""
        return self._odds[at] > _LIKELY_AFTER_A_HYPHEN and any(
            0 <= other < len(self._tokens)
            and self._odds[other] > _LIKELY
            and self._between(*sorted((at, other))) in HYPHENS
            and not self._is_place(other)
            for other in (at - 2, at + 2)
        )

    def _between(self, left: int, right: int) -> str:
        return self._text[self._tokens[left].stop : self._tokens[right].start]

    def _joins(self, run: range, unit: range) -> bool:
        last, first = run[-1], unit[0]
        between = self._between(last, first)
        if unit.stop - run.start > _MOST_TOKENS:
            return False
        if between in HYPHENS:  # but London-Paris is two places
            return not (self._is_place(last) and self._is_place(first))
        if between.strip(" \u00a0") or Case.ACRONYM in (
            self._tokens[at].case for at in (last, first)
        ):
            return False
        ends_in_a_phrase = any(phrase.stop == run.stop for phrase in self._phrases.values())
        if ends_in_a_phrase or first in self._phrases:
            return False
        left, right = before_another_word(self._readings[last]).cut, self._readings[first][0].cut
        # An affix ends a name, unless its words agree, as those of a Russian person do.
        if right.prefix or (left.suffix and (not right.suffix or self._is_place(first))):
            return False
        is_a_place_too = self._is_place(first) and not self._tokens[first].has_capital
        return not (self._is_place(last) or is_a_place_too or self._known.is_country(right.base))

    def _is_place(self, at: int) -> bool:
        base = self._readings[at][0].cut.base if self._readings[at] else ""
        return base in self._known.places and self._place_odds[at] > _SURELY_A_PLACE

    def _with_initials(self, run: range) -> range:
        start = run.start
        while start >= 2 and is_initial(self._tokens, start - 2):
            start -= 2
        return range(start, run.stop)

    def _pieces(self, run: range) -> Iterator[str]:
        """The bases of its words, and what stands between them."""
        at = run.start
        while at < run.stop:
            token, stop, cut = self._tokens[at], at + 1, None
            if (phrase := self._phrases.get(at)) and phrase.stop <= run.stop:
                _, stop, cut = phrase
            elif readings := self._readings[at]:
                cut = (readings[0] if stop == run.stop else before_another_word(readings)).cut
            if at > run.start and token.text not in DOTS:
                yield " " if self._tokens[at - 1].text in DOTS else self._between(at - 1, at)
            written = clean(self._text[token.start : self._tokens[stop - 1].stop])
            yield "." if written in DOTS else self._as_written(written, cut) if cut else written
            at = stop

    def _as_written(self, word: str, cut: Cut) -> str:
        """A key may have more letters than its word, or fewer."""
        if not (cut.prefix or cut.suffix):
            return word
        for start in range(2 * LONGEST_PREFIX + 1) if cut.prefix else [0]:
            for stop in range(len(word), max(len(word) - 2 * LONGEST_SUFFIX - 1, start), -1):
                if self._saved.model.key(word[start:stop]) == cut.base:
                    return word[start:stop]
        return cut.base.title() if word[0].isupper() else cut.base  # The ending changed its stem.

    def _type(self, run: range, key: str) -> str:
        tokens = self._tokens
        words = [at for at in run if tokens[at].key]
        place = self._known.places.get(key)
        if place and (place.is_country or words[1:]):
            return PLACE
        if not place and (tokens[run.start].case is Case.ACRONYM or _is_quoted(tokens, run)):
            return ORGANISATION
        odds = np.mean(self._place_odds[words or run]) + _SEVERAL_WORDS * (len(words) > 1)
        return PLACE if odds > 0 else PERSON


def _is_quoted(tokens: Sequence[Token], run: range) -> bool:
    """As the name of a firm, a club or a newspaper is, where it has a capital."""
    if not (run.start and run.stop < len(tokens) and tokens[run.start].has_capital):
        return False
    return (
        tokens[run.start - 1].text in _OPENING_QUOTES and tokens[run.stop].text in _CLOSING_QUOTES
    )
