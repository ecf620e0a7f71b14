"""Agreement, conflicts, gold questions, and the pairs that the model doubts."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.services.quality import reliability
from tests.support.cast import as_tsv, states, work

GOLD = {"is_gold": True}


def conflicts(member):
    return member.get("conflicts").context["conflicts"]


def settle(member, conflict, *right, **data):
    pairs = {option.pair.english: option.pair.pk for option in conflict.options}
    return member.post(
        "settle",
        query={"from": "conflicts"},
        shown=list(pairs.values()),
        right=[pairs[english] for english in right],
        **data,
    )


def stats(informant):
    return reliability.by_member(informant.member.project)[informant.member.pk]


@pytest.fixture
def conflict(informant, colleague, reviewer):
    informant.tell("Հակոբ", "Hakob")
    colleague.tell("Հակոբ", "Hagop")
    [found] = conflicts(reviewer)
    return found


def test_one_spelling_in_common_is_agreement(lead, informant, colleague, conflict):
    informant.tell("Արամ", "Aram", "Arram")
    colleague.tell("Արամ", "ARAM")
    informant.tell("Անի", "Ani")
    colleague.tell("Անի", outcome="skipped")
    agreed = lead.get("conflicts").context["agreed"]
    assert (agreed.value, agreed.sample, len(conflicts(lead))) == (0.5, 2, 1)


def test_both_spellings_can_be_right(project, reviewer, conflict):
    assert [option.backers for option in conflict.options] == [
        ["First informant"],
        ["Second informant"],
    ]
    assert settle(reviewer, conflict, "Hakob", "Hagop").context["conflicts"] == []
    assert set(states(project).values()) == {"typed"}


def test_the_unticked_spelling_is_rejected_and_undo_reopens(project, reviewer, conflict):
    [message] = settle(reviewer, conflict, "Hakob").context["messages"]
    assert states(project) == {("Հակոբ", "Hakob"): "typed", ("Հակոբ", "Hagop"): "rejected"}
    reviewer.post("undo", "human", message.extra_tags)
    assert len(conflicts(reviewer)) == 1


def test_settling_with_nothing_ticked_rejects_nothing(project, reviewer, conflict):
    assert "Tick every answer" in settle(reviewer, conflict).text
    settle(reviewer, conflict, none="")
    assert set(states(project).values()) == {"rejected"}


def test_a_stale_page_does_not_overrule_another_reviewer(project, lead, reviewer, conflict):
    settle(reviewer, conflict, "Hakob")
    assert "already ruled" in settle(lead, conflict, "Hagop").text
    assert states(project)["Հակոբ", "Hakob"] == "typed"


def test_a_spelling_against_not_a_name(project, lead, informant, colleague):
    informant.tell("Արև", "Arev")
    colleague.tell("Արև", outcome="not-a-name")
    [conflict] = conflicts(lead)
    assert "one or the other" in settle(lead, conflict, "Arev", "").text
    settle(lead, conflict, "")
    assert states(project) == {("Արև", "Arev"): "rejected", ("Արև", ""): "not-a-name"}


def test_no_name_against_another_name_is_a_conflict(project, lead, informant, colleague):
    informant.tell("Վրաստան", outcome="other-name")
    colleague.tell("Վրաստան", outcome="not-a-name")
    page = lead.get("conflicts")
    [conflict] = page.context["conflicts"]
    assert page.context["agreed"].value == 0
    assert [(option.reason, option.backers) for option in conflict.options] == [
        ("not-a-name", ["Second informant"]),
        ("other-name", ["First informant"]),
    ]
    word = project.pairs.get().pk
    both = [f"{word}:not-a-name", f"{word}:other-name"]
    assert "one or the other" in lead.post("settle", shown=word, right=both).text
    lead.post("settle", shown=word, right=both[1])
    assert (states(project), conflicts(lead)) == ({("Վրաստան", ""): "other-name"}, [])


def test_an_uploaded_spelling_against_not_a_name_is_a_conflict(project, lead, informant):
    informant.tell("Արև", outcome="not-a-name")
    lead.upload("pairs", as_tsv([("Արև", "Arev")]))
    [conflict] = conflicts(lead)
    settle(lead, conflict, "Arev")
    assert states(project) == {("Արև", "Arev"): "typed", ("Արև", ""): "rejected"}
    assert conflicts(lead) == []


def test_a_conflict_waits_until_its_other_side_is_ruled_on(project, lead, conflict):
    hakob, hagop = (option.pair.pk for option in conflict.options)
    lead.post("settle", shown=hakob, right=hakob)
    [left] = conflicts(lead)
    assert [option.is_upheld for option in left.options] == [True, False]
    lead.rule("human", reject=hagop)
    assert conflicts(lead) == []


def test_settling_does_not_bring_back_an_answer_that_was_taken_back(lead, colleague, conflict):
    colleague.client.post(colleague.url("undo-answer", colleague.member.questions.get().pk))
    assert "taken back" in settle(lead, conflict, "Hagop").text
    assert lead.export("pairs") == [["Հակոբ", "Hakob"]]


def test_a_disputed_pair_is_a_conflict_listed_once(project, lead, informant, colleague):
    asked = {"suggestions": [["Aram", 0.5]]}
    informant.tell("Արամ", picked="Aram", asked=asked)
    colleague.tell("Արամ", outcome="none-right", asked=asked)
    [conflict] = conflicts(lead)
    assert conflict.options[0].objectors == ["Second informant"]
    settle(lead, conflict, "Aram")
    assert states(project) == {("Արամ", "Aram"): "checked"}


def test_work_that_is_set_aside_conflicts_with_nobody(lead, colleague, conflict):
    lead.post("set-aside", colleague.member.pk)
    assert conflicts(lead) == []


def test_gold_questions_give_reliability(lead, project, informant, colleague):
    names = [("Արամ", "Aram"), ("Անի", "Ani"), ("Հակոբ", "Hakob")]
    lead.upload("pairs", as_tsv(names))
    for native, english in names:
        informant.tell(native, english, asked=GOLD)
        colleague.tell(native, english + "o", asked=GOLD)
    assert (stats(informant).gold.value, stats(informant).fails_gold) == (1, False)
    assert (stats(colleague).gold.value, stats(colleague).fails_gold) == (0, True)
    assert lead.get("people").text.count("Misses gold questions") == 1
    assert len(lead.get("person", colleague.member.pk).context["missed"]) == 3
    assert {row.expected for row, _ in lead.get("suspects").context["rows"]} == set(
        dict(names).values()
    )

    variant = project.pairs.get(english="Anio")
    lead.post("settle", shown=variant.pk, right=variant.pk)
    assert stats(colleague).gold.value == pytest.approx(1 / 3)


def test_only_accepted_pairs_become_gold(lead, project):
    lead.upload("pairs", as_tsv([("Արամ", "Aram"), ("Անի", "Sun")]))
    lead.rule("human", reject=project.pairs.get(english="Sun").pk)
    everything = [pair.pk for pair in project.pairs.all()]
    lead.post("gold", selected=everything)
    assert [p.english for p in lead.get("review", "human", show="gold").context["page"]] == ["Aram"]
    lead.post("gold", selected=everything, remove="")
    assert not project.pairs.filter(is_gold=True).exists()


def test_accepting_whatever_is_shown_is_pointed_out(lead, informant, colleague, armenian):
    for number, (native, english) in enumerate(armenian.pairs[:16]):
        is_hidden = number % 2 == 0
        asked = {"suggestions": [[english + "ian", 0.5]], "suggestions_hidden": is_hidden}
        informant.tell(native, english, asked=asked)
        if is_hidden:
            colleague.tell(native, english, asked=asked)
        else:
            colleague.tell(native, picked=english + "ian", asked=asked)
    assert [stats(who).follows_suggestions for who in (informant, colleague)] == [False, True]
    assert lead.get("people").text.count("Follows suggestions") == 1


def test_an_implausible_pair_gets_a_second_look(lead, project, armenian):
    lead.upload("pairs", as_tsv([*armenian.pairs, ("Արեգակ", "Sunshine")]))
    project.jobs.filter(kind="bootstrap").delete()
    work()

    def doubted():
        return {row.pair.english: row.pair for row, _ in lead.get("suspects").context["rows"]}

    pair = doubted()["Sunshine"]
    lead.post("settle", shown=pair.pk, right=pair.pk)
    assert "Sunshine" not in doubted()
    assert states(project)["Արեգակ", "Sunshine"] == "typed"


@pytest.mark.parametrize("route", ["conflicts", "people", "overview", "log"])
def test_queries_do_not_grow_with_the_answers(lead, informant, colleague, conflict, route):
    with CaptureQueriesContext(connection) as few:
        lead.get(route)
    counted = len(few)
    for native, english in [("Արամ", "Aram"), ("Անի", "Ani")]:
        informant.tell(native, english)
        colleague.tell(native, english + "o")
    lead.post("people", name="Speaker 3")
    with CaptureQueriesContext(connection) as more:
        lead.get(route)
    assert len(more) == counted
