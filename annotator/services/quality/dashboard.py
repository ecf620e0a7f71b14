"""The figures and charts of a project's front page."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from annotator.models import Project, Question
from annotator.services.datasets import coverage, mined_pairs, test_set
from annotator.services.quality import agreement, charts, reliability, suspects
from annotator.services.quality.agreement import Comparison
from annotator.services.training import estimates, learning_curve
from annotator.services.training.estimates import Point, Proportion

SECONDS = {"0–2": 0, "2–4": 2, "4–8": 4, "8–15": 8, "15–30": 15, "30–60": 30, "60+": 60}
TASKS = {
    Question.Kind.LETTER: "letter questions",
    Question.Kind.LOCAL: "local names",
    Question.Kind.ENGLISH: "English names",
    Question.Kind.VERIFY: "native words",
}
# A smaller sample gives way to the next kind of estimate.
MIN_HEADLINE_SAMPLE = 30
MIN_TIMED_ANSWERS = 10
SHOWN_LETTERS = 80
SHOWN_CHUNKS = 3
RAREST_CHUNK = 0.05


class Score(NamedTuple):
    source: str
    explanation: str
    share: Proportion


class Dashboard:
    """Each part is worked out when the page first asks for it."""

    def __init__(self, project: Project) -> None:
        self.project = project

    @cached_property
    def scores(self) -> list[Score]:
        """The estimates of accuracy that exist, the one to go by first."""
        if (run := self.project.model_run) is None:
            return []
        tested = learning_curve.on_test_set(run, test_set.edition(self.project))
        spot_checked, validated = estimates.accuracy(self.project), estimates.cross_validated(run)
        found = [
            ("Your test set", "names of your test set", tested),
            ("Spot checks by speakers", "random words that speakers checked", spot_checked),
            ("Collected names", run.get_scored_on_display(), validated),
        ]
        scores = [Score(source, why, share) for source, why, share in found if share]
        return sorted(scores, key=lambda score: score.share.sample < MIN_HEADLINE_SAMPLE)

    @cached_property
    def is_unlike_words(self) -> bool:
        """Whether the figure to go by is of names that look unlike the project's own words."""
        run, validated = self.project.mining_run, estimates.cross_validated(self.project.model_run)
        return bool(run and run.is_unlike_words and validated and self.scores[0].share == validated)

    @cached_property
    def precision(self) -> Proportion | None:
        return estimates.precision(self.project) if self.project.mining_run_id else None

    @cached_property
    def progress(self) -> coverage.Coverage:
        return coverage.progress(self.project)

    @cached_property
    def bands(self) -> dict[str, int]:
        return mined_pairs.band_sizes(self.project)

    @cached_property
    def unchecked(self) -> int:
        return sum(self.bands.values())

    @cached_property
    def stats(self) -> reliability.AnnotatorStats:
        return reliability.overall(self.project)

    @cached_property
    def agreed(self) -> Proportion | None:
        return agreement.overall(self._comparisons)

    @cached_property
    def has_checks(self) -> bool:
        """Whether anything is known yet of how reliable the answers are."""
        return bool(self.stats.matched_when_hidden or self.stats.gold or self.agreed)

    @cached_property
    def conflicts(self) -> int:
        return len(agreement.unsettled(self.project, self._comparisons))

    @cached_property
    def doubtful(self) -> int:
        return len(suspects.waiting(self.project))

    @cached_property
    def trend(self) -> learning_curve.Trend | None:
        return learning_curve.trend(self._held_out_curve)

    @cached_property
    def names_to_go(self) -> int:
        return max(0, self.progress.target - self.progress.names)

    @cached_property
    def are_more_names_worth_it(self) -> bool:
        """Where the curve leaves it open, the target decides."""
        verdict = self.trend.verdict if self.trend else "unclear"
        return bool(self.names_to_go) if verdict == "unclear" else verdict != "level"

    @cached_property
    def minutes_to_double(self) -> int | None:
        """At the pace so far, counting one answer a name."""
        seconds = self.stats.seconds
        if len(seconds) < MIN_TIMED_ANSWERS:
            return None
        return max(1, round(fmean(seconds) * self.progress.names / 60))

    @cached_property
    def learning_chart(self) -> charts.Chart | None:
        series = [
            ("Collected names", "first", _readings(self._held_out_curve)),
            ("Spot checks", "second", _readings(estimates.accuracy_curve(self.project))),
            ("Test set", "third", _readings(learning_curve.test_curve(self.project))),
        ]
        if not self.scores or not any(len(readings) > 1 for *_, readings in series):
            return None
        return charts.lines("First spelling right, by names learnt", "Names learnt", series)

    @cached_property
    def round_charts(self) -> list[charts.Chart]:
        run = self.project.mining_run
        if not run or len(run.rounds) < 2 or not estimates.cross_validated(run):
            return []
        shares = [Point(r["number"], Proportion(r["accuracy"], run.held_out)) for r in run.rounds]
        accuracy = [("Collected names", "first", _readings(shares))]
        counts = [(str(r["number"]), r["mined"]) for r in run.rounds]
        drawn = [
            charts.lines("First spelling right, by round", "Round", accuracy),
            charts.columns("Pairs mined, by round", "Round", counts, str(run.best_round)),
        ]
        return [chart for chart in drawn if chart]

    @cached_property
    def time_chart(self) -> charts.Chart | None:
        starts = list(SECONDS.values())
        counts = Counter(bisect_right(starts, seconds) - 1 for seconds in self.stats.seconds)
        spread = [(label, counts[place]) for place, label in enumerate(SECONDS)]
        return charts.columns("Answers, by time taken", "Seconds", spread)

    @cached_property
    def times(self) -> list[tuple[str, float]]:
        """Median seconds."""
        groups = {label: self.stats.where(kind=kind) for kind, label in TASKS.items()}
        groups["typed answers"] = self.stats.where(was_typed=True)
        groups["tapped answers"] = self.stats.where(was_typed=False)
        medians = ((label, group.median_seconds) for label, group in groups.items())
        return [(label, seconds) for label, seconds in medians if seconds is not None]

    @cached_property
    def correspondences(self) -> list[tuple[str, list[tuple[str, float]]]]:
        learnt = self.project.model_run.correspondences if self.project.model_run else {}
        return [
            (letter, [(c, share) for c, share in chunks[:SHOWN_CHUNKS] if share >= RAREST_CHUNK])
            for letter, chunks in list(learnt.items())[:SHOWN_LETTERS]
        ]

    @cached_property
    def _held_out_curve(self) -> list[Point]:
        return learning_curve.held_out_curve(self.project) if self.project.model_run_id else []

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        return agreement.comparisons(self.project)


def _readings(points: Sequence[Point]) -> list[charts.Reading]:
    return [charts.Reading(names, share.value, *share.interval) for names, share in points]
