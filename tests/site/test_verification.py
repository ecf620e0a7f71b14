from annotator.models import Question
from annotator.services import estimates, training
from annotator.services import mined as proposals
from tests.site.cast import states


def test_the_queue_offers_an_uncertain_word_with_up_to_five_spellings(mined, informant, colleague):
    question = informant.ask("verify")
    assert (question.band, question.run) == ("uncertain", mined.mining_run)
    assert 1 <= len(question.spellings) <= 5
    assert colleague.ask("verify").subject != question.subject


def test_picked_and_typed_are_accepted_and_the_rest_unjudged(mined, informant):
    question = informant.ask("verify")
    informant.insist(question, picked=question.spellings[0], english="Zzyzx")
    judged = mined.pairs.filter(key=question.subject).values_list("english", "state")
    assert set(judged) == {(question.spellings[0], "checked"), ("Zzyzx", "typed")}
    assert not proposals.unchecked(mined).filter(key=question.subject).exists()


def test_none_of_these_rejects_those_shown_for_everyone(mined, informant, colleague):
    question = informant.ask("verify")
    informant.answer(question, outcome="none-right")
    assert {states(mined)[question.text, s] for s in question.spellings} == {"rejected"}
    assert colleague.ask("verify").subject != question.subject


def test_a_hasty_rejection_can_be_corrected(mined, informant):
    question = informant.ask("verify")
    informant.answer(question, outcome="none-right")
    informant.answer(informant.reopen(question), picked=question.spellings[0])
    judged = mined.pairs.standing().filter(key=question.subject)
    assert [(p.english, p.state) for p in judged] == [(question.spellings[0], "checked")]


def test_a_word_that_is_no_name_is_not_mined_again(mined, informant):
    question = informant.ask("verify")
    informant.answer(question, outcome="not-a-name")
    assert states(mined)[question.text, ""] == "not-a-name"
    assert question.text not in training.words_to_mine(mined)


def test_what_one_does_not_know_goes_to_another(mined, informant, colleague):
    question = informant.ask("verify")
    following = informant.answer(question, outcome="unknown").context["question"]
    assert following.subject != question.subject
    assert colleague.ask("verify").subject == question.subject


def test_only_a_spelling_that_was_shown_can_be_picked(mined, informant):
    question = informant.ask("verify")
    assert "does not belong" in informant.answer(question, picked="Zzyzx").text
    assert "Choose a spelling" in informant.answer(question).text


def test_an_open_question_is_dropped_once_its_spelling_is_rejected(mined, lead, informant):
    question = informant.ask("verify")
    lead.rule("mined", reject=proposals.unchecked(mined).get(key=question.subject).pk)
    assert informant.ask().subject != question.subject


def test_one_in_five_is_random_and_scores_the_earlier_prediction(mined, lead, informant):
    for number in range(10):
        question = informant.ask("verify")
        right = question.spellings[:1] if number < 5 else []
        informant.insist(question, picked=right, english="Zzyzx")
    asked = Question.objects.exclude(answered_at=None).order_by("pk")
    assert [question.is_random for question in asked] == 2 * [False, False, False, False, True]
    assert estimates.accuracy(mined) == estimates.Share(0.5, 2)
    assert "from 2 random names" in lead.get("overview").text


def test_the_random_draw_reaches_confident_words(mined, informant):
    confident = proposals.unchecked(mined).filter(band="confident").first()
    mined.mining_run.proposals.filter(pk=confident.pk).update(lot=-1)
    for _ in range(4):
        informant.answer(informant.ask("verify"), outcome="skipped")
    question = informant.ask()
    assert (question.subject, question.band) == (confident.key, "confident")
    informant.answer(question, outcome="not-a-name")
    assert (estimates.precision(mined), estimates.accuracy(mined)) == (estimates.Share(0, 1), None)


def test_the_bands_follow_the_projects_settings(mined, lead):
    before = proposals.band_sizes(mined)
    assert sum(before.values()) == mined.mining_run.words
    lead.save_settings(confident_from=1, uncertain_from=1)
    mined.refresh_from_db()
    assert proposals.band_sizes(mined)["waiting"] > before["waiting"] + before["uncertain"]


def test_intervals_are_wilsons():
    low, high = estimates.Share(0.8, 50).interval
    assert (round(low, 3), round(high, 3)) == (0.670, 0.888)
