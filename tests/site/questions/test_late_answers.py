"""Answers that arrive when the site has moved on: from a second device, or after a restore."""

import pytest

from annotator.backups import restoring, tables
from annotator.models import Question
from annotator.services.questions import answers
from annotator.services.questions.replies import Reply
from tests.support.cast import HTMX, states

# A word's question as the page describes it.
ASKED = {"number": 77, "kind": "verify", "text": "Արամ", "offered": ["Aram", "Arem", "Aramm"]}


def accepted(project):
    return sorted(pair.english for pair in project.pairs.accepted())


def send(informant, route, number, asked=None, **data):
    described = {f"asked-{name}": value for name, value in (asked or {}).items()}
    fields = {"outcome": "answered", **described, **data}
    return informant.client.post(informant.url(route, number), fields, headers=HTMX)


def test_a_different_answer_replaces_the_first_only_once_that_has_been_seen(project, informant):
    question = informant.tell("Արամ", "Aram")
    objection = informant.answer(question, english="Arem")
    assert (objection.status_code, accepted(project)) == (422, ["Aram"])
    informant.insist(informant.reopen(question), english="Arame")
    stale = informant.answer(question, english="Arem", warned=objection.context["warned"])
    assert ("Arame" in stale.text, accepted(project)) == (True, ["Arame"])
    informant.insist(question, english="Arem")
    assert accepted(project) == ["Arem"]


def test_an_answer_that_has_since_been_changed_is_not_confirmed_as_saved(informant):
    question = informant.tell("Արամ", "Aram")
    informant.insist(informant.reopen(question), english="Arem")
    assert informant.answer(question, english="Aram").status_code == 422


def test_an_answer_that_slips_in_before_the_lock_is_not_replaced(informant):
    with pytest.raises(answers.AnsweredElsewhere):
        answers.save_or_correct(informant.tell("Արամ", "Aram"), Reply(spellings=["Arem"]))


def test_a_skip_is_replaced_without_asking(informant):
    assert (
        "Saved" in informant.answer(informant.tell("Արամ", outcome="skipped"), english="Aram").text
    )


@pytest.mark.parametrize("reply", [{"english": "Arem"}, {"outcome": "skipped"}])
def test_undo_on_a_second_device_leaves_the_first_ones_answer(project, informant, reply):
    question = informant.tell("Արամ", "Aram")
    informant.answer(question, **reply)
    assert send(informant, "undo-answer", question.pk, **reply).context["card"].question == question
    assert accepted(project) == ["Aram"]


def test_several_spellings_of_a_prompt_can_be_ticked(project, informant):
    asked = {"kind": "english", "suggestions": [["Ջոն", 0.5], ["Ճոն", 0.3]]}
    question = informant.tell("John", asked=asked, picked=["Ջոն", "Ճոն"])
    assert states(project) == {("Ջոն", "John"): "checked", ("Ճոն", "John"): "checked"}
    card = informant.client.get(informant.url("change", question.pk)).context["card"]
    assert (card.draft.picked, card.draft.natives) == (["Ջոն", "Ճոն"], [])


@pytest.fixture
def restored(informant):
    tables.skip_ids(Question, restoring.SKIPPED_QUESTIONS)


def test_a_lost_question_takes_its_answer_once_and_its_undo(restored, project, informant):
    for _ in range(2):
        assert send(informant, "answer", 77, ASKED, picked="Arem").status_code == 200
    assert (states(project), project.entries.count()) == ({("Արամ", "Arem"): "checked"}, 1)
    send(informant, "undo-answer", 77, ASKED, picked="Arem")
    assert accepted(project) == []


def test_a_lost_correction_finds_the_answer_that_it_corrects(restored, project, informant):
    asked = ASKED | {"number": informant.tell("Արամ", "Aram").pk}
    warned = send(informant, "answer", 77, asked, english="Arem").context["warned"]
    send(informant, "answer", 77, asked, english="Arem", warned=warned)
    assert accepted(project) == ["Arem"]


@pytest.mark.parametrize(
    "fault", [{"kind": "riddle"}, {"text": "?"}, {"kind": "letter"}, {"offered": "x" * 201}]
)
def test_a_question_that_is_badly_described_is_not_put_back(restored, informant, fault):
    assert send(informant, "answer", 77, ASKED | fault, english="Aram").status_code == 404
    assert not Question.objects.exists()


def test_a_page_cannot_make_up_a_question_nor_take_anothers(informant, colleague):
    theirs = colleague.ask()
    for number in (77, theirs.pk):
        asked = ASKED | {"number": number}
        assert send(informant, "answer", number, asked, picked="Aram").status_code == 404
    assert list(Question.objects.all()) == [theirs]


def test_a_revoked_link_leaves_the_phone_its_unsent_answers(lead, informant):
    lead.post("revoke", informant.member.pk)
    page = informant.page()
    assert (page.status_code, "data-forget" in page.text) == (404, False)
