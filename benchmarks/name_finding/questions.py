"""How many of the words put to the informant are names, and how well they are typed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from statistics import mean

from benchmarks.name_finding.data import DEVELOPMENT_SHARES, PRESET, as_text, split
from benchmarks.report import Report
from bootstrapping import train
from bootstrapping.files.corpus import read_corpus
from bootstrapping.names import Ranking, Sentence, rank, survey
from bootstrapping.text.entity_types import type_of_tag

_ASKED = 200
_NAME_TAGS = {"am": {"PER", "LOC"}, "hy": {"PER", "LOC", "ORG", "MISC", "NAME"}}


def questions(report: Report) -> None:
    for language in _NAME_TAGS:
        _simulate(report, language, split(report.data, language, DEVELOPMENT_SHARES[language])[1])


def _simulate(report: Report, language: str, sentences: Sequence[Sentence]) -> None:
    pairs = report.pairs(language, "seeds")
    model, seeds = train(pairs, preset=PRESET).model, [native for native, _ in pairs]
    key = model.key
    tags = defaultdict[str, Counter[str]](Counter)
    for sentence in sentences:
        for word, tag in zip(sentence.words, sentence.entities, strict=True):
            tags[key(word)][tag[2:]] += 1

    def is_name(word: str) -> bool:
        """In at least half of its uses."""
        uses = tags[key(word)]
        return 2 * sum(uses[tag] for tag in _NAME_TAGS[language]) >= max(uses.total(), 1)

    corpus, _ = read_corpus(as_text(sentences).encode(), language)
    surveyed = survey(corpus, model)
    first = rank(surveyed, seeds)
    asked = [entry.word for entry in islice(first.queue(), _ASKED)]
    verdicts = {word: is_name(word) for word in asked}
    later = [entry.word for entry in islice(rank(surveyed, seeds, verdicts).queue(), _ASKED)]

    by_frequency = [word for word in surveyed.words if key(word) not in model.memory.given]
    by_capitals = sorted(by_frequency, key=lambda word: not word[0].isupper())
    for start, words, label, target in (0, asked, "first", 60), (_ASKED, later, "next", 80):
        peers = [_percent(is_name, o[start : start + _ASKED]) for o in (by_frequency, by_capitals)]
        report.at_least(
            f"{language}: % names in the {label} {_ASKED} words",
            _percent(is_name, words),
            target,
            "frequency order {:.1f}, capitals alone {:.1f}".format(*peers),
        )
    unlearnt = (entry.word for entry in islice(first.queue(), _ASKED, 2 * _ASKED))
    report.row(f"{language}: the next {_ASKED} without the verdicts", [_percent(is_name, unlearnt)])

    types = {word: type_of_tag(uses.most_common(1)[0][0]) for word, uses in tags.items() if uses}
    given = {
        word: types[key(word)] for word in asked if types.get(key(word)) in ("person", "place")
    }
    _report_types(report, language, first, rank(surveyed, seeds, verdicts, given), types)


def _report_types(
    report: Report, language: str, before: Ranking, after: Ranking, types: dict[str, str]
) -> None:
    right = {
        entry.word: kind
        for entry in after.queue()
        if (kind := types.get(after.orthography.key(entry.word))) in ("person", "place")
    }
    scores = [
        100 * mean(entry.type == right[entry.word] for entry in ranking if entry.word in right)
        for ranking in (before, after)
    ]
    commoner = 100 * max(Counter(right.values()).values()) / len(right)
    report.row(f"{language}: types: before, after, commoner one", [*scores, commoner])


def _percent(holds: Callable[[str], bool], words: Iterable[str]) -> float:
    return 100 * mean(map(holds, words))
