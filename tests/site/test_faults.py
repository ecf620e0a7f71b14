"""Quick versions of `make bench-faults` and `make bench-load`, on real processes."""

import os
import random
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from benchmarks import faults, load
from benchmarks.campaign import audit, names
from benchmarks.campaign.harm import Harm
from benchmarks.campaign.installation import installed
from benchmarks.campaign.people import Lead, answering
from benchmarks.services import Process
from tests.programs import require
from tests.site.server import TRAINING_SECONDS, clean_environment, onoma, wait_for
from tests.site.services import ON_SERVICES

WRITE_A_LARGE_RUN = """
import dataclasses, django
django.setup()
import bootstrapping
from annotator.models import Job
from annotator.services import jobs, runs
from benchmarks.campaign import names

words = [native for native, _ in names.pairs(50, 100)]
training = bootstrapping.train(names.pairs(0, 50), vocabulary=words, preset="fast")
training = dataclasses.replace(training, proposals=training.proposals * 1000)
claim = jobs.claim(Job.objects.get(kind="bootstrap").pk, "test")
print("writing", flush=True)
runs.publish(claim, runs.store(claim, training, "fast", is_bootstrap=True, counts={}))
"""
BOOTSTRAPS = "SELECT id, state, worker FROM annotator_job WHERE kind = 'bootstrap' ORDER BY id"


@pytest.fixture
def folder():
    """Not pytest's own, which PostgreSQL's user cannot enter."""
    if ON_SERVICES:
        require("postgres"), require("redis-server")
    with tempfile.TemporaryDirectory(prefix="onoma-faults-") as name:
        yield Path(name)


def test_one_fault_of_each_kind_loses_nothing(folder):
    outcome = faults.endure(folder, None, on_services=ON_SERVICES, words=300)
    assert len(outcome.faults) >= (5 if ON_SERVICES else 3)
    assert outcome.counts["answers confirmed"] > 10
    assert {wrong: count for wrong, count in outcome.wrongs.items() if count} == {}


class TestOnSqlite:
    # It needs no service, but takes a minute that `make test` cannot spare.
    __test__ = ON_SERVICES

    def test_two_people_answer_while_a_run_writes_100_000_rows(self, folder):
        with installed(folder, folder, on_services=False, workers=0) as site:
            informants = Lead(site).invite(2)
            variables = clean_environment(
                ONOMA_DATA=str(site.sites[0].data), DJANGO_SETTINGS_MODULE="annotator.settings"
            )
            command = [sys.executable, "-c", WRITE_A_LARGE_RUN]
            with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as writer:
                writer.stdout.readline()
                with answering(informants, 0.3):
                    assert writer.wait(TRAINING_SECONDS) == 0
            assert site.query("SELECT count(*) FROM annotator_proposal") == [(100_000,)]
            assert audit.lost_and_doubled(site, informants) == (0, 0)
        saves = [reply for informant in informants for reply in informant.record.saving]
        assert len(saves) > 10
        assert {reply.status for reply in saves} <= {200, 422}
        assert max(reply.seconds for reply in saves) < 5


@pytest.fixture(scope="class")
def pair_of_workers():
    """Two sites and two workers that share PostgreSQL and Redis, and no data folder."""
    require("postgres"), require("redis-server")
    with (
        tempfile.TemporaryDirectory(prefix="onoma-workers-") as name,
        installed(Path(name), Path(name), on_services=True) as site,
    ):
        lead = Lead(site)
        site.wait_for_jobs()
        warm = "SELECT 1 FROM annotator_worker WHERE is_warm"
        wait_for(lambda: len(site.query(warm)) == 2, TRAINING_SECONDS)
        yield site, lead


class TestOnServices:
    __test__ = ON_SERVICES

    def test_a_job_waits_for_a_worker_and_runs_when_one_appears(self, folder):
        with installed(folder, folder, on_services=True, workers=0) as site:
            lead = Lead(site)
            assert "onoma worker" in lead.browser.get(lead.project).text
            variables = clean_environment(
                DATABASE_URL=site.postgresql.url(), REDIS_URL=site.redis.url
            )
            worker = Process(onoma("worker", "--data", folder / "own"), folder / "log", variables)
            worker.start()
            try:
                wait_for(lambda: site.query(BOOTSTRAPS)[-1][1] == "done", TRAINING_SECONDS)
            finally:
                worker.stop()

    def test_people_answer_while_a_run_mines(self, folder):
        outcome = load.bear(folder, on_services=True, people=6, words=2000, most_seconds=300)
        assert outcome.is_published
        assert outcome.answers > 6
        assert (outcome.errors, outcome.lost_or_doubled) == (0, 0)

    def test_an_answer_is_prompt_while_the_broker_is_down_and_trains_later(self, pair_of_workers):
        site, lead = pair_of_workers
        informants = lead.invite(1)
        [(runs,)] = site.query("SELECT count(*) FROM annotator_run")
        site.redis.kill()
        with answering(informants, 0.2):
            wait_for(lambda: ("quick",) in site.unfinished_jobs())
        assert max(reply.seconds for reply in informants[0].record.saving) < 3
        assert audit.lost_and_doubled(site, informants) == (0, 0)
        site.redis.start()
        wait_for(lambda: site.query("SELECT count(*) FROM annotator_run")[0][0] > runs, 120)

    def test_a_run_that_is_redelivered_is_shared_and_makes_one_model(self, pair_of_workers):
        """Past its visibility timeout Redis puts a message back, which is done here by hand."""
        site, lead = pair_of_workers
        # Enough that the guessing lasts several seconds, since an idle worker looks once a second.
        lead.upload("vocabulary", names.word_file(0, 150_000))
        wait_for(lambda: site.query(BOOTSTRAPS)[-1][1] == "running", 60)
        job = site.query(BOOTSTRAPS)[-1][0]
        Harm(site, None, random.Random()).deliver_twice()
        wait_for(lambda: site.query(BOOTSTRAPS)[-1][1] == "done", TRAINING_SECONDS)
        assert site.query(f"SELECT count(*) FROM annotator_run WHERE job_id = {job}") == [(1,)]
        assert f"batches for job {job}" in "".join(each.log.read_text() for each in site.sites)

    def test_a_job_that_kills_every_worker_is_given_up(self, pair_of_workers):
        site, lead = pair_of_workers
        lead.train()

        def kill_its_worker():
            _, state, worker = site.query(BOOTSTRAPS)[-1]
            if state == "running":
                with suppress(ProcessLookupError):
                    os.kill(int(worker.rpartition(":")[2]), signal.SIGKILL)
            return state == "failed"

        wait_for(kill_its_worker, TRAINING_SECONDS)
        assert "Its worker died 3 times" in lead.browser.get(lead.project).text
