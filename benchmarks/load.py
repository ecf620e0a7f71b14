"""Fifty informants while a run mines a large vocabulary, and how the site's work grows."""

import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks import report
from tests.support.campaign import audit, growth, names
from tests.support.campaign.browser import Reply
from tests.support.campaign.installation import installed
from tests.support.campaign.people import NEEDS_ANOTHER_LOOK, Lead, Record, answering

INFORMANTS, ANSWER_EVERY = 50, 2
WORDS = 225_000
SEEDS = 500
SMALL_RUNS = 18
# Answering ends when the run is published, or after this long.
MOST_SECONDS = 110
# Past its target, a project may run out of questions.
NO_END = "UPDATE annotator_project SET target = 10000 RETURNING id"
MINED = "SELECT r.words FROM annotator_run r JOIN annotator_project p ON p.mining_run_id = r.id"
STAGE = "SELECT stage FROM annotator_job WHERE kind = 'bootstrap' AND state = 'running'"


@dataclass(frozen=True)
class Outcome:
    saving: list[Reply]
    fetching: list[Reply]
    answers: int
    seconds: float
    # The stages that the run went through meanwhile, and whether it got to the end.
    stages: list[str]
    is_published: bool
    lost_or_doubled: int

    @property
    def errors(self) -> int:
        return sum(r.status not in (200, NEEDS_ANOTHER_LOOK) for r in self.saving + self.fetching)


def bear(
    folder: Path, *, on_services: bool, people: int, words: int, most_seconds: float
) -> Outcome:
    with installed(folder, folder, on_services=on_services, workers=1) as site:
        lead = Lead(site)
        site.query(NO_END)
        lead.upload("pairs", names.pair_file(0, SEEDS))
        informants = lead.invite(people)
        site.wait_for_jobs()
        lead.upload("vocabulary", names.word_file(SEEDS, words))
        for informant in informants:
            informant.fetch()
            informant.record = Record()
        started, stages, is_published = time.monotonic(), dict[str, None](), False
        with answering(informants, ANSWER_EVERY):
            while not is_published and time.monotonic() - started < most_seconds:
                time.sleep(1)
                stages |= {stage: None for (stage,) in site.query(STAGE) if stage}
                is_published = site.query(MINED)[0][0] > 0.99 * words
        records = [informant.record for informant in informants]
        return Outcome(
            saving=[reply for record in records for reply in record.saving],
            fetching=[reply for record in records for reply in record.fetching],
            answers=sum(len(record.confirmed) for record in records),
            seconds=time.monotonic() - started,
            stages=list(stages),
            is_published=is_published,
            lost_or_doubled=sum(audit.lost_and_doubled(site, informants)),
        )


def measure(on_services: bool, results: report.Report) -> None:
    with tempfile.TemporaryDirectory(prefix="onoma-load-") as folder:
        outcome = bear(
            Path(folder),
            on_services=on_services,
            people=INFORMANTS,
            words=WORDS,
            most_seconds=MOST_SECONDS,
        )
    ending = "published" if outcome.is_published else "not yet published"
    print(f"In {outcome.seconds:.0f} s the run was: {'; '.join([*outcome.stages, ending])}")
    results.row("milliseconds", ["median", "95th", "slowest"])
    results.row("saving an answer", _spread(outcome.saving), 0)
    results.row("fetching the next question", _spread(outcome.fetching), 0)
    results.at_most("errors", outcome.errors, 0)
    results.at_most("answers lost or doubled", outcome.lost_or_doubled, 0)
    # A slow site is asked less often, which would flatter its percentiles.
    offered = INFORMANTS / ANSWER_EVERY
    results.at_least("answers a second", outcome.answers / outcome.seconds, 0.95 * offered)
    results.at_most("95th percentile (ms)", _spread(outcome.saving + outcome.fetching)[1], 250)


def memory(results: report.Report) -> None:
    """A worker's, as it does one small run after another."""
    with tempfile.TemporaryDirectory(prefix="onoma-memory-") as name:
        folder, megabytes = Path(name), []
        with installed(folder, folder, on_services=False) as site:
            lead = Lead(site)
            for number in range(SMALL_RUNS):
                lead.upload("pairs", names.pair_file(10 * number, 10))
                lead.train()
                site.wait_for_jobs()
                megabytes.append(site.sites[0].workers_megabytes())
    results.row("megabytes after every third run", megabytes[2::3], 0)
    half = SMALL_RUNS // 2
    gained = max(megabytes[half:]) - max(megabytes[:half])
    results.at_most("megabytes gained in the second half", gained, 30)


def _spread(replies: Sequence[Reply]) -> list[float]:
    times = [1000 * reply.seconds for reply in replies]
    return [median(times), quantiles(times, n=20)[-1], max(times)]


if __name__ == "__main__":
    sections = {"sqlite": partial(measure, False), "postgresql": partial(measure, True)}
    report.run({**sections, "growth": growth.measure, "memory": memory})
