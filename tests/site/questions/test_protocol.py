"""Letter questions and English prompts."""

import pytest

from annotator.services.datasets import coverage
from tests.support.asking import put
from tests.support.cast import Informant, as_tsv, states


def test_each_letter_is_asked_first_and_elsewhere(lead, informant):
    lead.save_settings(alphabet="ա")
    first = informant.ask()
    informant.answer(first, native="Անի", english="Ani")
    second = informant.ask()
    assert [(q.text, q.position) for q in (first, second)] == [("ա", "initial"), ("ա", "inside")]


def test_a_name_fills_every_slot_that_it_fits(lead, informant):
    lead.save_settings(alphabet="ա բ")
    informant.answer(informant.ask(), native="Արամ", english="Aram")
    response = informant.page()
    assert response.context["question"].text == "բ"
    assert (response.context["progress"].names, response.context["progress"].letters_covered) == (
        1,
        1,
    )


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"native": "Լևոն", "english": "Levon"}, "does not start with"),
        ({"native": "Aram", "english": "Արամ"}, "swapped"),
        ({"native": "Арам", "english": "Aram"}, "does not look like Armenian"),
        ({"native": "Արամ"}, "in English too"),
        ({"english": "Aram", "native": " \u200e"}, "type the name in Armenian"),
        ({"native": "Արամ", "english": "123"}, "needs English letters"),
        ({"native": "Ա" * 201, "english": "A"}, "too long"),
        ({"native": "Արամ", "english": ["Aram"] * 11}, "more spellings"),
        ({"outcome": "not-a-name"}, "does not belong"),
    ],
)
def test_a_faulty_answer_is_explained_and_not_saved(informant, project, reply, message):
    question = informant.ask()
    response = informant.answer(question, **reply)
    assert message in response.text
    assert (response.status_code, response.context["card"].question) == (422, question)
    assert not project.entries.exists()


@pytest.mark.parametrize(
    ("native", "english", "flag"),
    [
        ("Արաm", "Aram", "mixed_script"),
        ("Արամ", "Araaam", "typo"),
        ("Արեգակ", "Sun", "translation"),
        ("Արամ", "Aram, Arame", "several_spellings"),
        ("Արամ", "Aram 😀", "digits_or_signs"),
        ("Արամ2", "Aram", "digits_or_signs"),
        ("Արա", "R", "one_letter"),
    ],
)
def test_a_warning_can_be_overridden_and_the_lead_sees_it(lead, informant, native, english, flag):
    question = informant.ask()
    assert "Save anyway" in informant.answer(question, native=native, english=english).text
    assert not lead.project.entries.exists()
    informant.insist(question, native=native, english=english)
    assert [pair.flags for pair in lead.get("review", "human", show="flagged").context["page"]] == [
        flag
    ]


def test_only_what_they_typed_draws_a_warning_about_its_form(informant, project):
    word = informant.member.questions.create(project=project, kind="verify", text="Արամ 2")
    assert informant.answer(word, english="Aram").status_code == 200


def test_names_are_kept_as_typed_and_shown_clean(informant, project):
    informant.answer(informant.ask(), native="\u200eԱնդրե ", english=["André", "Andre", ""])
    assert set(states(project)) == {("Անդրե", "André"), ("Անդրե", "Andre")}
    assert project.entries.first().native == "\u200eԱնդրե "
    assert project.pairs.count_names() == 1


def test_no_such_name_closes_a_slot_for_all_and_a_skip_for_one(informant, colleague):
    informant.answer(informant.ask(), outcome="no-such-name")
    skipped = informant.ask()
    informant.answer(skipped, outcome="skipped")
    assert informant.ask().text == "բ"
    assert colleague.ask().subject == skipped.subject


def test_english_names_take_several_native_spellings(informant, project):
    question = put(informant, "english")
    informant.insist(question, native=["Ջոն", "Ճոն"])
    assert set(states(project)) == {("Ջոն", question.text), ("Ճոն", question.text)}
    assert put(informant, "english").text != question.text


def test_they_resume_at_the_question_they_left(informant):
    question = put(informant, "english")
    assert informant.client.get(informant.link, follow=True).context["question"] == question


def test_a_correction_is_appended_and_replaces_the_answer(lead, informant, project):
    question = informant.ask()
    informant.answer(question, native="Արամ", english="Aramm")
    assert 'value="Aramm"' in informant.client.get(informant.url("change", question.pk)).text
    assert lead.export("pairs") == [["Արամ", "Aramm"]]
    informant.answer(informant.reopen(question), native="Արամ", english="Aram")
    assert lead.export("pairs") == [["Արամ", "Aram"]]
    assert [e.verdict for e in project.entries.order_by("pk")] == ["typed", "typed", "undo"]
    assert "Aramm" not in informant.client.get(informant.url("history")).text


def test_a_withdrawn_name_no_longer_covers_its_letters(informant, project):
    question = informant.ask()
    informant.answer(question, native="Արամ", english="Aram")
    informant.client.post(informant.url("undo-answer", question.pk))
    project.refresh_from_db()
    assert coverage.progress(project).letters_covered == project.pairs.count_names() == 0


def test_a_joiner_survives_saving_and_export(make_lead):
    lead = make_lead("sinhala", "si")
    informant = Informant.invited_by(lead, "Informant")
    question = put(informant, "english")
    informant.insist(question, native="ශ්\u200dරී")
    assert lead.export("pairs") == [["ශ්\u200dරී", question.text]]


def test_an_answer_sent_twice_is_stored_once(informant, project):
    question = informant.ask()
    for _ in range(2):
        assert "Saved" in informant.answer(question, native="Արամ", english="Aram").text
    assert project.entries.count() == 1


def test_a_name_given_before_draws_a_warning_but_its_correction_does_not(informant):
    first = informant.ask()
    informant.answer(first, native="Արամ", english="Aram")
    assert "given before" in informant.answer(put(informant, "english"), native="Արամ").text
    assert "Saved" in informant.answer(informant.reopen(first), native="Արամ", english="Arem").text


def test_with_no_words_to_check_the_questions_end_at_the_target(lead, informant, armenian):
    lead.save_settings(alphabet="ա", target=10)
    informant.answer(informant.ask(), native="Արամ", english="Aram")
    prompt = informant.ask()
    assert prompt.kind == "local"
    lead.upload("pairs", as_tsv(armenian.pairs[:10]))
    informant.answer(prompt, outcome="skipped")
    assert "That is all for now" in informant.page().text
