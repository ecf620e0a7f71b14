"""A text's words and marks, with what their capitals say."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import regex

from bootstrapping.model import Model
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.scripts import in_script, is_unspaced
from bootstrapping.text.words import token_spans

HYPHENS = frozenset("-‐‑־֊")
DOTS = frozenset(".․॰")
_INSIDE_A_SENTENCE = frozenset(",،՝;(/)»”") | HYPHENS
_LONGEST_INITIAL = 2
_LONGEST_ACRONYM = 5
_letter_or_word = regex.compile(r"[\p{Latin}\d]+|(?=\S)\X")


class Case(Enum):
    NONE = auto()  # the script has no capitals, or the text uses none
    SMALL = auto()
    CAPITAL = auto()  # by the writer's choice
    FORCED = auto()  # as any word would have there: after a full stop, or in a headline
    ACRONYM = auto()


class Token(NamedTuple):
    start: int
    stop: int
    text: str  # clean
    key: str  # empty for marks, numbers and other scripts
    case: Case

    @property
    def has_capital(self) -> bool:
        return self.case not in (Case.NONE, Case.SMALL)


def tokens_of(lines: Iterable[str], model: Model, *, are_names: bool = False) -> list[list[Token]]:
    """Where the lines `are_names`, their capitals tell nothing more."""
    spans = _letter_spans if is_unspaced(model.script) else token_spans

    @cache
    def read(raw: str) -> tuple[str, str]:
        text = clean(raw[:MAX_NAME_LENGTH]) or raw[0]
        is_word = in_script(text, model.script) and not any(map(str.isdecimal, text))
        return text, model.key(text) if is_word else ""

    cut = [[Token(a, b, *read(line[a:b]), Case.NONE) for a, b in spans(line)] for line in lines]
    if are_names:
        return [
            [t._replace(case=Case.CAPITAL) if t.text[0].isupper() else t for t in s] for s in cut
        ]
    if not any(token.key and token.text[0].isupper() for line in cut for token in line):
        return cut
    return [[t._replace(case=_case(line, at)) for at, t in enumerate(line)] for line in cut]


def is_initial(line: Sequence[Token], at: int) -> bool:
    """A letter or two with a full stop. Without capitals, one letter, or that before a slash."""
    token, mark = line[at], line[at + 1].text if line[at + 1 : at + 2] else ""
    if token.case is Case.NONE:
        return len(token.key) == 1 and (mark in DOTS or mark == "/")
    return token.text.istitle() and 0 < len(token.key) <= _LONGEST_INITIAL and mark in DOTS


def _letter_spans(line: str) -> Iterator[tuple[int, int]]:
    """A recogniser of a script without spaces tags each letter."""
    return (match.span() for match in _letter_or_word.finditer(line))


def _case(line: Sequence[Token], at: int) -> Case:
    text = line[at].text
    if not line[at].key or not (text[0].isupper() or text[0].islower()):
        return Case.NONE
    if text[0].islower():
        return Case.SMALL
    if text[1:] and text.isupper():
        near = [t.text for t in line[max(at - 2, 0) : at + 3] if t.key and t.text[1:]]
        is_shouted = len(text) > _LONGEST_ACRONYM or all(map(str.isupper, near))
        return Case.FORCED if is_shouted else Case.ACRONYM
    if not any(token.key for token in line[max(at - 3, 0) : at]):
        return Case.FORCED
    before = line[at - 1].text
    follows_an_initial = before in DOTS and at > 1 and len(line[at - 2].key) == 1
    is_inside = before[0].isalnum() or before in _INSIDE_A_SENTENCE or follows_an_initial
    return Case.CAPITAL if is_inside else Case.FORCED
