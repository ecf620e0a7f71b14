"""Questions about a word: what each verdict does, and the estimates from the random ones."""

from django.utils import timezone

from annotator.models import Membership
from annotator.services.datasets import mined_pairs as proposals
from annotator.services.datasets import verdicts
from annotator.services.training import estimates, pipeline
from tests.support.asking import put
from tests.support.cast import HTMX, states


def undo(informant, question):
    response = informant.client.post(informant.url("undo-answer", question.pk), headers=HTMX)
    return response.context["card"].question


def test_the_queue_offers_an_uncertain_word_with_five_spellings_shown(mined, informant, colleague):
    question = put(informant, "verify")
    assert proposals.unchecked(mined).get(key=question.subject).band == "uncertain"
    assert informant.page().context["card"].rows == question.spellings[:5]
    assert put(colleague, "verify").subject != question.subject


def test_picked_and_typed_are_accepted_and_the_rest_unjudged(mined, informant):
    question = put(informant, "verify")
    informant.insist(question, picked=question.spellings[0], english="Zzyzx", seconds="2.5")
    judged = question.entries.values_list("english", "pair__state", "manner")
    assert set(judged) == {
        (question.spellings[0], "checked", "picked"),
        ("Zzyzx", "typed", "typed"),
    }
    assert informant.member.questions.get().seconds == 2.5
    assert not proposals.unchecked(mined).filter(key=question.subject).exists()


def test_none_of_these_rejects_only_those_shown_for_everyone(mined, informant, colleague):
    question = put(informant, "verify")
    informant.answer(question, outcome="none-right")
    rejected = {english for (_, english), state in states(mined).items() if state == "rejected"}
    assert rejected == set(question.spellings[:5]) != set(question.spellings)
    assert put(colleague, "verify").subject != question.subject


def test_none_of_these_rejects_those_that_typing_brought_up(mined, informant):
    question = put(informant, "verify")
    assert informant.answer(question, outcome="none-right", shown="Zzyzx").status_code == 422
    informant.answer(question, outcome="none-right", shown=question.spellings[3:8])
    rejected = {english for (_, english), state in states(mined).items() if state == "rejected"}
    assert rejected == set(question.spellings[3:8])


def test_undo_restores_the_verdict_and_the_training_set(mined, informant, colleague):
    question = put(informant, "verify")
    good = (question.text, question.spellings[0])
    hasty = colleague.member.questions.create(
        project=mined, kind="verify", subject=question.subject, text=question.text,
        suggestions=question.suggestions,
    )  # fmt: skip
    informant.answer(question, picked=good[1])
    colleague.answer(hasty, outcome="none-right")
    assert good not in verdicts.accepted(mined)

    reopened = undo(colleague, hasty)
    assert states(mined)[good] == "checked"
    assert good in verdicts.accepted(mined)
    assert colleague.ask() == reopened == undo(colleague, hasty)


def test_a_late_copy_of_an_undone_answer_does_not_bring_it_back(mined, informant):
    question = put(informant, "verify")
    informant.answer(question, outcome="not-a-name")
    undo(informant, question)
    informant.answer(question, outcome="not-a-name")
    assert states(mined)[question.text, ""] == "withdrawn"


def test_a_word_that_is_no_name_is_not_mined_again(mined, informant):
    question = put(informant, "verify")
    informant.answer(question, outcome="not-a-name")
    assert states(mined)[question.text, ""] == "not-a-name"
    assert question.text not in pipeline.words_to_mine(mined)


def test_what_one_does_not_know_goes_to_another(mined, informant, colleague):
    question = put(informant, "verify")
    mined.mining_run.proposals.exclude(key=question.subject).delete()
    informant.answer(question, outcome="unknown")
    assert informant.ask().subject != question.subject
    assert put(colleague, "verify").subject == question.subject


def test_only_a_spelling_that_was_offered_can_be_picked(mined, informant):
    question = put(informant, "verify")
    assert "does not belong" in informant.answer(question, picked="Zzyzx").text
    assert "Choose a spelling" in informant.answer(question).text


def test_an_open_question_is_dropped_once_a_spelling_is_rejected(mined, lead, informant):
    question = put(informant, "verify")
    lead.rule("mined", reject=proposals.unchecked(mined).get(key=question.subject).pk)
    assert informant.ask() != question


def test_random_questions_score_the_earlier_prediction(mined, informant, colleague):
    for person, row in [(informant, 0), (informant, 1), (colleague, 0)]:
        question = put(person, "random")
        person.answer(question, picked=question.spellings[row])
    chosen = put(informant, "verify")
    informant.answer(chosen, picked=chosen.spellings[0])
    assert estimates.accuracy(mined) == estimates.Proportion(2 / 3, 3)
    Membership.objects.filter(pk=colleague.member.pk).update(set_aside_at=timezone.now())
    assert estimates.accuracy(mined) == estimates.Proportion(0.5, 2)


def test_the_random_draw_reaches_confident_words(mined, informant):
    confident = proposals.unchecked(mined).filter(band="confident").first()
    mined.mining_run.proposals.filter(pk=confident.pk).update(random_key=-1)
    question = put(informant, "random")
    assert (question.subject, question.band) == (confident.key, "confident")
    informant.answer(question, outcome="not-a-name")
    assert (estimates.precision(mined), estimates.accuracy(mined)) == (
        estimates.Proportion(0, 1),
        None,
    )


def test_estimates_forget_models_that_knew_far_less(project, informant):
    for names, is_right in 10 * [(30, False)] + 10 * [(200, True)]:
        informant.member.questions.create(
            project=project, is_random=True, outcome="answered", names_known=names,
            prediction_was_right=is_right,
        )  # fmt: skip
    assert estimates.accuracy_curve(project) == [
        (30, estimates.Proportion(0, 10)),
        (200, estimates.accuracy(project)),
    ]
    assert estimates.accuracy(project) == estimates.Proportion(1, 10)


def test_the_bands_follow_the_projects_settings(mined):
    before = proposals.band_sizes(mined)
    assert sum(before.values()) == mined.mining_run.words
    mined.confident_from = mined.uncertain_from = 1
    assert proposals.band_sizes(mined)["waiting"] > before["waiting"] + before["uncertain"]


def test_intervals_are_wilsons():
    low, high = estimates.Proportion(0.8, 50).interval
    assert (round(low, 3), round(high, 3)) == (0.670, 0.888)
