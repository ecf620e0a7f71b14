"""Mining running text or a frequency list must not cost accuracy."""

from collections.abc import Sequence
from statistics import mean

from benchmarks.name_finding.data import PRESET, english_names
from benchmarks.report import Report
from bootstrapping import evaluate, train
from bootstrapping.files.corpus import read_corpus
from bootstrapping.names import names_to_mine

_MOST_COST = 0.3


def mining(report: Report) -> None:
    gains = []
    for language in ("pa", "hi", "hy", "am"):
        alone = _accuracy(report, language, [])
        for name in (f"text/{language}.txt", f"frequencies/{language}.tsv"):
            corpus, _ = read_corpus((report.data / name).read_bytes(), name)
            pairs = report.pairs(language, "seeds")
            names = names_to_mine(corpus, pairs, dictionary=english_names(report.data))
            chosen = (
                f"the seeds alone {alone}; {len(names):,} of {len(corpus.counts):,} words chosen"
            )
            gains.append(round(_accuracy(report, language, names) - alone, 2))
            report.at_least(f"gain in top-1 with {name}", gains[-1], -_MOST_COST, chosen)
    report.at_least("mean gain", mean(gains), 0.01)


def _accuracy(report: Report, language: str, vocabulary: Sequence[str]) -> float:
    pairs, lists = report.pairs(language, "seeds"), english_names(report.data)
    model = train(pairs, vocabulary=vocabulary, dictionary=lists, preset=PRESET).model
    return round(100 * evaluate(model, report.pairs(language, "test")).top1, 2)
