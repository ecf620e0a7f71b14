"""Which questions come, in what mix, and to whom."""

from datetime import timedelta

import pytest
from anyascii import anyascii
from django.utils import timezone

from annotator.models import Project, Question
from annotator.services.datasets import test_set
from annotator.services.questions import stream
from tests.support.asking import put
from tests.support.cast import HTMX, as_tsv, states


@pytest.fixture
def covered(mined):
    """With no letter left to ask for."""
    return change(mined, letters=[], gold_share=0, double_share=0)


def change(project, **fields):
    Project.objects.filter(pk=project.pk).update(**fields)
    project.refresh_from_db()
    return project


def upcoming(informant, count):
    informant.member.refresh_from_db()
    return stream.upcoming(informant.member, count)


def ahead(informant, *have):
    had = {"have": ",".join(str(question.pk) for question in have)}
    return informant.client.get(informant.url("ahead"), had, headers=HTMX)


def test_english_prompts_are_one_in_five_from_the_start(informant):
    assert [q.kind for q in upcoming(informant, 10)] == 2 * [*4 * ["letter"], "english"]


def test_prompts_become_rare_for_someone_who_skips_them_until_they_answer_one(informant):
    for _ in range(3):
        informant.answer(put(informant, "english"), outcome="skipped")
    [prompt] = [q for q in upcoming(informant, 20) if q.kind == "english"]
    informant.insist(prompt, native="Ջոն")
    assert sum(q.kind == "english" for q in upcoming(informant, 29)) == 2


def test_words_follow_the_letters_with_a_random_one_in_five(covered, informant):
    asked = upcoming(informant, 25)
    assert [q.kind for q in asked] == 5 * [*4 * ["verify"], "english"]
    assert [q.is_random for q in asked if q.kind == "verify"] == 4 * [*4 * [False], True]
    assert len({q.subject for q in asked}) == 25


def test_when_the_queue_is_empty_other_words_are_asked_until_the_target(covered, informant):
    change(covered, uncertain_from=1)
    question = informant.ask()
    assert question.offered
    informant.answer(question, outcome="skipped")
    change(covered, target=10)
    assert informant.ask() is None


def test_some_suggestions_are_hidden_and_still_scored(covered, informant):
    [hidden] = [q for q in upcoming(informant, 20) if q.suggestions_hidden]
    Question.objects.exclude(pk=hidden.pk).delete()
    assert hidden.spellings[0] not in informant.page().text
    assert "does not belong" in informant.answer(hidden, picked=hidden.spellings[0]).text
    informant.insist(hidden, english=hidden.spellings[0])
    assert Question.objects.get().prediction_was_right


def test_a_stuck_letter_offers_words_that_fill_it(mined, informant):
    change(mined, filled_slots=[])
    question = informant.ask()
    assert question.helpers
    assert all(word.lower().startswith("ա") for word, _ in question.helpers)
    word, spellings = question.helpers[0]
    assert "does not belong" in informant.answer(question, native="Անի", picked=spellings[0]).text
    informant.answer(question, native=word, picked=spellings[0])
    assert states(mined)[word, spellings[0]] == "checked"


def test_the_test_set_is_never_asked(covered, lead, informant, armenian):
    words = [word for word, _ in armenian.vocabulary]
    waiting = put(informant, "verify")
    free = [word for word in words if word != waiting.text][:10]
    lead.upload("test", as_tsv((word, anyascii(word)) for word in words if word not in free))
    assert test_set.keys(covered).count() > 100
    asked = {q.subject for q in upcoming(informant, 15) if q.kind == "verify"}
    assert asked
    assert asked.isdisjoint(test_set.keys(covered))


def test_gold_comes_at_the_projects_share_and_from_marked_pairs_first(covered, informant):
    change(covered, gold_share=0.2)
    marked = covered.pairs.last()
    assert sum(q.is_gold for q in upcoming(informant, 10)) == 2
    covered.pairs.filter(pk=marked.pk).update(is_gold=True)
    assert [q.subject for q in upcoming(informant, 20)[10:] if q.is_gold] == [marked.key]


def test_nobody_is_checked_against_their_own_answer(covered, informant):
    question = put(informant, "verify")
    informant.answer(question, picked=question.spellings[0])
    change(covered, gold_share=0.5).pairs.filter(key=question.subject).update(is_gold=True)
    assert not any(q.is_gold for q in upcoming(informant, 5))


def test_a_share_of_questions_goes_to_a_second_person(covered, informant, colleague):
    answered = [q for q in upcoming(informant, 12) if q.offered]
    for question in answered:
        informant.answer(question, picked=question.spellings[0])
    change(covered, double_share=0.5)
    assert not any(q.is_second_opinion for q in upcoming(informant, 6))
    seconds = [q for q in upcoming(colleague, 20) if q.is_second_opinion]
    assert 4 <= len(seconds) <= 6
    shown = {q.subject: q.spellings for q in answered}
    assert all(q.spellings == shown[q.subject] for q in seconds)


def test_not_a_name_seldom_goes_to_a_second_person(project, informant, colleague):
    for number in range(20):
        informant.tell("բառ" + "ա" * number, outcome="not-a-name")
    change(project, letters=[], double_share=1)
    assert 1 <= sum(q.is_second_opinion for q in upcoming(colleague, 20)) <= 3


def test_the_last_question_goes_to_another_when_its_hold_ends(project, informant, colleague):
    change(project, letters=["ւ"], slots=[], target=0).prompts.all().delete()
    last = informant.ask()
    assert "Someone else has the last questions" in colleague.page().text
    Question.objects.update(shown_at=timezone.now() - timedelta(hours=1))
    assert colleague.ask().subject == last.subject
    assert informant.ask() is None
    # The first person's answer may still be in their outbox.
    assert informant.answer(last, outcome="no-such-name").status_code == 200
    assert "That is all for now" in colleague.page().text


def test_fetching_ahead_sends_only_new_questions_each_under_10_kb(mined, informant):
    change(mined, filled_slots=[])
    have = []
    while len(have) < 6:
        cards = ahead(informant, *have).context["cards"]
        have += [card.question for card in cards]
    response = ahead(informant, *have[1:])
    assert [card.question for card in response.context["cards"]] == have[:1]
    assert len(response.content) < 10_000


def test_the_list_of_answers_takes_a_fixed_number_of_queries(
    covered, informant, django_assert_num_queries
):
    for question in upcoming(informant, 4):
        informant.answer(question, picked=question.spellings[0])
    with django_assert_num_queries(6):
        assert informant.client.get(informant.url("history")).text.count("Change") == 4
