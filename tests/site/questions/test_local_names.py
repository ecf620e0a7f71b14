"""Questions for a project that has no word list, and names that a language has of its own."""

from annotator.models import Origin, Project, Question
from annotator.services.projects import project_setup
from annotator.services.questions import stream
from annotator.services.training import schedule
from tests.support.asking import put
from tests.support.cast import states, work


def upcoming(informant, count):
    informant.member.refresh_from_db()
    return stream.upcoming(informant.member, count)


def without_letters(project):
    Project.objects.filter(pk=project.pk).update(letters=[])


def test_local_names_of_each_kind_follow_the_letters(project, informant):
    without_letters(project)
    asked = upcoming(informant, 5)
    assert [q.kind for q in asked] == [*4 * ["local"], "english"]
    assert [q.text for q in asked[:4]] == ["given", "village", "family", "river"]


def test_a_local_name_is_saved_once_and_never_put_to_a_second_person(lead, informant, colleague):
    lead.save_settings(double_share=1)
    question = put(informant, "local")
    assert "A given name" in informant.page().text
    assert "in English too" in informant.answer(question, native="Արամ").text
    informant.answer(question, native="Արամ", english="Aram")
    assert states(lead.project) == {("Արամ", "Aram"): "typed"}
    assert lead.project.pairs.get().origin == Origin.LOCAL
    again = informant.answer(put(informant, "local"), native="Արամ", english="Aram")
    assert "given before" in again.text
    assert not any(q.is_second_opinion for q in upcoming(colleague, 6))


def test_a_kind_of_name_ends_for_the_person_who_can_think_of_no_more(project, informant, colleague):
    without_letters(project)
    for _ in Question.Topic:
        informant.answer(put(informant, "local"), outcome="no-such-name")
    assert "can’t think of any more" in informant.client.get(informant.url("history")).text
    assert {q.kind for q in upcoming(informant, 5)} == {"verify", "english"}
    assert colleague.ask().kind == "local"


def test_one_tap_questions_come_between_the_letters_from_the_start(project, informant):
    schedule.retrain(project)
    work()
    asked = upcoming(informant, 5)
    assert [q.kind for q in asked] == ["letter", "verify", "letter", "verify", "english"]
    assert all(q.offered or q.helpers for q in asked)
    # Our own list says nothing of how the model does on the project's names.
    assert not any(q.is_random for q in upcoming(informant, 15))


def test_another_name_for_a_place_is_an_answer_that_gives_no_pair(project, informant, colleague):
    prompt = put(informant, "english")
    assert "We use another name" in informant.page().text
    assert "We use another name" in informant.answer(prompt, outcome="own-name").text
    assert [entry.verdict for entry in project.entries.all()] == ["own-name"]
    assert not project.pairs.exists()
    assert put(colleague, "english").text != prompt.text
    assert "does not belong" in informant.answer(put(informant, "letter"), outcome="own-name").text


def test_a_project_of_an_earlier_release_gets_the_new_order_and_prompts(project):
    slots, first = project.slots, project.prompts.earliest("pk").english
    Project.objects.update(slots=None)
    project.prompts.all().delete()
    project_setup.refresh_outdated()
    project.refresh_from_db()
    assert (project.slots, project.prompts.earliest("pk").english) == (slots, first)
