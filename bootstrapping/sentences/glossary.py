"""How places and organisations are called in the language, which is often a translation."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.reading import Reading
from bootstrapping.sentences.marking import REACH, Sentence, may_be_in_a_name
from bootstrapping.sentences.words import key_of
from bootstrapping.tagging.spans import Span
from bootstrapping.text.entity_types import ORGANISATION, PLACE

TRANSLATED = (PLACE, ORGANISATION)

# As encyclopaedias tell titles apart: Georgia (country).
_qualifier = re.compile(r"(?<=\S)\s*[(（][^()（）]*[)）]$")


class Term(NamedTuple):
    native: str
    english: str

    @property
    def key(self) -> str:
        return key_of(_qualifier.sub("", self.english))

    @property
    def is_qualified(self) -> bool:
        return _qualifier.search(self.english) is not None


class Glossary:
    def __init__(self, terms: Iterable[tuple[str, str]] = ()) -> None:
        """From (native, English). An earlier term comes before a later one of the same name."""
        self._natives: dict[str, dict[str, None]] = {}
        for term in sorted(map(Term._make, terms), key=lambda term: term.is_qualified):
            self._natives.setdefault(term.key, {})[_qualifier.sub("", term.native)] = None

    @classmethod
    def load(cls, path: str | PathLike[str], script: str | None = None) -> Self:
        return cls(read_glossary(Path(path).read_bytes(), str(path), script=script).items)

    def natives(self, key: str) -> list[str]:
        return list(self._natives.get(key, ()))

    def mend(self, sentence: Sentence) -> list[Span]:
        """The sentence's names, each widened to a term of which the recogniser saw only a part."""
        names = list(sentence.names)
        for name in sentence.names:
            if name.type not in TRANSLATED or name not in names:
                continue
            for run in self._wider_terms(sentence, name):
                touched = [n for n in names if n.start < run.stop and run.start < n.stop]
                if all(run.start <= n.start and n.stop <= run.stop for n in touched):
                    is_a_body = any(n.type == ORGANISATION for n in touched)
                    whole = Span(run.start, run.stop, ORGANISATION if is_a_body else PLACE)
                    names = sorted({*names, whole} - set(touched))
                    break
        return names

    def _wider_terms(self, sentence: Sentence, name: Span) -> Iterator[range]:
        for run, key in sentence.phrases(name, REACH):
            if len(run) <= name.stop - name.start:
                return
            words = sentence.words[run.start : run.stop]
            # "Punjab region" is a term, but in a sentence its last word is an ordinary one.
            added = [
                sentence.words[p] for p in (run[0], run[-1]) if not name.start <= p < name.stop
            ]
            is_a_name = all(word.text[0].isupper() for word in added)
            if key in self._natives and is_a_name and all(map(may_be_in_a_name, words)):
                yield run


def read_glossary(
    data: bytes, name: str, *, script: str | None = None, choices: Choices = NO_CHOICES
) -> Reading[Term]:
    """Any pair file. Of an export, only the pairs that may train a model are taken."""
    pairs = read_pairs(data, name, script=script, choices=choices, keeps_latin=True)
    reading = Reading[Term]([], pairs.skipped, pairs.notes, pairs.unlisted)
    for pair in pairs.items:
        term = Term(pair.native, pair.english)
        if not pair.is_trusted:
            reading.skip(pair.row, list(term), f"its state is {pair.state}")
        elif not term.key:
            reading.skip(pair.row, list(term), "the English name has no Latin letters")
        else:
            reading.items.append(term)
    reading.skipped.sort(key=lambda skipped: skipped.row)
    reading.require_items(name, "terms")
    return reading
