"""The first step: where a text's names are, and of what type."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bootstrapping.sentences.recognisers import Recogniser
from bootstrapping.sentences.words import Token, sentences_of
from bootstrapping.tagging.spans import Span, spans_of
from bootstrapping.text.entity_types import OTHER, PERSON, type_of_tag

# In words and punctuation marks: the longest phrase that is looked up, and how far it may reach
# beyond what the recogniser marked.
LONGEST_PHRASE, REACH = 16, 3

# Recognisers trained on OntoNotes mark these too.
_NO_NAMES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
_INSIDE_NAMES = set("-‐–'.,&")


@dataclass(frozen=True)
class Sentence:
    words: Sequence[Token]
    names: Sequence[Span]  # in words

    def phrases(self, name: Span, reach: int = 0) -> Iterator[tuple[range, str]]:
        """The runs of words that overlap a name, each with its key, the longest first."""
        first, last = max(name.start - reach, 0), min(name.stop + reach, len(self.words))
        keys = {place: self.words[place].key for place in range(first, last)}
        for length in range(min(LONGEST_PHRASE, last - first), 0, -1):
            for start in range(max(first, name.start - length + 1), name.stop):
                run = range(start, start + length)
                if run.stop <= last and keys[run[0]] and keys[run[-1]]:
                    yield run, " ".join(filter(None, map(keys.get, run)))


@dataclass(frozen=True)
class Marked:
    text: str
    sentences: Sequence[Sentence]

    def phrases(self) -> set[str]:
        """What spelling may look up, for a caller whose glossary and pairs are in a database."""
        return {
            self.text[sentence.words[run[0]].start : sentence.words[run[-1]].stop]
            for sentence in self.sentences
            for name in sentence.names
            for run, _ in sentence.phrases(name, REACH)
        }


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
        if joined and joined[-1].type == span.type and type_of_tag(span.type.upper()) == PERSON:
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
    for start, stop, tag in _with_hyphens(words, spans_of(tags)):
        if tag.upper() in _NO_NAMES:
            continue
        for fits, run in groupby(range(start, stop), lambda place: may_be_in_a_name(words[place])):
            places = [place for place in run if words[place].text[0].isalnum()]
            if fits and any(words[place].is_latin for place in places):
                yield Span(places[0], places[-1] + 1, type_of_tag(tag.upper(), OTHER))
