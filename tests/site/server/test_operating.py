"""Health, logs, housekeeping, and what grows with a site or moves between its machines."""

import logging
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from kombu import Connection

from annotator import logs
from annotator.models import Band, Job, Run, Worker
from annotator.services.access import invitations
from annotator.services.common import tokens
from annotator.services.datasets.mined_pairs import few_uncertain, unchecked
from annotator.services.jobs import job_queue, workers
from annotator.services.projects import housekeeping
from annotator.services.training import runs
from tests.support.cast import work


def outage(*_):
    raise OperationalError("the server closed the connection")


@pytest.fixture(autouse=True)
def broker_file(settings, tmp_path):
    settings.REDIS_URL, settings.BROKER_FILE = "", tmp_path / "broker.sqlite3"
    return settings.BROKER_FILE


def test_health_tells_of_the_database_and_the_worker(stranger):
    assert stranger.get("/health/").json() == {"database": "ready", "worker": "absent"}
    workers.report_alive("worker", is_warm=True)
    assert stranger.get("/health/").json()["worker"] == "ready"
    with connection.execute_wrapper(outage):
        assert stranger.get("/health/").status_code == 503


def test_an_outage_tells_the_page_to_send_its_answer_again(informant):
    question = informant.ask()
    with connection.execute_wrapper(outage):
        assert informant.answer(question, outcome="skipped").status_code == 503
    assert informant.answer(question, outcome="skipped").status_code == 200


def test_an_error_on_a_personal_link_is_logged_without_its_token(informant, caplog, monkeypatch):
    monkeypatch.setattr(invitations, "holder_of", lambda token: 1 / 0)
    caplog.handler.setFormatter(logging.getLogger().handlers[0].formatter)
    informant.client.raise_request_exception = False
    assert informant.client.get(informant.link).status_code == 500
    assert "/join/***/" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert informant.link.split("/")[2] not in caplog.text


@pytest.mark.parametrize("line", ["/elsewhere/{}/", "Bearer {}"])
def test_other_secrets_are_struck_out(line):
    assert logs.without_secrets(line.format(tokens.new())) == line.format("onoma_***")
    assert logs.without_secrets("redis://:hunter2@host/0") == "redis://:***@host/0"


def test_tidying_bounds_runs_jobs_and_sessions_and_keeps_what_is_in_use(mined, lead, monkeypatch):
    monkeypatch.setattr(runs, "KEPT_RUNS", 2)
    monkeypatch.setattr(job_queue, "KEPT", 3)
    long_ago = timezone.now() - timedelta(days=1)
    figures = {"names": 1, "accuracy": 0, "held_out": 0, "published_at": long_ago}
    for is_bootstrap in [True, False] * 5:
        job = mined.jobs.create(kind=Job.Kind.QUICK, state="done", finished_at=timezone.now())
        mined.runs.create(job=job, is_bootstrap=is_bootstrap, **figures)
    Session.objects.create(session_key="expired", expire_date=long_ago)
    Worker.objects.create(name="gone", seen_at=long_ago)
    said = mined.entries.count()

    housekeeping.tidy()
    assert (Run.objects.count(), Job.objects.count(), Worker.objects.count()) == (5, 3, 0)
    assert not Session.objects.filter(session_key="expired")
    assert mined.entries.count() == said
    assert lead.get("export-model").status_code == lead.get("runs").status_code == 200
    assert Run.objects.get(pk=mined.mining_run_id).proposals.exists()


def test_tidying_drops_consumed_messages_and_keeps_the_others(db, broker_file):
    with Connection(f"sqla+sqlite:///{broker_file}") as broker, broker.SimpleQueue("q") as queue:
        for message in ("consumed", "waiting"):
            queue.put(message)
        queue.get_nowait().ack()
        housekeeping.tidy()
        with closing(sqlite3.connect(broker_file)) as file:
            assert file.execute("SELECT count(*) FROM kombu_message").fetchone() == (1,)
        assert queue.get_nowait().payload == "waiting"


def test_titles_are_linked_on_a_machine_that_did_not_index_them(mined, lead, tmp_path, monkeypatch):
    lead.upload("titles", b"Berlin\nLima, Ohio\n")
    work()
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path))
    assert lead.get("link", name="Լիմա").context["links"][0].title == "Lima, Ohio"


def test_a_short_queue_is_found_without_reading_the_run(mined):
    with CaptureQueriesContext(connection) as queries:
        found = few_uncertain(mined, 0.9)
    queue = unchecked(mined).filter(band=Band.UNCERTAIN).values_list("pk", flat=True)
    assert sorted(found) == sorted(queue) != []
    if connection.vendor != "sqlite":
        pytest.skip("the rest reads SQLite's query plans")
    for query in queries:
        plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
        assert "run_id=? AND confidence>?" in str(plan)
