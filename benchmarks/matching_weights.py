"""Fit bootstrapping/linking/weights.json again. No test name is read.

python -m benchmarks.matching_weights DATA
"""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import linking
from benchmarks.fair_peer import Pairs, as_written
from benchmarks.matching_tasks import Task, english, spellings_of, strangers, task
from benchmarks.report import NAME_SETS, Report, run
from bootstrapping import Model, train
from bootstrapping.learners.conditional_logit import fit_choice
from bootstrapping.linking import linker, matcher
from bootstrapping.linking.candidates import BATCH, Effort, find_candidates
from bootstrapping.linking.evidence import CLUES, WEIGHTS_FILE, Clue
from bootstrapping.linking.index import TitleIndex
from bootstrapping.linking.priors import Outcome, outcomes_of, shares_of
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.parallel import batched
from bootstrapping.text.scripts import script_of
from bootstrapping.whole_names.initials import LETTER, usual_style

_FOLDS, _MOST_NAMES, _FEW_SEEDS = 3, 1000, 100
_WORD_SETS = ("zh", "hy", "ta", "am")

# What a weight is before any example, with a spread of 1; the others start from 0.
# These matter for the clues that the examples seldom have.
_EXPECTED = {
    Clue.GUESSED: 0.4,
    Clue.RARITY: 0.3,
    Clue.NATIVE_INITIAL: 1,
    Clue.ENGLISH_INITIAL: 1,
    Clue.INITIAL_SOUND: 1,
    Clue.MISSING: -2,
    Clue.MISSING_MIDDLE: 1,
    Clue.MISSING_INITIAL: -1,
    Clue.MISSING_NUMBER: -4,
    Clue.MISSING_HONORIFIC: -0.5,
    Clue.EXTRA: -2,
    Clue.EXTRA_INITIAL: -1,
    Clue.EXTRA_NUMBER: -4,
    Clue.EXTRA_HONORIFIC: -1,
    Clue.EXTRA_QUALIFIER: -1,
    Clue.OTHER_INITIAL: -3,
    Clue.OTHER_NUMBER: -5,
    Clue.ROTATED: -1,
    Clue.SHUFFLED: -2,
    Clue.LIST_SIZE: -1,
}
_KNOWN = 25.0  # not fitted: a person's word is final


class Source(NamedTuple):
    """A model, pairs that it never saw, and other English names of their kind."""

    name: str
    model: Model
    pairs: Pairs
    others: list[str]


def trained(pairs: Pairs, preset: str) -> Model:
    return train(pairs, preset=preset).model


def split(pairs: Pairs, count: int) -> tuple[Pairs, Pairs]:
    """This many names at random, and the rest."""
    names = list(spellings_of(pairs))
    chosen = set(random.Random(0).sample(names, min(count, len(names))))
    return [p for p in pairs if p[0] in chosen], [p for p in pairs if p[0] not in chosen]


def sources(report: Report) -> Iterator[Source]:
    for name in NAME_SETS:
        seeds = report.pairs(name, "seeds")
        if (report.data / "names" / name / "rest.tsv").exists():
            asked, rest = split(report.pairs(name, "rest"), _MOST_NAMES)
            yield Source(name, trained(seeds, "best"), asked, english([*seeds, *rest]))
            few = trained(seeds[:_FEW_SEEDS], "fast")
            yield Source(f"{name}, few seeds", few, split(asked, 300)[0], english([*seeds, *rest]))
            continue
        for fold in range(_FOLDS):
            known = [pair for at, pair in enumerate(seeds) if at % _FOLDS != fold]
            yield Source(name, trained(known, "best"), seeds[fold::_FOLDS], english(known))
    for language in _WORD_SETS:
        asked, rest = split(report.pairs(language, "answers"), 300)
        model = trained(report.pairs(language, "seeds"), "best")
        yield Source(f"{language} words", model, asked, english(rest[:2000]))


def mention_sources(report: Report) -> Iterator[Source]:
    for language in linking.TARGETS:
        model = linking.model(report.data, language, True)
        yield Source(f"{language} titles", model, linking.development(report.data, language), [])


