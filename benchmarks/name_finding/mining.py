"""Mining running text or a frequency list must not cost accuracy."""

from collections.abc import Sequence

from benchmarks.name_finding.data import PRESET, english_names
from benchmarks.report import Report
from bootstrapping import evaluate, train
from bootstrapping.files.corpus import read_corpus
from bootstrapping.names import names_to_mine


def mining(report: Report) -> None:
    for language in ("pa", "hi", "hy", "am"):
        alone = _accuracy(report, language, [])
        for name in (f"text/{language}.txt", f"frequencies/{language}.tsv"):
            corpus, _ = read_corpus((report.data / name).read_bytes(), name)
            pairs = report.pairs(language, "seeds")
            names = names_to_mine(corpus, pairs, dictionary=english_names(report.data))
            chosen = f"the seeds alone; {len(names):,} of {len(corpus.counts):,} words chosen"
            report.at_least(f"top-1 with {name}", _accuracy(report, language, names), alone, chosen)


def _accuracy(report: Report, language: str, vocabulary: Sequence[str]) -> float:
    pairs, lists = report.pairs(language, "seeds"), english_names(report.data)
    model = train(pairs, vocabulary=vocabulary, dictionary=lists, preset=PRESET).model
    return round(100 * evaluate(model, report.pairs(language, "test")).top1, 2)
