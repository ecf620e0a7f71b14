from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from annotator.models import Job
from annotator.services.jobs import job_queue, workers
from annotator.services.projects import deletion
from bootstrapping.errors import InputError
from tests.site.api.test_api import Program

KIND = Job.Kind.BOOTSTRAP


@pytest.fixture
def job(project):
    job_queue.request(project, KIND)
    return project.jobs.get()


def run(job, work):
    job_queue.run(job.pk, "worker", {KIND: work})
    job.refresh_from_db()


def finish(claim):
    with claim.finishing():
        pass


def go_stale():
    Job.objects.update(heartbeat_at=timezone.now() - 2 * job_queue.STALE_AFTER)


def test_requests_merge_at_the_earliest_time(project):
    for minutes in (30, 0, 30):
        job_queue.request(project, KIND, timedelta(minutes=minutes))
    assert project.jobs.get().due_at <= timezone.now()


def test_a_message_delivered_twice_runs_once(job):
    claims = []
    for _ in range(2):
        run(job, lambda claim: (claims.append(claim), finish(claim)))
    assert (len(claims), job.state) == (1, "done")


def test_one_job_of_a_kind_runs_and_later_requests_wait_as_one(project, job):
    first = job_queue.claim(job.pk, "one")
    for _ in range(2):
        job_queue.request(project, KIND)
    waiting, sent = project.jobs.get(state="queued"), []
    job_queue.dispatch_next(sent.append)
    assert (sent, job_queue.claim(waiting.pk, "two")) == ([], None)
    finish(first)
    job_queue.dispatch_next(sent.append)
    assert sent == [waiting.pk]


def test_a_lost_message_is_sent_again(job):
    sent = []
    for _ in range(2):
        job_queue.dispatch_next(sent.append)
    assert sent == [job.pk]
    Job.objects.update(dispatched_at=timezone.now() - 2 * job_queue.RESEND_AFTER)
    job_queue.dispatch_next(sent.append)
    assert sent == [job.pk, job.pk]


def test_a_stale_job_is_requeued_and_its_old_worker_cannot_publish(job):
    old = job_queue.claim(job.pk, "old")
    go_stale()
    job_queue.requeue_stale()
    assert job_queue.claim(job.pk, "new")
    with pytest.raises(job_queue.Interrupted):
        finish(old)


def test_a_job_that_keeps_killing_its_worker_is_given_up(lead, job):
    for _ in range(job_queue.MAX_CRASHES):
        assert job_queue.claim(job.pk, "doomed")
        go_stale()
        job_queue.requeue_stale()
    assert "Its worker died 3 times" in lead.get("overview").text


def test_a_stopping_worker_hands_its_job_back(job):
    job_queue.claim(job.pk, "leaving")
    workers.retire("leaving", crashed=False)
    job.refresh_from_db()
    assert (job.state, job.crashes) == ("queued", 0)


def test_the_lead_sees_progress_and_cancels(lead, job):
    def work(claim):
        claim.report("aligning", 0.4)
        claim.beat()
        assert "Aligning · 40%" in lead.get("activity").text
        lead.post("cancel", job.pk)
        claim.beat()
        claim.report("ranking", 0.5)
        raise AssertionError("the job went on")

    run(job, work)
    assert job.state == "cancelled"


def test_a_waiting_job_is_cancelled_at_once(lead, job):
    assert "was cancelled" in lead.post("cancel", job.pk).text
    assert job_queue.claim(job.pk, "late") is None


@pytest.mark.parametrize("error", [InputError("Too few pairs."), RuntimeError("Too few pairs.")])
def test_a_failure_shows_its_reason(lead, job, error):
    def fail(claim):
        raise error

    run(job, fail)
    assert job.state == "failed"
    assert "Too few pairs." in lead.get("overview").text


def test_the_page_says_when_no_worker_is_alive(lead, job):
    assert "onoma worker" in lead.get("overview").text
    workers.report_alive("worker", is_warm=True)
    assert "onoma worker" not in lead.get("overview").text


@pytest.mark.parametrize("cause", ["worker stops", "models are deleted"])
def test_a_program_can_watch_every_run_to_its_end(seeded, lead, cause):
    program = Program(lead, can_write=True)
    seeded.jobs.all().delete()
    running = program.post("runs").json()["id"]
    job_queue.claim(running, "leaving")
    waiting = program.post("runs").json()["id"]
    if cause == "worker stops":
        workers.retire("leaving", crashed=False)
    else:
        deletion.delete_models(seeded)
    assert program.post("runs").json()["id"] == waiting

    started = []
    work = dict.fromkeys(Job.Kind, lambda claim: (started.append(claim.job.pk), finish(claim)))
    while job_queue.dispatch_next(lambda pk: job_queue.run(pk, "next", work)):
        pass
    assert started[:2] == [running, waiting]
    assert [program.get(f"runs/{pk}").json()["state"] for pk in started[:2]] == ["done", "done"]


def test_a_job_cut_off_from_the_database_is_tried_again_and_then_given_up(job, monkeypatch):
    def lose_the_database(claim):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(job_queue, "RETRY_SECONDS", 0)
    states = []
    for _ in range(job_queue.MAX_CRASHES):
        run(job, lose_the_database)
        states.append(job.state)
    assert states == ["queued", "queued", "failed"]
    assert "disk may be full" in job.message