def more_titles(data: Path) -> Source:
    """Punjabi titles that are none of the linking queries. Many have numbers or translations."""
    asked = {text for pair in linking.all_queries(data, "pa") for text in pair}
    lines = (
        line.split("\t") for line in (data / "titles" / "pa.tsv").read_text("utf-8").splitlines()
    )
    pairs = [(name, title) for name, title in lines if asked.isdisjoint((name, title))]
    return Source("pa titles", linking.model(data, "pa", True), split(pairs, _MOST_NAMES)[0], [])


# How another list may write a person's name. Each takes its words and gives others.
Change = Callable[[list[str], random.Random], list[str]]
CHANGES: dict[str, Change] = {
    "surname first": lambda words, _: [words[-1], *words[:-1]],
    "any order": lambda words, chance: chance.sample(words, len(words)),
    "initials": lambda words, chance: [
        f"{word[0]}." if chance.randrange(2) <= at < len(words) - 1 else word
        for at, word in enumerate(words)
    ],
    "no middle name": lambda words, _: [words[0], *words[2:]] if words[2:] else words,
    "a middle name": lambda words, chance: [
        words[0],
        chance.choice(["Maria", "J.", "Ali", "Lev", "Petrov", "Kumar", "David", "Noor", "A."]),
        *words[1:],
    ],
    "honorific": lambda words, chance: [chance.choice(["Dr.", "Mr", "Prof.", "Haji"]), *words],
    "spacing": lambda words, chance: _respaced(words, chance),
}


def _respaced(words: list[str], chance: random.Random) -> list[str]:
    pieces = " ".join(words).replace("-", " ").split()
    at = chance.randrange(max(len(pieces) - 1, 1))
    return [*pieces[:at], "".join(pieces[at : at + 2]).capitalize(), *pieces[at + 2 :]]


def changed(whole: Task, changes: Sequence[Change]) -> Task:
    """Every right name written in one of these ways."""
    chance = random.Random(0)
    new = {name: " ".join(chance.choice(changes)(name.split(), chance)) for name in whole.right}
    written = {as_written(old): as_written(name) for old, name in new.items()}
    answers = {
        name: some | {written[each] for each in some if each in written}
        for name, some in whole.answers.items()
    }
    return Task(whole.left, sorted(set(new.values())), answers)


def with_initials(pairs: Pairs) -> Pairs:
    """The native names' first words as initials, in the scripts that write those with a letter."""
    return [
        (f"{name[0]}. {name.partition(' ')[2]}", spelling)
        for name, spelling in pairs
        if " " in name and "," not in name and usual_style(script_of(name[0]) or "") == LETTER
    ]


