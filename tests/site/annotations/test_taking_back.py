"""What stands after a skip or an undo, and what stops counting when work is taken out."""

import random

import pytest
from django.utils import timezone

from annotator.models import Job
from annotator.services.access import api_tokens
from annotator.services.datasets import verdicts
from annotator.services.projects import team, uploads
from annotator.services.quality import gold
from annotator.services.questions import (
    answers,
    leases,
    protocol_questions,
    quality_questions,
    word_questions,
)
from annotator.services.training import estimates, pipeline
from tests.support.asking import put
from tests.support.cast import as_tsv, states


def undo(informant, question):
    response = informant.client.post(informant.url("undo-answer", question.pk))
    return response.context["card"].question


def accepted(project):
    return [pair.english for pair in project.pairs.accepted()]


def test_skipping_leaves_an_earlier_answer_standing(project, informant):
    question = informant.tell("Արամ", "Aram")
    correction = informant.reopen(question)
    for stale in (question, correction):
        receipt = informant.answer(stale, outcome="skipped").text
        assert ("Kept as it was" in receipt, "Aram" in receipt) == (True, True)
    undo(informant, correction)
    assert accepted(project) == ["Aram"]


def test_a_skip_is_confirmed_as_a_skip(informant):
    receipt = informant.answer(informant.ask(), outcome="skipped").text
    assert ("Skipped" in receipt, "Saved" in receipt) == (True, False)


def test_undoing_a_correction_restores_the_earlier_answer(project, informant):
    correction = informant.reopen(informant.tell("Արամ", "Aram"))
    for spelling in ("Arem", "Arram"):
        informant.insist(correction, english=spelling)
        assert accepted(project) == [spelling]
        reopened = undo(informant, correction)
        assert undo(informant, correction) == reopened
        assert accepted(project) == ["Aram"]
        assert answers.given_by(informant.member).count() == 1
        correction = reopened


def test_an_answer_that_was_undone_is_not_restored(project, informant):
    again = undo(informant, informant.tell("Արամ", "Aram"))
    informant.insist(again, english="Arem")
    undo(informant, again)
    assert accepted(project) == []


def test_missing_a_gold_question_rejects_nothing(lead, project, informant, colleague):
    lead.upload("pairs", as_tsv([("Արամ", "Aram")]))
    asked = {"is_gold": True, "suggestions": [["Aram", 0.9]]}
    right = informant.tell("Արամ", asked=asked, picked="Aram")
    missed = colleague.tell("Արամ", asked=asked, outcome="none-right")
    assert states(project) == {("Արամ", "Aram"): "typed"}
    assert gold.passed(project) == {right.pk}
    assert gold.missed_by(colleague.member, 5) == [(missed, "Aram")]


def test_the_estimate_follows_a_model_that_has_shrunk(project, informant):
    scored = {"is_random": True, "outcome": "answered", "answered_at": timezone.now()}
    for names in [2000] * 3 + [200] * 6:
        informant.member.questions.create(
            project=project, names_known=names, prediction_was_right=names == 200, **scored
        )
    assert estimates.accuracy(project) == estimates.Proportion(1, 6)
    assert estimates.accuracy_curve(project)[-1].names == 200


def test_spot_checks_reach_words_accepted_in_bulk_as_often_as_others(mined, lead, informant):
    lead.rule("mined", query={"show": "confident"}, bulk="accept", everything="on")
    bulk = set(mined.pairs.filter(state="bulk").values_list("key", flat=True))
    drawn = [word_questions.drawn(informant.member, random.Random(n)) for n in range(100)]
    in_bulk = [question for question in drawn if question.subject in bulk]
    assert len(in_bulk) / 100 == pytest.approx(len(bulk) / mined.mining_run.words, abs=0.1)
    assert leases.take(informant.member, in_bulk[0])
    assert informant.ask() == in_bulk[0]
    informant.answer(in_bulk[0], picked=in_bulk[0].mined_spelling)
    assert estimates.accuracy(mined) == estimates.precision(mined) == estimates.Proportion(1, 1)


@pytest.mark.parametrize("is_set_aside", [False, True])
def test_a_run_is_replaced_when_few_names_are_left(mined, lead, armenian, is_set_aside):
    upload = mined.uploads.get(kind="pairs")
    other = lead.recruit("other", "lead")
    other.upload("pairs", as_tsv(armenian.pairs[:20]))
    mined.jobs.filter(state=Job.State.QUEUED).delete()
    if is_set_aside:
        other.member.project.refresh_from_db()
        team.set_aside(other.member, lead.member)
    else:
        uploads.remove(upload, lead.member)
    assert mined.pairs.count_names() <= 20
    assert mined.jobs.filter(kind="bootstrap", state="queued", due_at__lte=timezone.now()).exists()


def test_an_answer_that_is_set_aside_closes_no_question(mined, lead, informant, colleague):
    mined.prompts.exclude(pk=mined.prompts.first().pk).delete()
    informant.answer(put(informant, "english"), outcome="no-such-name")
    informant.answer(put(informant, "verify"), outcome="none-right")
    assert protocol_questions.english(colleague.member) is None
    assert mined.questions.filter(word_questions.NOTHING_FITS).exists()
    team.set_aside(lead.member, informant.member)
    assert protocol_questions.english(colleague.member)
    assert not mined.questions.filter(word_questions.NOTHING_FITS).exists()


def test_an_upload_that_is_set_aside_supplies_no_gold(lead, informant, colleague):
    other = lead.recruit("other", "lead")
    other.upload("pairs", as_tsv([("Արամ", "Aram")]))
    informant.tell("Արամ", "Aram")
    assert quality_questions.gold(colleague.member, random.Random(0))
    team.set_aside(lead.member, other.member)
    assert quality_questions.gold(colleague.member, random.Random(0)) is None


def test_a_test_name_is_neither_learnt_nor_mined_but_its_words_may_be(lead, project):
    lead.upload("vocabulary", as_tsv([["Լիլիթ"], ["Հակոբ"]]))
    lead.upload("test", as_tsv([("Արամ Պետրոսյան", "Aram Petrosyan"), ("Լիլիթ", "Lilit")]))
    pairs = [("Արամ Սարյան", "Aram Saryan"), ("Լիլիթ Սարյան", "Lilit Saryan")]
    lead.upload("pairs", as_tsv(pairs))
    assert verdicts.accepted(project) == pairs[:1]
    assert list(pipeline.words_to_mine(project)) == ["Հակոբ"]


def test_a_demoted_leads_tokens_do_not_come_back(lead):
    other = lead.recruit("other", "lead").member
    secret = api_tokens.make(other, "script", can_write=True)
    for role in ("reviewer", "lead"):
        team.set_role(lead.member, other, role)
        assert api_tokens.find(secret) is None
