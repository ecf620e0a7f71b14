"""Faults at random moments, under steady answering and training."""

import random
import sqlite3
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import psycopg

from benchmarks import report
from tests.support.campaign import audit, harm, names
from tests.support.campaign.browser import Browser
from tests.support.campaign.installation import PATIENCE, Installation, installed
from tests.support.campaign.people import NEEDS_ANOTHER_LOOK, OUTAGES, Informant, Lead, answering
from tests.support.local_services import wait_for

INFORMANTS, ANSWER_EVERY = 3, 1.5
WORDS = 3_000
TRAIN_EVERY = 3
# How long a fault waits for a job to land on.
AIM_SECONDS = 15
RUNNING = "SELECT 1 FROM annotator_job WHERE state = 'running'"
STORING = """
    SELECT 1 FROM annotator_run r JOIN annotator_job j ON j.id = r.job_id
    WHERE r.is_bootstrap AND r.published_at IS NULL AND j.state = 'running'
    AND j.progress > 0.8
"""
STORING_SHARE = 0.15


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    counts: dict[str, int] = field(default_factory=dict)
    # Each of these must be 0.
    wrongs: dict[str, int] = field(default_factory=dict)


def endure(folder: Path, count: int | None, *, on_services: bool, words: int = WORDS) -> Outcome:
    """So many faults, evenly of each kind; or with None, one of each."""
    (disk := folder / "disk").mkdir()
    outcome, rng = Outcome(), random.Random()
    with (
        harm.small_disk(disk) as small_disk,
        installed(folder, disk, on_services=on_services) as site,
    ):
        lead = Lead(site)
        lead.upload("vocabulary", names.word_file(0, words))
        informants = lead.invite(INFORMANTS)
        faults = harm.Harm(site, small_disk, rng).faults()
        plan = (list(faults) * (count or 1))[:count]
        rng.shuffle(plan)
        wait_for(lambda: site.query(RUNNING), PATIENCE)
        during_a_job = during_a_write = 0
        with harm.kept_running(site):
            with answering(informants, ANSWER_EVERY), _training(site, lead) as half_written:
                for name in plan:
                    with suppress(TimeoutError):
                        _wait_for_a_moment(site, rng)
                    during_a_job += bool(site.query(RUNNING))
                    during_a_write += bool(site.query(STORING))
                    faults[name]()
                    outcome.faults[name] += 1
                    _wait_for_recovery(site, informants)
            # With no mending, a last run must still go through.
            wait_for(lambda: lead.train().status == 302)
            with suppress(TimeoutError):
                site.wait_for_jobs()
        outcome.counts["faults while a job ran"] = during_a_job
        outcome.counts["faults while a run was being stored"] = during_a_write
        _judge(outcome, site, informants, half_written)
    return outcome


@contextmanager
def _training(site: Installation, lead: Lead) -> Iterator[set[int]]:
    """Keeps asking for runs. Gives the runs that were ever in use while half written."""
    stop, seen = threading.Event(), set[int]()

    def watch() -> None:
        asked = 0.0
        while not stop.wait(0.4):
            with suppress(sqlite3.OperationalError, psycopg.OperationalError):
                seen.update(run for (run,) in site.query(audit.HALF_WRITTEN))
            if time.monotonic() - asked > TRAIN_EVERY:
                lead.train()
                asked = time.monotonic()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield seen
    finally:
        stop.set()
        watcher.join()


def _wait_for_a_moment(site: Installation, rng: random.Random) -> None:
    """Storing a run is brief and delicate, so some faults wait for it."""
    if rng.random() < STORING_SHARE:
        wait_for(lambda: site.query(STORING), 2 * AIM_SECONDS)
    else:
        wait_for(lambda: site.query(RUNNING), AIM_SECONDS)
        time.sleep(rng.uniform(0, 3))


def _wait_for_recovery(site: Installation, informants: Sequence[Informant]) -> None:
    def confirmed() -> int:
        return sum(len(informant.record.confirmed) for informant in informants)

    def is_healthy(port: int) -> bool:
        browser = Browser([port])
        status = browser.get("/health/").status
        browser.close()
        return status == 200

    before = confirmed()
    wait_for(lambda: all(map(is_healthy, site.ports)) and confirmed() > before, PATIENCE)
    wait_for(lambda: not site.redis or site.redis.is_up(), PATIENCE)


def _judge(
    outcome: Outcome, site: Installation, informants: Sequence[Informant], half_written: set[int]
) -> None:
    records = [informant.record for informant in informants]
    statuses = Counter(reply.status for r in records for reply in r.saving + r.fetching)
    jobs = site.query("SELECT kind, state FROM annotator_job ORDER BY finished_at")
    outcome.counts |= {
        "answers confirmed": sum(len(record.confirmed) for record in records),
        "requests with no reply, or a 503": sum(statuses[status] for status in OUTAGES),
        "jobs done": sum(state == "done" for _, state in jobs),
        "jobs given up, with a reason": sum(state == "failed" for _, state in jobs),
    }
    lost, doubled = audit.lost_and_doubled(site, informants)
    last_run = [state for kind, state in jobs if kind == "bootstrap"][-1]
    outcome.wrongs = {
        "confirmed answers lost": lost,
        "answers doubled": doubled,
        "other failures shown to informants": sum(
            n for status, n in statuses.items() if status not in (200, NEEDS_ANOTHER_LOOK, *OUTAGES)
        ),
        "half-written runs seen": len(half_written),
        "jobs that published twice": len(site.query(audit.PUBLISHED_TWICE)),
        "jobs unfinished, or failed without a reason": len(site.query(audit.ILL_ENDED)),
        "last runs that did not go through": int(last_run != "done"),
    }


def measure(count: int, on_services: bool, results: report.Report) -> None:
    folder = Path(tempfile.mkdtemp(prefix="onoma-faults-"))
    print(f"The logs are in {folder}", flush=True)
    outcome = endure(folder, count, on_services=on_services)
    for label, number in (dict(outcome.faults) | outcome.counts).items():
        results.row(label, [number], 0)
    results.at_least("full disks (mounting one takes root)", outcome.faults["disk filled"], 1)
    for label, number in outcome.wrongs.items():
        results.at_most(label, number, 0)


if __name__ == "__main__":
    report.run({"sqlite": partial(measure, 40, False), "postgresql": partial(measure, 60, True)})
