"""Marking people and places with no tags given, word by word and as whole names.

`make bench-names PART=development` scores the sentences that the defaults were set on.
"""

import os
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from anyascii import anyascii

from benchmarks.name_finding.data import (
    DEVELOPMENT_SHARES,
    FILES,
    PRESET,
    as_text,
    split,
    text_lines,
)
from benchmarks.report import Report
from bootstrapping import Model, train
from bootstrapping.dictionary.gazetteer.places import countries
from bootstrapping.files.corpus import read_corpus
from bootstrapping.names import MarkedName, Marker, Sentence, mark_names, rank, survey
from bootstrapping.text.words import has_letter

_SCORED = 0 if os.environ.get("PART") == "development" else 1
_TARGETS = {"am": 65, "hy": 85}
# Buryat and Marathi have no pairs of their own, and use others in their script.
_PAIRS = {"bxr": "bg-people", "mr": "hi"}
_WANTED = ("PER", "LOC", "NAME")  # the last where a set gives no types
_PASTED = 100  # sentences
_LINES_OF_TEXT = {"a long text": 10_000, "400 lines": 400}


class Word(NamedTuple):
    text: str
    start: int
    tag: str


def marking(report: Report) -> None:
    report.row("", ["prec.", "recall", "F1", "spans"])
    for language, share in DEVELOPMENT_SHARES.items():
        sentences = split(report.data, language, share)[_SCORED]
        model = train(report.pairs(_PAIRS.get(language, language), "seeds"), preset=PRESET).model
        if language not in FILES:
            rest = text_lines(report.data, language)[1000:]
            for label, lines in _LINES_OF_TEXT.items():
                names = _with_ranking(sentences, "\n".join(rest[:lines]), model)
                _score(report, f"{language}: after {label}", sentences, names)
        elif sentences:
            _on_tagged_text(report, language, sentences, model)


def _on_tagged_text(report: Report, language: str, sentences: list[Sentence], model: Model) -> None:
    names = mark_names(as_text(sentences), model)
    f1 = _score(report, f"{language}: a whole text", sentences, names)
    if language in _TARGETS:
        pasted, rest = sentences[:_PASTED], as_text(sentences[_PASTED:])
        _score(
            report,
            f"  {_PASTED} sentences, after the rest",
            pasted,
            _with_ranking(pasted, rest, model),
        )
        _score(report, "  the same, alone", pasted, Marker(model).mark(as_text(pasted)))
        note = "as tagged"
        if language == "am":
            fair = _score(
                report, "  a whole text, untagged countries aside", sentences, names, "am"
            )
            note = f"its annotators left countries untagged; {fair:.1f} with those set aside"
        report.at_least(f"{language}: F1 of people and places", f1, _TARGETS[language], note)
    if language == "hy":
        report.at_least(
            "hy: % spelt as their accepted base", _spelt_as_pairs(report, sentences, model), 95
        )


def _with_ranking(sentences: Sequence[Sentence], other_text: str, model: Model) -> list[MarkedName]:
    surveyed = survey(read_corpus(other_text.encode(), "the text")[0], model)
    return mark_names(as_text(sentences), model, rank(surveyed, model.memory.given))


def _words(sentences: Sequence[Sentence]) -> list[Word]:
    """As they stand in `as_text`."""
    words = [pair for each in sentences for pair in zip(each.words, each.entities, strict=True)]
    starts = accumulate((len(word) + 1 for word, _ in words), initial=0)
    return [Word(word, start, tag) for (word, tag), start in zip(words, starts, strict=False)]


def _score(
    report: Report,
    label: str,
    sentences: Sequence[Sentence],
    names: Sequence[MarkedName],
    without_countries_of: str = "",
) -> float:
    """A person or a place that is marked inside an organisation's name counts as wrong."""
    lands = [land.native for land in countries(without_countries_of) if land.native[2:]]
    words = _words(sentences)
    aside = {w.start for w in words if w.tag == "O" and any(land in w.text for land in lands)}
    marked = {
        (name.start, name.stop)
        for name in names
        if name.type in ("person", "place") and not (name.start in aside and " " not in name.text)
    }
    inside = {at for start, stop in marked for at in range(start, stop)}
    counted = [word for word in words if has_letter(word.text) and word.start not in aside]
    found = {word.start for word in counted if word.start in inside}
    wanted = {word.start for word in counted if word.tag[2:] in _WANTED}
    hits, spans = len(found & wanted), set(_spans(words))
    shares = (
        hits / max(len(found), 1),
        hits / len(wanted),
        2 * hits / (len(found) + len(wanted)),
        2 * len(marked & spans) / (len(marked) + len(spans)),
    )
    report.row(label, [100 * share for share in shares])
    return 100 * shares[2]


def _spans(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """A treebank does not tag the full stop after an initial, which is inside the name."""
    start = stop = -1
    for at, word in enumerate(words):
        if word.tag[2:] not in _WANTED:
            continue
        follows_an_initial = words[at - 1].text == "." and len(words[at - 2].text) == 1
        if not (
            stop == word.start - 3
            if follows_an_initial
            else stop == word.start - 1 and word.tag[0] == "I"
        ):
            if stop >= 0:
                yield start, stop
            start = word.start
        stop = word.start + len(word.text)
    yield start, stop


def _spelt_as_pairs(report: Report, sentences: Sequence[Sentence], model: Model) -> float:
    """Every second lemma of a name becomes a pair, with a spelling that no model would guess."""
    files = (report.data / "tagged" / name for name in FILES["hy"])
    rows = [line.split("\t") for file in files for line in file.read_text("utf-8").splitlines()]
    lemmas = {row[1]: row[2] for row in rows if row[3:4] == ["PROPN"] and row[2][2:]}
    words = [w for w in _words(sentences) if w.tag[2:] in _WANTED and w.text in lemmas]
    chosen = sorted({lemmas[word.text] for word in words})[::2]
    pairs = {lemma: f"{anyascii(lemma).title()}qx" for lemma in chosen}
    names = mark_names(as_text(sentences), model.with_verdicts(pairs.items(), [], about=chosen))
    spellings = {at: name.spelling for name in names for at in range(name.start, name.stop)}
    right = [
        pairs[lemmas[word.text]] in spellings[word.start]
        for word in words
        if lemmas[word.text] in pairs and word.start in spellings
    ]
    return 100 * sum(right) / len(right)
