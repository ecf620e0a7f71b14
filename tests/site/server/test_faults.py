"""Quick versions of `make bench-faults` and `make bench-load`, on real processes."""

import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import psycopg
import pytest

from benchmarks import faults, load
from tests.support.campaign import audit, names
from tests.support.campaign.harm import Harm
from tests.support.campaign.installation import installed
from tests.support.campaign.people import Lead
from tests.support.local_services import Process
from tests.support.programs import require
from tests.support.server import TRAINING_SECONDS, clean_environment, onoma, wait_for
from tests.support.services import ON_SERVICES, on_services

WRITE_A_LARGE_RUN = """
import dataclasses, django
django.setup()
import bootstrapping
from django.db import connection, transaction
from annotator.models import Job
from annotator.services.jobs import job_queue
from annotator.services.training import runs
from tests.support.campaign import names

words = [native for native, _ in names.pairs(50, 100)]
training = bootstrapping.train(names.pairs(0, 50), vocabulary=words, preset="fast")
training = dataclasses.replace(training, proposals=training.proposals * 1000)
claim = job_queue.claim(Job.objects.get(kind="bootstrap").pk, "test")

def pause_after_each_commit(execute, sql, *more):
    if sql.startswith('INSERT INTO "annotator_proposal"') and not connection.run_on_commit:
        transaction.on_commit(lambda: input("paused\\n"))
    return execute(sql, *more)

with connection.execute_wrapper(pause_after_each_commit):
    runs.publish(claim, runs.store(claim, training, "fast", is_bootstrap=True, counts={}))
"""
BOOTSTRAPS = "SELECT id, state, worker FROM annotator_job WHERE kind = 'bootstrap' ORDER BY id"
PROPOSALS = "SELECT count(*) FROM annotator_proposal"
GATE = """
    SELECT pg_advisory_lock(1);
    CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF {condition} THEN PERFORM pg_advisory_xact_lock_shared(1); END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER gate BEFORE {event} FOR EACH ROW EXECUTE FUNCTION gate()
"""


@contextmanager
def held_at(site, event, condition):
    """Whoever makes this change to the database waits there until the block ends."""
    with psycopg.connect(site.postgresql.url(), autocommit=True) as gate:
        gate.execute(GATE.format(event=event, condition=condition))
        try:
            yield
        finally:
            gate.execute("SELECT pg_advisory_unlock(1); DROP FUNCTION gate CASCADE")


def answer_once(informant):
    """Gives the status. It is not sent again after an outage."""
    (no_more := threading.Event()).set()
    informant.fetch()
    informant.answer(no_more)
    return informant.record.saving[-1].status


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
    assert outcome.counts["answers confirmed"] >= len(outcome.faults)
    assert {wrong: count for wrong, count in outcome.wrongs.items() if count} == {}


@on_services  # It needs no service, but takes a minute that `make test` cannot spare.
def test_two_people_answer_while_a_run_writes_100_000_rows_to_sqlite(folder):
    with installed(folder, folder, on_services=False, workers=0) as site:
        informants = Lead(site).invite(2)
        variables = clean_environment(
            ONOMA_DATA=str(site.sites[0].data), DJANGO_SETTINGS_MODULE="annotator.settings"
        )
        command, written = [sys.executable, "-c", WRITE_A_LARGE_RUN], [0]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen(command, env=variables, **pipes) as writer:
            for pause, _ in enumerate(writer.stdout):
                written += site.query(PROPOSALS)[0]
                if pause % 20 == 0:
                    assert list(map(answer_once, informants)) == [200, 200]
                writer.stdin.write(b"\n")
        assert (writer.returncode, written[-1]) == (0, 100_000)
        # Nobody waits for more than one of these transactions.
        assert max(after - before for before, after in pairwise(written)) <= 5000
        assert audit.lost_and_doubled(site, informants) == (0, 0)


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


@on_services
class TestOnServices:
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
        assert outcome.answers
        assert (outcome.errors, outcome.lost_or_doubled) == (0, 0)

    def test_an_answer_is_stored_while_the_broker_is_down_and_trains_later(self, pair_of_workers):
        site, lead = pair_of_workers
        informants = lead.invite(1)
        [(runs,)] = site.query("SELECT count(*) FROM annotator_run")
        site.redis.kill()
        while ("quick",) not in site.unfinished_jobs():
            assert answer_once(informants[0]) == 200
        assert audit.lost_and_doubled(site, informants) == (0, 0)
        site.redis.start()
        wait_for(
            lambda: site.query("SELECT count(*) FROM annotator_run")[0][0] > runs, TRAINING_SECONDS
        )

    def test_a_run_that_is_redelivered_is_shared_and_makes_one_model(self, pair_of_workers):
        """Past its visibility timeout Redis puts a message back, which is done here by hand."""
        site, lead = pair_of_workers
        # The job's own worker starts at the first batch, so only another can guess any.
        is_first = "NEW.id = (SELECT min(id) FROM annotator_miningpart)"
        guessed = "SELECT 1 FROM annotator_miningpart WHERE guesses != ''"
        with held_at(site, "UPDATE ON annotator_miningpart", is_first):
            lead.upload("vocabulary", names.word_file(0, 30_000))
            wait_for(lambda: site.query(guessed), TRAINING_SECONDS)
            job, state, _ = site.query(BOOTSTRAPS)[-1]
            assert state == "running"
            Harm(site, None, random.Random()).deliver_twice()
        wait_for(lambda: site.query(BOOTSTRAPS)[-1][1] == "done", TRAINING_SECONDS)
        assert site.query(f"SELECT count(*) FROM annotator_run WHERE job_id = {job}") == [(1,)]

    def test_a_job_that_kills_every_worker_is_given_up(self, pair_of_workers):
        site, lead = pair_of_workers

        def kill_its_worker():
            _, state, worker = site.query(BOOTSTRAPS)[-1]
            if state == "running":
                with suppress(ProcessLookupError):
                    os.kill(int(worker.rpartition(":")[2]), signal.SIGKILL)
            return state == "failed"

        with held_at(site, "INSERT ON annotator_run", "NEW.is_bootstrap"):
            lead.train()
            wait_for(kill_its_worker, TRAINING_SECONDS)
        assert "Its worker died 3 times" in lead.browser.get(lead.project).text
