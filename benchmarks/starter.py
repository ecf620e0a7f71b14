"""Models with no pairs or few, which start from the language's starter pairs."""

import random
from collections.abc import Sequence
from functools import cache
from statistics import fmean

import langcodes

from benchmarks.fair_peer import top1
from benchmarks.report import LANGUAGES, NAME_SETS, Report, run
from bootstrapping import evaluate, starter_pairs, train
from bootstrapping.text.orthography import Orthography
from bootstrapping.training.starter.pairs import StarterPair

Pairs = Sequence[tuple[str, str]]

FOREIGN_PLACES, LOCAL_NAMES = 400, 30


def starter_without(language: str, test: Pairs) -> list[StarterPair]:
    """Without any pair that has a word of a test name."""
    key = Orthography(language).key
    words = {word for name, _ in test for word in key(name).split()}
    return [pair for pair in starter_pairs(language) if words.isdisjoint(key(pair.native).split())]


def first_names(pairs: Pairs, count: int) -> Pairs:
    names = set(list(dict(pairs))[:count])
    return [pair for pair in pairs if pair[0] in names]


@cache
def score(report: Report, name: str, seeds: int, *, has_starter: bool = True) -> float:
    test, language = report.pairs(name, "test"), name[:2]
    pairs = first_names(report.pairs(name, "seeds"), seeds)
    starter = starter_without(language, test) if has_starter else []
    return 100 * evaluate(train(pairs, language=language, starter=starter).model, test).top1


def row(report: Report, label: str, figures: list[float]) -> list[float]:
    report.row(label, [*figures, fmean(figures)])
    return figures


def uroman(report: Report, names: Sequence[str]) -> str:
    from uroman import Uroman

    romaniser, figures = Uroman(), []
    for name in names:
        test = report.pairs(name, "test")
        code = langcodes.get(name[:2]).to_alpha3()
        spelt = {native: romaniser.romanize_string(native, lcode=code) for native, _ in test}
        figures.append(top1(spelt, test))
    return f"uroman {fmean(row(report, 'uroman', figures)):.1f}"


def curve(report: Report, names: Sequence[str]) -> tuple[dict[int, float], float, str]:
    """The means by the number of seeds, the most that a set loses to the seeds alone, the peer."""
    report.row("", [*(name[:2] for name in names), "mean"])
    peer, means, losses = uroman(report, names), {}, [0.0]
    for seeds in (0, 20, 100, 500):
        if seeds:
            alone = [score(report, name, seeds, has_starter=False) for name in names]
            row(report, f"{seeds} seeds alone", alone)
        started = row(report, f"{seeds} seeds, starter", [score(report, n, seeds) for n in names])
        means[seeds] = fmean(started)
        if seeds >= 100:
            losses += [a - b for a, b in zip(alone, started, strict=True)]
    return means, max(losses), peer


def words(report: Report) -> None:
    means, loss, peer = curve(report, LANGUAGES)
    report.at_least("no pairs", means[0], 35, peer)
    report.at_least("20 seeds", means[20], 48)
    report.at_most("largest loss to the seeds alone, at 100 and 500", loss, 0.5)


def names(report: Report) -> None:
    means, loss, peer = curve(report, NAME_SETS)
    report.at_least("no pairs, as written", means[0], 28, peer)
    report.at_most("largest loss to the seeds alone, at 100 and 500", loss, 0.5)


def local(report: Report) -> None:
    """A speaker has spelt foreign towns and a few local names, and the names to spell are local."""
    report.row("", [*(name[:2] for name in NAME_SETS), "mean"])
    for own in (0, LOCAL_NAMES):
        figures = []
        for name in NAME_SETS:
            test, language = report.pairs(name, "test"), name[:2]
            starter = starter_without(language, test)
            foreign = [pair for pair in starter if pair.origin == "abroad"]
            asked = random.Random(0).sample(foreign, min(FOREIGN_PLACES, len(foreign)))
            pairs = [(pair.native, pair.english) for pair in asked]
            pairs += first_names(report.pairs(name, "seeds"), own)
            model = train(pairs, language=language, starter=starter).model
            figures.append(100 * evaluate(model, test).top1)
        row(report, f"{FOREIGN_PLACES} foreign places and {own} local names", figures)
    row(report, f"{LOCAL_NAMES} local names", [score(report, n, LOCAL_NAMES) for n in NAME_SETS])


if __name__ == "__main__":
    run({f.__name__: f for f in (words, names, local)})
