"""Fit the priors of the reranker and the calibration, and see how they carry to a new language.

Nothing here reads a test set. Each set's model is trained on its seeds and judged on other words.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from statistics import fmean
from unittest.mock import patch

import numpy as np

from benchmarks.report import LANGUAGES, NAME_SETS, Report, run
from benchmarks.reverse import frequencies
from benchmarks.starter import first_names, starter_without
from bootstrapping import Model, evaluate, train
from bootstrapping.decoding import calibration, priors
from bootstrapping.decoding.reranker import Candidates
from bootstrapping.learners.conditional_logit import fit_choice
from bootstrapping.runtime.jit import Array
from bootstrapping.whole_names.seeds import Seeds

Pairs = list[tuple[str, str]]

WORDS_OF_A_SET = 1000
# Much of a set's distance from the others is the noise of its sample.
REAL_SHARE, LEAST_SPREAD = 0.55, 0.02


@dataclass(frozen=True)
class Choices:
    """Groups of rows, of which some are right."""

    names: Sequence[str]
    features: Array
    starts: Array
    right: Array

    def columns(self, names: Sequence[str]) -> Array:
        """A word list that a language lacks holds no word."""
        padded = np.column_stack([self.features, np.zeros(len(self.features), np.float32)])
        return padded[:, [self.names.index(n) if n in self.names else -1 for n in names]]


def development(report: Report, name: str) -> tuple[Pairs, Pairs]:
    """Pairs to train on and pairs to judge by. A set with only seeds is halved."""
    seeds = report.pairs(name, "seeds")
    if name in LANGUAGES:
        return seeds, list(first_names(report.pairs(name, "answers"), WORDS_OF_A_SET))
    if (report.data / "names" / name / "rest.tsv").exists():
        return seeds, report.pairs(name, "rest")[:WORDS_OF_A_SET]
    return seeds[::2], seeds[1::2]


def trained(report: Report, name: str, *, reverse: bool, is_starter: bool) -> Model:
    seeds, judges = development(report, name)
    return train(
        [] if is_starter else seeds,
        language=name[:2],
        starter=starter_without(name[:2], judges),
        reverse=reverse,
        dictionary=frequencies(report, name) if reverse and not is_starter else [],
    ).model


def choices_of(model: Model, seeds: Pairs, judges: Pairs) -> Iterator[tuple[str, Choices]]:
    """What each stage, and then the calibration, has to decide for words that it never saw."""
    direction, decoder, ensemble = model.direction, model.decoder, model.decoder.ensemble
    seen, words = (
        Seeds.from_turned(direction, direction.turned(p), ()).words for p in (seeds, judges)
    )
    keys = [key for key in words if key not in seen]
    answers = [list(map(model.alphabet.spell, words[key])) for key in keys]
    found: Candidates = ensemble.propose(decoder.config, ensemble.encoding.encode(keys))
    for stage, weights in zip(decoder.config.stages, decoder.tuning.rankers, strict=True):
        found = ensemble.score(stage.generators, found)
        right = found.matching(answers)
        yield stage.generators[-1], Choices(found.names, found.features, found.starts, right)
        found = found.best(weights, stage.kept)
    outcomes = calibration.outcomes([found], [found.matching(answers)], weights)
    yield priors.CONFIDENCE, Choices(calibration.FEATURES, *outcomes)


def fit_prior(sets: Sequence[Choices]) -> dict[str, list[float]]:
    """The weights that suit all the sets together, and how far each set's own lie from them."""
    uses = defaultdict[str, int](int)
    for each in sets:
        for name in each.names:
            uses[name] += 1
    names = [name for name, count in uses.items() if count > 1]
    features = [each.columns(names) for each in sets]
    starts = np.cumsum([0, *np.concatenate([np.diff(each.starts) for each in sets])])
    right, free = np.concatenate([each.right for each in sets]), np.ones(len(names))
    means = fit_choice(np.concatenate(features), starts, right, 0 * free, free)
    own = np.array(
        [fit_choice(f, s.starts, s.right, means, free) for f, s in zip(features, sets, strict=True)]
    )
    present = np.array([[name in each.names for name in names] for each in sets])
    spreads = np.sqrt(((own - means) ** 2).sum(axis=0) / present.sum(axis=0))
    spreads = REAL_SHARE * spreads + LEAST_SPREAD
    return {n: [round(m, 3), round(s, 3)] for n, m, s in zip(names, means, spreads, strict=True)}


@cache
def gathered(report: Report) -> dict[str, dict[str, dict[str, Choices]]]:
    """By case, model and set."""
    found: dict[str, dict[str, dict[str, Choices]]] = defaultdict(lambda: defaultdict(dict))
    for reverse, is_starter, name in product((False, True), (False, True), LANGUAGES + NAME_SETS):
        seeds, judges = development(report, name)
        model = trained(report, name, reverse=reverse, is_starter=is_starter)
        case = priors.case_of(writes_english=not reverse, is_starter=is_starter)
        for part, choices in choices_of(model, [] if is_starter else seeds, judges):
            found[case][part][name] = choices
    return found


def fit_without(report: Report, language: str | None) -> dict[str, priors.Priors]:
    return {
        case: {
            part: fit_prior([each for name, each in sets.items() if name[:2] != language])
            for part, sets in parts.items()
        }
        for case, parts in gathered(report).items()
    }


def fit(report: Report) -> None:
    """Each stage sees what the last one kept, so run it twice after a change of features."""
    text = json.dumps(fit_without(report, None), indent=1)
    lines = text.replace("[\n    ", "[").replace(",\n    ", ", ").replace("\n   ]", "]")
    priors.PATH.write_text(lines + "\n", "utf-8")
    print(f"Wrote {priors.PATH}")


def leave_one_out(report: Report) -> None:
    """Top-1 with priors that were fitted on all the languages, and on all but the set's own."""
    others = {code: fit_without(report, code) for code in {n[:2] for n in LANGUAGES + NAME_SETS}}
    for names in (LANGUAGES, NAME_SETS):
        report.row("", [*(name[:2] for name in names), "mean"])
        for reverse, is_starter in product((False, True), (False, True)):
            case = priors.case_of(writes_english=not reverse, is_starter=is_starter)
            for label in ("all", "others"):
                figures = []
                for name in names:
                    used = priors.fitted() if label == "all" else others[name[:2]]
                    with patch.dict(priors.fitted(), used):
                        model = trained(report, name, reverse=reverse, is_starter=is_starter)
                    figures.append(100 * evaluate(model, development(report, name)[1]).top1)
                report.row(f"{case}; fitted on {label}", [*figures, fmean(figures)])


if __name__ == "__main__":
    run({f.__name__: f for f in (leave_one_out, fit)}, usual=["leave_one_out"])
