"""Mark, type and transliterate the names in a text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bootstrapping.embeddings.corpus import Corpus, Text
from bootstrapping.errors import InputError
from bootstrapping.model import Model
from bootstrapping.names.ranking import RankedWord, Ranking, rank
from bootstrapping.names.surveying import survey
from bootstrapping.tagging.spans import Span, spans_of
from bootstrapping.tagging.tagger import Tagger
from bootstrapping.text.cleaning import clean
from bootstrapping.text.entity_types import type_of_tag
from bootstrapping.text.scripts import is_unspaced, script_name
from bootstrapping.text.words import token_spans, tokens

MAX_CHARACTERS = 100_000
_LIKELY = 0.6


class MarkedName(NamedTuple):
    start: int  # in the text as given
    stop: int
    text: str
    base: str
    type: str
    spelling: str  # of the base; empty if the model has none
    confidence: float  # in the spelling


class _Token(NamedTuple):
    start: int
    stop: int
    text: str
    line: int
    entry: RankedWord | None  # None for numbers, marks and other scripts


def mark_names(
    text: str,
    model: Model,
    ranking: Ranking | None = None,
    tagger: Tagger | None = None,
    *,
    name: str = "The text",
) -> list[MarkedName]:
    """The project's ranking judges the words that it knows. An entity tagger, if there is one,
    finds and types the names instead."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name} is longer than {MAX_CHARACTERS:,} characters. Use a part of it.")
    if is_unspaced(model.script):
        script = script_name(model.script)
        raise InputError(
            f"The {script} script has no spaces between words, so names cannot be marked."
        )
    if tagger and tagger.task != "entities":
        raise InputError(f"The tagger was trained on {tagger.task}, and marks no entities.")
    corpus = Corpus(Counter(tokens(text)).most_common(), Text.of_lines(text.splitlines()), name)
    own = rank(survey(corpus, model), model.memory.given)
    found = list(_tokens(text, own, ranking))
    spans = list(_tagged(found, tagger) if tagger else _likely(found))
    bases = [" ".join(t.entry.base if t.entry else t.text for t in found[a:b]) for a, b, _ in spans]
    marked = []
    for span, base, answers in zip(spans, bases, model.transliterate_all(bases), strict=True):
        start, stop = found[span.start].start, found[span.stop - 1].stop
        spelling, confidence = answers[0] if answers else ("", 0.0)
        marked.append(
            MarkedName(start, stop, text[start:stop], base, span.type, spelling, confidence)
        )
    return marked


def _tokens(text: str, own: Ranking, project: Ranking | None) -> Iterator[_Token]:
    line = last_stop = 0
    for start, stop in token_spans(text):
        word = clean(text[start:stop])
        line, last_stop = line + text.count("\n", last_stop, start), stop
        entry = (project.find(word) if project else None) or own.find(word)
        if entry and word[:1].islower() and entry.base[:1].isupper():  # bill, where Bill is a name
            entry = entry._replace(likelihood=0.0)
        yield _Token(start, stop, word, line, entry)


def _likely(found: Sequence[_Token]) -> Iterator[Span]:
    """Likely names side by side on a line are one name, with the type of most of them."""

    def line_of_a_name(place: int) -> int | None:
        entry = found[place].entry
        return found[place].line if entry and entry.likelihood >= _LIKELY else None

    for line, group in groupby(range(len(found)), line_of_a_name):
        if line is not None:
            places = list(group)
            types = Counter(entry.type for place in places if (entry := found[place].entry))
            yield Span(places[0], places[-1] + 1, types.most_common(1)[0][0])


def _tagged(found: Sequence[_Token], tagger: Tagger) -> Iterator[Span]:
    lines = [[token.text for token in line] for _, line in groupby(found, lambda token: token.line)]
    for span in spans_of([tag for tags in tagger.tag(lines) for tag in tags]):
        yield span._replace(type=type_of_tag(span.type))
