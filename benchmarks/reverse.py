"""English into the nine scripts, on the test sets reversed, beside Phonetisaurus."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks import fair_peer
from benchmarks.recognition import recognition
from benchmarks.report import LANGUAGES, Report, run
from bootstrapping import WordList, train
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.words import read_vocabulary
from bootstrapping.presets import SINGLE_GENERATORS
from bootstrapping.text.orthography import Orthography

Pairs = Sequence[tuple[str, str]]
Answers = Mapping[str, Sequence[str]]

GENERATORS = tuple(SINGLE_GENERATORS)
PAPERS_NAMES = 1400
MATCH_KEY = Orthography().key


class Score(NamedTuple):
    top1: float
    mrr: float


def score(answers: Answers, test: Pairs, form: Callable[[str], str] = str) -> Score:
    """Letter for letter, but for case, unless another form is given to compare in."""
    right = defaultdict[str, set[str]](set)
    for native, english in test:
        right[english].add(form(native))
    ranks = [
        next((n for n, each in enumerate(answers[word], 1) if form(each.lower()) in some), 0)
        for word, some in right.items()
    ]
    return Score(100 * fmean(n == 1 for n in ranks), fmean(1 / n if n else 0 for n in ranks))


def ours(pairs: Pairs, test: Pairs, **options: Any) -> Answers:
    words = sorted({english for _, english in test})
    found = train(pairs, reverse=True, **options).model.transliterate_all(words, 10)
    return {word: [each.spelling for each in some] for word, some in zip(words, found, strict=True)}


def peer(language: str, pairs: Pairs, test: Pairs, lists: Sequence[WordList] = ()) -> Answers:
    counts = fair_peer.merged([fair_peer.native_counts(language), *(each.counts for each in lists)])
    return fair_peer.tuned(pairs, test, counts, reverse=True, form=form_of(language)).answers


def form_of(language: str) -> Callable[[str], str]:
    """The Chinese pairs mix traditional and simplified characters, which one match key joins."""
    return MATCH_KEY if language == "zh" else str


@cache
def word_lists(path: Path) -> list[WordList]:
    if not path.exists():
        return []
    return [WordList(path.name, dict(read_vocabulary(path.read_bytes(), path.name).items))]


def frequencies(report: Report, language: str) -> list[WordList]:
    return word_lists(report.data / "frequencies" / f"{language}.tsv")


def punjabi(report: Report) -> None:
    pairs, test = report.pairs("pa", "answers"), report.pairs("pa", "test")
    lists = frequencies(report, "pa")
    drawn = word_lists(report.data / "pairs" / "pa" / "vocabulary.txt")
    report.row("", ["top-1", "MRR"])
    ways: dict[str, dict[str, Any]] = {
        "syllables alone": {"generator": "syllables", "dictionary": lists},
        "fast": {"preset": "fast", "dictionary": lists},
        "fast, no dictionary": {"preset": "fast"},
        "fast, with the list that the pairs came from": {"preset": "fast", "dictionary": drawn},
    }
    for label, options in ways.items():
        report.row(label, score(ours(pairs, test, **options), test), 3)
    theirs = f"Phonetisaurus {score(peer('pa', pairs, test, lists), test).top1:.1f}"
    own = score(ours(pairs, test, dictionary=lists), test)
    report.at_least("best, top-1", own.top1, 60, theirs)


def chinese(report: Report) -> None:
    pairs, test = report.pairs("zh", "answers"), report.pairs("zh", "test")
    found = {"Phonetisaurus": peer("zh", pairs, test), "best": ours(pairs, test)}
    found |= {f"{name} alone": ours(pairs, test, generator=name) for name in GENERATORS}
    scores = {label: score(answers, test, MATCH_KEY) for label, answers in found.items()}
    report.row("by match key", ["top-1", "MRR"])
    for label, figures in scores.items():
        report.row(label, figures, 3)
    own, theirs = scores["best"], scores["Phonetisaurus"]
    report.at_least("top-1", own.top1, 22, f"Phonetisaurus {theirs.top1:.1f}")
    report.at_least("MRR", own.mrr, 0.32, f"Phonetisaurus {theirs.mrr:.3f}")


def nine(report: Report) -> None:
    rows = defaultdict[str, list[float]](list)
    for language in LANGUAGES:
        pairs, test = report.pairs(language, "seeds"), report.pairs(language, "test")
        lists = frequencies(report, language)
        found = {
            "Phonetisaurus": peer(language, pairs, test),
            "fast": ours(pairs, test, preset="fast"),
            "best": ours(pairs, test),
            "Phonetisaurus, with a word list": peer(language, pairs, test, lists),
            "best, with a word list": ours(pairs, test, dictionary=lists),
        }
        for label, answers in found.items():
            rows[label].append(score(answers, test, form_of(language)).top1)
    report.row("", [*LANGUAGES, "mean"])
    for label, figures in rows.items():
        report.row(label, [*figures, fmean(figures)])
    own, theirs = fmean(rows["best"]), fmean(rows["Phonetisaurus"])
    report.at_least("top-1 with default settings", own, 47, f"Phonetisaurus {theirs:.1f}")
    report.at_least("lead over the peer", own - theirs, 8)


def homophones(report: Report) -> None:
    """Characters against sound-and-tone classes, by match key."""
    path = report.data / "titles" / "yue-names.tsv"
    cantonese = [(row.native, row.english) for row in read_pairs(path.read_bytes(), "").items]
    random.Random(0).shuffle(cantonese)
    mandarin, test = report.pairs("zh", "answers")[:PAPERS_NAMES], report.pairs("zh", "test")
    report.row(f"Mandarin at {PAPERS_NAMES:,}; Cantonese in five folds", ["top-1", "MRR"] * 2)
    for generator in (*GENERATORS[1:], None):
        held_out: dict[str, Sequence[str]] = {}
        names = list(dict.fromkeys(english for _, english in cantonese))
        for fold in (names[number::5] for number in range(5)):
            rest = [pair for pair in cantonese if pair[1] not in fold]
            asked = [pair for pair in cantonese if pair[1] in fold]
            held_out |= ours(rest, asked, generator=generator, orthography=Orthography("yue"))
        first = score(ours(mandarin, test, generator=generator), test, MATCH_KEY)
        report.row(generator or "best", [*first, *score(held_out, cantonese, MATCH_KEY)], 3)


if __name__ == "__main__":
    run({f.__name__: f for f in (punjabi, chinese, nine, homophones, recognition)})
