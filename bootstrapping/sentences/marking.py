"""The first step: where a text's names are, and of what type."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bootstrapping.sentences.words import Token, sentences_of
from bootstrapping.tagging.recognisers import Recogniser, name_spans
from bootstrapping.tagging.spans import Span
from bootstrapping.text.entity_types import PERSON

_INSIDE_NAMES = set("-‐–'.,&")


@dataclass(frozen=True)
class Sentence:
    words: Sequence[Token]
    names: Sequence[Span]  # in words


@dataclass(frozen=True)
class Marked:
    text: str
    sentences: Sequence[Sentence]


def mark(texts: Iterable[str], recogniser: Recogniser) -> list[Marked]:
    cut = [
        (text, [words for words in sentences_of(text) if any(w.is_latin for w in words)])
        for text in texts
    ]
    tags = iter(recogniser.tag([w.text for w in words] for _, some in cut for words in some))
    return [
        Marked(text, [Sentence(words, list(_names(words, next(tags)))) for words in some])
        for text, some in cut
    ]


def may_be_in_a_name(word: Token) -> bool:
    return bool(word.key) or word.text in _INSIDE_NAMES


def _with_hyphens(words: Sequence[Token], spans: Iterable[Span]) -> list[Span]:
    """Jean-Luc is one person, whereas Delhi-Mumbai is two places."""
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].type == span.type == PERSON:
            last = joined[-1]
            before, after = words[last.stop - 1], words[span.start]
            texts = [word.text for word in words[last.stop - 1 : span.start + 1]]
            if "-" in texts and after.start - before.stop == len(texts) - 2 <= 1:
                joined[-1] = last._replace(stop=span.stop)
                continue
        joined.append(span)
    return joined


def _names(words: Sequence[Token], tags: Sequence[str]) -> Iterator[Span]:
    """An emoji, a bracket or a word of another script is never part of a name."""
    for start, stop, kind in _with_hyphens(words, name_spans(tags)):
        for fits, run in groupby(range(start, stop), lambda place: may_be_in_a_name(words[place])):
            places = [place for place in run if words[place].text[0].isalnum()]
            if fits and any(words[place].is_latin for place in places):
                yield Span(places[0], places[-1] + 1, kind)
