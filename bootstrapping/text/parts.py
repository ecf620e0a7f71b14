"""A name as a row of parts, with the punctuation between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from bootstrapping.text.cleaning import clean
from bootstrapping.text.numerals import is_roman
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import LATIN, in_script, script_of
from bootstrapping.text.words import INSIDE_WORDS

_token = regex.compile(rf"([\p{{L}}\p{{M}}〇{INSIDE_WORDS}]+|\p{{N}}+)")
# The separator where a word has been cut. Cleaning takes this character out of any real name.
INSIDE = "\0"
_empty_brackets = regex.compile(r"\(\s*\)")
_DOTS = ".．॰"
_REMEMBERED_TOKENS = 1 << 16


class Kind(StrEnum):
    WORD = "word"
    NUMBER = "number"
    CARRIED = "carried"  # already in the script that the model writes
    UNREADABLE = "unreadable"  # in a third script
    PHRASE = "phrase"  # several parts that people have spelt as one


class Part(NamedTuple):
    kind: Kind
    text: str
    key: str
    dot: str = ""  # the full stop of an initial or an abbreviation

    @property
    def is_spelt(self) -> bool:
        return self.kind is Kind.WORD or self.kind is Kind.PHRASE


class Name(NamedTuple):
    parts: tuple[Part, ...]
    # What stands before each part, and after the last: a space, ", " or nothing.
    separators: tuple[str, ...]

    def written(self, start: int = 0, stop: int | None = None) -> str:
        """The parts from start up to stop, with what stands between them."""
        parts = self.parts[start:stop]
        between = ("", *self.separators[start + 1 :])
        text = "".join(a + b.text + b.dot for a, b in zip(between, parts, strict=False))
        return text.replace(INSIDE, "")

    def key(self, start: int, stop: int) -> str:
        """The match key of the same."""
        key = self.parts[start].key
        for place in range(start + 1, stop):
            is_parted = self.separators[place].strip(INSIDE) or self.parts[place - 1].dot
            key += (" " if is_parted else "") + self.parts[place].key
        return key

    def only(self, kept: Sequence[int]) -> "Name":
        """Without the other parts, and without the punctuation that only they needed."""
        if len(kept) == len(self.parts):
            return self
        bounds = pairwise([-1, *kept, len(self.parts)])
        separators = [_merged(self.separators[a + 1 : b + 1]) for a, b in bounds]
        separators[0], separators[-1] = separators[0].strip(" ,-"), separators[-1].strip(" ,-")
        return Name(tuple(self.parts[at] for at in kept), tuple(separators))


def _merged(separators: Sequence[str]) -> str:
    text = _empty_brackets.sub("", "".join(separators))
    signs = "".join(dict.fromkeys(text.replace(" ", "")))
    if not separators[1:] or " " not in text:
        return signs if separators[1:] else separators[0]
    closing = "".join(sign for sign in signs if sign in "),")
    return closing + " " + "(" * ("(" in signs)


@dataclass(frozen=True)
class Parser:
    """Of the names on one side of the pairs."""

    orthography: Orthography
    script: str
    other_script: str

    def parse(self, name: str) -> Name:
        text = clean(name)
        pieces = _token.split(text)
        parts: list[Part] = []
        separators = [pieces[0]]
        for token, after in zip(pieces[1::2], pieces[2::2], strict=True):
            found = self._parts(token)
            if not found:  # quotation marks alone
                separators[-1] += token + after
                continue
            if parts and self.script == LATIN and is_roman(token, among_capitals=text.isupper()):
                is_initial = not token[1:] and after.startswith(".")
                found = found if is_initial else (found[0]._replace(kind=Kind.NUMBER),)
            if self.script == LATIN and token.isupper() and "&" in (separators[-1], after):
                found = (found[0]._replace(kind=Kind.CARRIED),)  # a brand, such as AT&T
            parts += found
            if after and after[0] in _DOTS and not after.startswith(".."):
                parts[-1], after = parts[-1]._replace(dot="."), after[1:]
            separators += [""] * (len(found) - 1) + [after]
        return Name(tuple(parts), tuple(separators))

    def reads(self, text: str) -> bool:
        """Whether the text has any letter of this side's script."""
        return Kind.WORD in map(self._kind_of, text)

    def word(self, text: str, kind: Kind = Kind.WORD, dot: str = "") -> Part:
        return Part(kind, text, self.orthography.key(text), dot)

    @cached_property
    def _parts(self) -> Callable[[str], tuple[Part, ...]]:
        return lru_cache(_REMEMBERED_TOKENS)(self._split_by_script)

    def _split_by_script(self, token: str) -> tuple[Part, ...]:
        if not (key := self.orthography.key(token)):
            return ()
        if token[0].isnumeric() and not script_of(token[0]):
            return (Part(Kind.NUMBER, token, key),)
        kinds = list(map(self._kind_of, token))
        if {*kinds} <= {Kind.WORD, None} and Kind.WORD in kinds:
            return (Part(Kind.WORD, token, key),)
        # Marks go with the letter before them.
        last = next(filter(None, kinds), Kind.UNREADABLE)
        kinds = [last := kind or last for kind in kinds]
        runs = [
            self.word("".join(letter for _, letter in run), kind or last)
            for kind, run in groupby(zip(kinds, token, strict=True), lambda pair: pair[0])
        ]
        if _is_mistyped(runs):
            return (Part(Kind.WORD, token, key),)
        return tuple(runs)

    def _kind_of(self, character: str) -> Kind | None:
        return _kind_of(character, self.script, self.other_script)


@lru_cache(1 << 15)
def _kind_of(character: str, script: str, other_script: str) -> Kind | None:
    if not script_of(character):
        return None
    if in_script(character, script):
        return Kind.WORD
    return Kind.CARRIED if in_script(character, other_script) else Kind.UNREADABLE


def _is_mistyped(runs: list[Part]) -> bool:
    """Single look-alike letters in a script that has capitals, such as the Latin h of Зhанна."""
    own = "".join(run.text for run in runs if run.kind is Kind.WORD)
    return own.upper() != own.lower() and all(
        run.kind is Kind.WORD or not run.text[1:] for run in runs
    )
