"""The words and sentences of an English text, cut as recognisers were trained to see them."""

from collections.abc import Iterator
from typing import NamedTuple

import regex
from anyascii import anyascii

from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.scripts import LATIN, in_script

_LETTERS = r"[\p{Latin}\p{Nd}][\p{Latin}\p{Nd}\p{M}\u00ad]*+"
_CLITIC = r"['’](?i:s|d|ll|re|ve)\b"
_token = regex.compile(
    r"(?:\p{Lu}\.){2,}"  # U.S.
    rf"|{_CLITIC}"
    rf"|{_LETTERS}(?:(?!{_CLITIC})['’]{_LETTERS})*+"  # O'Brien
    r"|[[\p{L}\p{M}]--\p{Latin}]++"
    r"|(?=\S)\X",
    regex.VERSION1,
)
_line_break = regex.compile(r"[\n\r\t\u2028\u2029]")
_not_alphanumeric = regex.compile("[^a-z0-9]")
# A full stop after a word as short as St or Mrs does not end a sentence.
_LONGEST_ABBREVIATION = 3


class Token(NamedTuple):
    """Also a number or a punctuation mark."""

    text: str  # clean
    start: int
    stop: int

    @property
    def is_latin(self) -> bool:
        return in_script(self.text, LATIN)

    @property
    def key(self) -> str:
        """Without case or accents; empty for punctuation."""
        if self.text == "&":
            return "and"
        is_word = self.is_latin or self.text.isdecimal()
        return _not_alphanumeric.sub("", anyascii(self.text).lower()) if is_word else ""


def words_of(text: str) -> Iterator[Token]:
    for match in _token.finditer(text):
        if cleaned := clean(match[0][:MAX_NAME_LENGTH]):
            yield Token(cleaned.replace("’", "'"), *match.span())


def sentences_of(text: str) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for word in words_of(text):
        if sentence and _ends(sentence, text[sentence[-1].stop : word.start], word):
            yield sentence
            sentence = []
        sentence.append(word)
    if sentence:
        yield sentence


def _ends(sentence: list[Token], gap: str, following: Token) -> bool:
    if _line_break.search(gap):
        return True
    if not (gap and sentence[-1].text in ".!?" and following.text[0].isupper()):
        return False
    before = sentence[-2].text if sentence[1:] else ""
    return not (before.istitle() and len(before) <= _LONGEST_ABBREVIATION)