def with_relatives(whole: Task, pairs: Pairs) -> Task:
    """Some names have a relative in the right list, with another first name or initial."""
    chance, relatives = random.Random(0), []
    names = [spelling.split() for spelling in english(pairs) if " " in spelling]
    for first, *rest in chance.sample(names, len(names) // 2):
        other = chance.choice(names)[0]
        if other[0] != first[0]:
            relatives.append(" ".join([chance.choice([other, f"{other[0]}."]), *rest]))
    return whole._replace(right=sorted({*whole.right, *relatives}))


def tasks(data: Path, source: Source) -> Iterator[tuple[str, Task]]:
    pairs, others = source.pairs, source.others
    yield "usual", task(pairs, [*others, *strangers(data)])
    some = split(pairs, 300)[0]
    for short in list(batched(some, 40))[:4]:
        yield "short", task(short, [])
        if "people" in source.name:
            yield "relatives", with_relatives(task(short, []), short)
    yield "long", task(some, [*others, *strangers(data, 200_000)])
    changes = list(CHANGES.values())
    if "people" in source.name or "titles" in source.name:
        yield "changed", changed(task(some, [*others, *strangers(data, 3000)]), changes)
        yield "initials", task(with_initials(some), [*others, *strangers(data, 3000)])
    elif "places" in source.name:
        yield "changed", changed(task(some[:100], others), [CHANGES["spacing"]])


class Choices(NamedTuple):
    """For each name, a row for no match and then one for each title."""

    sizes: Array
    evidence: Array
    outcomes: Array
    is_right: Array

    @property
    def owners(self) -> Array:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def without_answers(self) -> "Choices":
        """As if the list lacked them."""
        is_none = self.outcomes == Outcome.NO_MATCH
        kept = is_none | ~self.is_right
        sizes = np.bincount(self.owners[kept])
        return Choices(sizes, self.evidence[kept], self.outcomes[kept], is_none[kept])

    def log_priors(self) -> Array:
        """From the true shares of the outcomes, which the matcher has to estimate."""
        right = np.flatnonzero(self.is_right)
        firsts = right[np.unique(self.owners[right], return_index=True)[1]]
        counts = np.bincount(self.outcomes[firsts], minlength=len(Outcome))
        return np.asarray(np.log(shares_of(counts))[self.outcomes])


def choices(model: Model, lists: Task, index: TitleIndex, effort: Effort) -> Choices:
    sizes, evidence, is_right = [], [], []
    for batch in batched(lists.left, BATCH):
        (starts, rows), found = find_candidates(model, index, batch, effort)
        for name, start, stop in zip(batch, starts, starts[1:], strict=False):
            if found[start:stop, Clue.KNOWN].any():
                continue
            sizes.append(1 + stop - start)
            evidence += [np.zeros((1, CLUES), np.float32), found[start:stop]]
            is_right.append(name not in lists.answers)
            is_right += [lists.is_right(name, index[row]) for row in rows[start:stop]]
    stacked = np.concatenate(evidence)
    outcomes = np.where(stacked[:, Clue.CHANCE], outcomes_of(stacked), Outcome.NO_MATCH)
    return Choices(np.array(sizes), stacked, outcomes, np.array(is_right))


def fit(examples: Sequence[Choices], offsets: Sequence[Array]) -> Array:
    features = np.column_stack(
        [np.concatenate([e.evidence for e in examples]), np.concatenate(offsets)]
    )
    prior = np.array([*(_EXPECTED.get(clue, 0) for clue in Clue), 1], np.float64)
    pull = np.array([1.0] * CLUES + [1e9])  # the offsets keep their weight of 1
    prior[Clue.KNOWN] = _KNOWN
    starts = np.cumsum(np.concatenate([[0], *(each.sizes for each in examples)]))
    is_right = np.concatenate([each.is_right for each in examples])
    return fit_choice(features.astype(np.float32), starts, is_right, prior, pull)[:CLUES]


def fit_matching(examples: Sequence[Choices]) -> Array:
    return fit(examples, [each.log_priors() for each in examples])


def fit_linking(examples: Sequence[Choices]) -> Array:
    """The linker does not learn from a list, so the weights take in how common each outcome is."""
    return fit(examples, [np.zeros(len(each.outcomes)) for each in examples])


def examples(report: Report) -> Iterator[tuple[str, str, Choices]]:
    """With the names of their source and of their kind of task."""
    for source in [*sources(report), *mention_sources(report)]:
        for kind, lists in tasks(report.data, source):
            if lists.left:
                index = TitleIndex.of(lists.right)
                yield source.name, kind, choices(source.model, lists, index, matcher.EFFORT)


def refit(report: Report) -> None:
    found = list(examples(report))
    # Mentions among all the titles, and then the lists that teach what those cannot: short lists,
    # initials, and the names of other scripts.
    mentions = [
        choices(source.model, task(source.pairs, [], 1), linking.index(report.data), linker.EFFORT)
        for source in [*mention_sources(report), more_titles(report.data)]
    ]
    mentions += [each.without_answers() for each in mentions]
    others = [
        each for _, kind, each in found if kind in ("short", "changed", "initials", "relatives")
    ]
    fitted = {
        "linking": fit_linking(2 * mentions + others),
        "matching": fit_matching([each for _, _, each in found]),
    }
    report.row("", list(fitted))
    for clue in Clue:
        report.row(clue.name.lower(), [weights[clue] for weights in fitted.values()], 2)
    by_name = {
        name: {clue.name.lower(): round(weights[clue], 3) for clue in Clue}
        for name, weights in fitted.items()
    }
    WEIGHTS_FILE.write_text(json.dumps(by_name, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    run({"refit": refit})
