"""Requests at the same moment, each on its own connection to PostgreSQL."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from copy import copy

import pytest
from django.db import connection, transaction

from annotator.models import Entry, Job, Question, Verdict
from annotator.services.annotations import ledger, rulings
from annotator.services.jobs import job_queue
from annotator.services.questions import answers, stream
from annotator.services.questions.replies import Reply
from bootstrapping.errors import InputError
from tests.support.services import ON_SERVICES

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(not ON_SERVICES, reason="SQLite lets in one writer at a time"),
]


def on_its_own_connection(work):
    try:
        return work()
    except InputError as refusal:
        return refusal
    finally:
        connection.close()


def at_once(*works):
    start = threading.Barrier(len(works))
    with ThreadPoolExecutor(len(works)) as pool:
        ready = [lambda work=work: (start.wait(), work())[1] for work in works]
        return list(pool.map(on_its_own_connection, ready))


def word_question(informant):
    member = informant.member
    return member.questions.create(
        project=member.project, kind="verify", subject="լիմա", text="Լիմա"
    )


def test_an_answer_and_its_undo_sent_four_times_each_count_once(project, informant):
    question = word_question(informant)
    at_once(*[lambda: answers.save_or_correct(copy(question), Reply(spellings=["Lima"]))] * 4)
    assert project.entries.count() == 1
    at_once(*[lambda: answers.undo(copy(question))] * 4)
    assert (project.entries.count(), project.pairs.get().state) == (2, "withdrawn")


def test_people_who_give_the_same_name_share_one_pair(project, informant, colleague):
    asked = [word_question(each) for each in (informant, colleague) * 2]
    at_once(*[lambda q=q: answers.save_or_correct(q, Reply(spellings=["Lima"])) for q in asked])
    assert project.pairs.get().entries.count() == 4


def test_an_act_is_undone_once(lead):
    act = uuid.uuid4()
    ledger.record(lead.member, act, [Entry(verdict=Verdict.TYPED, native="Լիմա", english="Lima")])
    assert sorted(at_once(*[lambda: ledger.undo(lead.member, act)] * 4)) == [0, 0, 0, 1]


def test_a_conflict_is_settled_once(lead, project, informant):
    informant.tell("Լիմա", "Lima", "Leema")
    pairs = list(project.pairs.all())
    results = at_once(*[lambda p=p: rulings.settle(lead.member, pairs, [p.pk]) for p in pairs])
    assert sum(isinstance(result, InputError) for result in results) == 1


def test_no_question_is_put_to_two_people(informant, colleague):
    at_once(*[lambda i=i: stream.upcoming(i.member, 6) for i in (informant, colleague)])
    asked = list(Question.objects.values_list("kind", "subject"))
    assert len(asked) == len(set(asked)) > 2


def test_a_job_is_claimed_once(project):
    at_once(*[lambda: job_queue.request(project, Job.Kind.QUICK)] * 4)
    job = project.jobs.get()
    assert sum(map(bool, at_once(*[lambda: job_queue.claim(job.pk, "worker")] * 4))) == 1


def test_a_job_does_not_start_before_a_change_that_merged_into_it_can_be_seen(project):
    job_queue.request(project, Job.Kind.QUICK)
    job = project.jobs.get()
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        job_queue.request(project, Job.Kind.QUICK)
        claiming = pool.submit(on_its_own_connection, lambda: job_queue.claim(job.pk, "worker"))
        assert not wait([claiming], 0.5).done
    assert claiming.result()
