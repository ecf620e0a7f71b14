"""Zhu et al.'s comparison: each segmentation on three tasks, with little text and few labels."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from statistics import mean
from typing import NamedTuple

from benchmarks.name_finding.data import split
from benchmarks.report import Report
from bootstrapping import names
from bootstrapping.names import Sentence, Settings, Text, Vectors

System = Callable[[list[list[str]]], Vectors]
_MOST_TESTED = 600  # sentences


class Plan(NamedTuple):
    language: str
    development_share: float  # the labels to train on come from this part, and the rest is tested
    tasks: Sequence[str]
    tokens: Sequence[int]  # of unlabelled text; the larger amount takes in the tested sentences
    labelled: Sequence[int]  # sentences


PLANS = (
    Plan("am", 0.35, ("types", "entities"), (10_000, 60_000), (100, 500)),
    Plan("hy", 0.49, ("morphology",), (10_000, 22_000), (100, 300)),
)


def ours(settings: Settings) -> System:
    return lambda sentences: names.train_vectors(Text.of_sentences(sentences), settings)


def subwords(report: Report) -> None:
    from benchmarks.name_finding.peers import fasttext, word2vec

    systems: dict[str, System] = {
        "w2v": word2vec,
        "fastT": fasttext,
        "default": ours(Settings()),
        "no word": ours(Settings(word=False)),
        "places": ours(Settings(positions=True)),
        "bpe": ours(Settings("bpe")),
        "morf": ours(Settings("morfessor")),
    }
    report.row("task, language, tokens of text, sentences", list(systems))
    scores = defaultdict[str, list[list[float]]](list)
    for plan in PLANS:
        labelled, tested = split(report.data, plan.language, plan.development_share)
        for task, row in compare(report, plan, systems, labelled, tested):
            scores[task].append(row)
    for task, rows in scores.items():
        means = dict(zip(systems, map(mean, zip(*rows, strict=True)), strict=True))
        report.row(f"{task}, mean", list(means.values()))
        peers = f"fastText's; word2vec {means['w2v']:.2f}"
        report.at_least(f"{task}, the default", means["default"], round(means["fastT"], 2), peers)


def compare(
    report: Report,
    plan: Plan,
    systems: Mapping[str, System],
    labelled: Sequence[Sentence],
    tested: Sequence[Sentence],
) -> list[tuple[str, list[float]]]:
    sentences = [list(sentence.words) for sentence in (*labelled, *tested)]
    ends = list(accumulate(map(len, sentences)))
    rows = []
    for tokens in plan.tokens:
        text = sentences[: sum(end <= tokens for end in ends)]
        vectors = [learn(text) for learn in systems.values()]
        for task in plan.tasks:
            for size in plan.labelled:
                row = [100 * _score(task, each, labelled[:size], tested) for each in vectors]
                report.row(f"{task}, {plan.language}, {tokens:,}, {size}", row)
                rows.append((task, row))
    return rows


def _score(
    task: str, vectors: Vectors, labelled: Sequence[Sentence], tested: Sequence[Sentence]
) -> float:
    if task == "types":
        known = names.mentions_of(labelled)
        unseen = sorted(set(names.mentions_of(tested)) - set(known))
        return names.train_typer(known, vectors).evaluate(unseen)["accuracy"]
    figures = names.train_tagger(labelled, vectors, task).evaluate(tested[:_MOST_TESTED])
    return figures["f1" if task == "entities" else "accuracy"]
