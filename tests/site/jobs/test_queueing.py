"""Projects share the workers, and each is told what it waits for."""

from datetime import timedelta

import pytest
from django.utils import timezone

from annotator import tasks
from annotator.models import Job
from annotator.services.jobs import job_queue, workers
from annotator.services.training import schedule
from tests.support.cast import as_tsv

QUICK, BOOTSTRAP, RANK = Job.Kind.QUICK, Job.Kind.BOOTSTRAP, Job.Kind.RANK


@pytest.fixture
def large(outsider, monkeypatch):
    """Another project, which counts as large from 16 names."""
    monkeypatch.setattr(schedule, "BRIEF_UP_TO_NAMES", 15)
    outsider.project.name = "The register"
    outsider.project.save()
    return outsider.project


def start_next(worker="worker"):
    sent = []
    job_queue.dispatch_next(sent.append)
    return job_queue.claim(*sent, worker)


def test_projects_take_turns_however_much_one_of_them_asks(project, large):
    for kind in (QUICK, BOOTSTRAP, RANK):
        job_queue.request(large, kind)
    for kind in (BOOTSTRAP, RANK):
        job_queue.request(project, kind)
    order = []
    for _ in range(6):
        claim = start_next()
        order.append((claim.job.project, claim.job.kind))
        job_queue.request(large, QUICK)
        with claim.finishing():
            pass
    assert order == [
        *[(large, QUICK), (project, BOOTSTRAP), (large, BOOTSTRAP)],
        *[(project, RANK), (large, RANK), (large, QUICK)],
    ]


def test_no_message_is_sent_ahead_of_its_turn(project):
    sent = []
    for kind in (BOOTSTRAP, RANK):
        job_queue.request(project, kind)
        job_queue.dispatch_next(sent.append)
    assert sent == [project.jobs.get(kind=BOOTSTRAP).pk]


def test_a_small_project_trains_beside_a_large_one(lead, outsider, large, armenian, monkeypatch):
    started, dispatcher = [], tasks.Dispatcher()
    monkeypatch.setattr(tasks, "_run_beside", started.append)
    dispatcher.is_warm = True
    outsider.upload("pairs", as_tsv(armenian.pairs[:20]))
    assert start_next(workers.own_name()).job.kind == QUICK
    lead.upload("pairs", as_tsv(armenian.pairs[:12]))
    # Even one whose message lies in the broker, behind the long job.
    job_queue.dispatch_next(lambda pk: None)
    dispatcher.beat()
    assert started == [lead.project.jobs.get().pk]


def test_a_large_project_leaves_the_place_beside_a_job_free(outsider, large, armenian, monkeypatch):
    monkeypatch.setattr(tasks, "_run_beside", pytest.fail)
    job_queue.request(large, RANK)
    start_next(workers.own_name())
    outsider.upload("pairs", as_tsv(armenian.pairs[:20]))
    dispatcher = tasks.Dispatcher()
    dispatcher.is_warm = True
    dispatcher.beat()
    assert large.jobs.get(kind=QUICK).state == "queued"


def test_a_large_project_trains_less_often_and_says_so(mined, lead, informant, large):
    informant.tell("Արամ", "Aram")
    assert mined.jobs.get(kind=QUICK).due_at > timezone.now() + timedelta(minutes=5)
    assert "The latest changes will be learnt in" in lead.get("overview").text


def test_those_who_wait_are_told_for_what(lead, project, outsider, large, make_lead):
    workers.report_alive("worker", is_warm=True)
    job_queue.request(large, BOOTSTRAP)
    claim = start_next()
    claim.report("Reading secret.tsv", 0.4)
    claim.beat()
    for waiting in (make_lead("third").project, project, large):
        job_queue.request(waiting, BOOTSTRAP)

    for page in (lead.get("activity").text, lead.client.get("/").text):
        assert "Waiting for “Training and mining” in another project, which is 40% done." in page
        assert "1 more job goes first." in page
        assert not any(secret in page for secret in ("The register", "secret.tsv"))
    assert "2 other projects are waiting" in outsider.get("activity").text
    assert "“Training and mining” in this project" in outsider.get("activity").text
    large.members.create(user=lead.member.user, role="reviewer")
    assert "in <bdi>The register</bdi>, which" in lead.get("activity").text
