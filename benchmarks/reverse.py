"""English into the nine scripts, on the test sets reversed, beside Phonetisaurus."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any, NamedTuple

from benchmarks.peer import Phonetisaurus
from benchmarks.recognition import recognition
from benchmarks.report import LANGUAGES, Report, run
from benchmarks.speed import FOLDER, onoma, written
from bootstrapping import WordList, train
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.words import read_vocabulary
from bootstrapping.presets import SINGLE_GENERATORS
from bootstrapping.text.orthography import Orthography

Pairs = Sequence[tuple[str, str]]
Answers = Mapping[str, Sequence[str]]

GENERATORS = tuple(SINGLE_GENERATORS)
DECODED, WORDS = ("he", "ko", "hy", "pa"), 10_000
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


def peers(pairs: Pairs, test: Pairs) -> Answers:
    with tempfile.TemporaryDirectory() as folder:
        peer = Phonetisaurus([(english, native) for native, english in pairs], Path(folder))
        return peer.answers(sorted({english for _, english in test}))


def peers_top1(pairs: Pairs, test: Pairs, lists: Sequence[WordList]) -> float:
    """The better of its first answer and its first answer in the dictionary."""
    answers, known = peers(pairs, test), {word for each in lists for word in each.counts}
    listed = {word: sorted(some, key=lambda s: s not in known) for word, some in answers.items()}
    return max(score(answers, test).top1, score(defaultdict(list, listed), test).top1)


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
    peer = f"Phonetisaurus {peers_top1(pairs, test, lists):.1f}"
    report.at_least("best, top-1", score(ours(pairs, test, dictionary=lists), test).top1, 60, peer)


def chinese(report: Report) -> None:
    """The pairs mix traditional and simplified characters, which the match key counts as one."""
    pairs, test = report.pairs("zh", "answers"), report.pairs("zh", "test")
    found = {"Phonetisaurus": peers(pairs, test), "best": ours(pairs, test)}
    found |= {f"{name} alone": ours(pairs, test, generator=name) for name in GENERATORS}
    report.row("exact, and then by match key", ["top-1", "MRR"] * 2)
    for label, answers in found.items():
        report.row(label, [*score(answers, test), *score(answers, test, MATCH_KEY)], 3)
    for way, form in (("exact", str), ("by match key", MATCH_KEY)):
        own, peer = (score(found[name], test, form) for name in ("best", "Phonetisaurus"))
        report.at_least(f"top-1, {way}", own.top1, 22, f"Phonetisaurus {peer.top1:.1f}")
        report.at_least(f"MRR, {way}", own.mrr, 0.32, f"Phonetisaurus {peer.mrr:.3f}")


def nine(report: Report) -> None:
    rows = defaultdict[str, list[float]](list)
    for language in LANGUAGES:
        pairs, test = report.pairs(language, "seeds"), report.pairs(language, "test")
        lists = frequencies(report, language)
        rows["Phonetisaurus"].append(peers_top1(pairs, test, lists))
        for label, options in {
            "syllables alone": {"generator": "syllables"},
            "fast": {"preset": "fast"},
            "best": {},
        }.items():
            rows[label].append(score(ours(pairs, test, dictionary=lists, **options), test).top1)
    report.row("", [*LANGUAGES, "mean"])
    for label, figures in rows.items():
        report.row(label, [*figures, fmean(figures)])
    report.at_least("lead over the peer", fmean(rows["best"]) - fmean(rows["Phonetisaurus"]), 8)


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


def decoding(report: Report) -> None:
    with (report.data / "english-names.tsv").open(encoding="utf-8") as lines:
        listed = [line.split("\t")[0] for line in islice(lines, WORDS)]
    words, own, peer = written("english", listed), [], []
    for language in DECODED:
        pairs, lists = report.pairs(language, "seeds"), frequencies(report, language)
        train(pairs, reverse=True, dictionary=lists, preset="fast").model.save(FOLDER / "reverse")
        own.append(onoma("transliterate", "reverse", words, "--top", "10").processor)
        peer.append(Phonetisaurus([(b, a) for a, b in pairs], FOLDER).decode(listed).processor)
    report.row(f"processor seconds for {WORDS:,} words", DECODED)
    report.row("Phonetisaurus", peer)
    report.row("fast", own)
    ratios = [theirs / mine for theirs, mine in zip(peer, own, strict=True)]
    report.at_least("fast, times the peer's rate", geometric_mean(ratios), 2)


if __name__ == "__main__":
    run({f.__name__: f for f in (punjabi, chinese, nine, homophones, decoding, recognition)})
