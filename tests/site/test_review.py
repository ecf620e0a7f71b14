from itertools import product

import pytest
from django.utils.html import escape

from annotator.services import browsing, coverage, rulings
from annotator.services import mined as proposals
from tests.site.cast import as_tsv, states
from tests.site.services import ON_SERVICES

NAMES = as_tsv([("Արամ", "Aram"), ("Ժոզե", "José"), ("Անի", "Ani")])


def listed(lead, tab, **query):
    return list(lead.get("review", tab, **query).context["page"])


def undo(lead, response, tab):
    [message] = response.context["messages"]
    return lead.post("undo", tab, message.extra_tags)


@pytest.fixture
def top(mined):
    return proposals.unchecked(mined).filter(band="confident").order_by("-confidence").first()


@pytest.mark.parametrize(
    ("search", "found"), [("ԱՐԱ", ["Aram"]), ("jose", ["José"]), ("%", []), ("' or 1=1", [])]
)
def test_search_finds_either_side(lead, search, found):
    lead.upload("pairs", NAMES)
    assert [pair.english for pair in listed(lead, "human", q=search)] == found


def test_lists_are_filtered_and_sorted(mined, lead):
    uncertain = listed(lead, "mined", show="uncertain", sort="doubtful")
    assert {row.band for row in uncertain} == {"uncertain"}
    assert uncertain == sorted(uncertain, key=lambda row: row.confidence)
    by_english = [pair.folded for pair in listed(lead, "human", sort="english")]
    assert by_english == sorted(by_english)
    assert listed(lead, "human", show="rejected") == []
    assert listed(lead, "human", sort="nonsense", show="nonsense", page="x")


def test_list_pages_make_a_fixed_number_of_queries(mined, lead, django_assert_num_queries):
    for tab in ("human", "mined"):
        with django_assert_num_queries(6):
            lead.get("review", tab)


def test_a_mined_pair_shows_why(lead, top):
    page = lead.get("pair", "mined", top.pk).text
    assert "Why it was mined" in page
    assert all(escape(detail) in page for _, _, detail in top.checks)
    explained = lead.get("explain", name=top.native, spelling=top.english)
    [word] = explained.context["words"]
    assert "".join(chunk for _, chunk in word.alignment).lower() == top.folded
    assert word.factors


def test_a_single_acceptance_is_checked_and_can_be_undone(mined, lead, top):
    response = lead.rule("mined", accept=top.pk)
    assert [top.native, top.english] in lead.export("pairs")
    assert top not in listed(lead, "mined")
    undo(lead, response, "mined")
    assert [top.native, top.english] not in lead.export("pairs")
    assert top in listed(lead, "mined")


def test_bulk_acceptance_is_recorded_as_such(mined, lead):
    confident = proposals.band_sizes(mined)["confident"]
    checked = len(lead.export("pairs"))
    lead.rule("mined", query={"show": "confident"}, bulk="accept", everything="on")
    assert mined.pairs.filter(state="bulk").count() == confident > 0
    assert len(lead.export("pairs")) == checked
    assert len(lead.export("accepted")[1:]) == checked + confident


def test_ticked_pairs_are_rejected_and_undo_restores_the_training_set(lead, project):
    lead.upload("pairs", NAMES)
    ticked = [pair.pk for pair in listed(lead, "human", q="Ա")]
    response = lead.rule("human", bulk="reject", selected=[*ticked, "x"])
    assert project.pairs.count_names() == 1
    undo(lead, response, "human")
    assert set(states(project).values()) == {"typed"}


def test_accepting_in_bulk_skips_rejected_and_disputed_pairs(lead, project):
    rows = [("Անի", "Any", "rejected"), ("Արամ", "Arem", "disputed"), ("Ալի", "Ali", "unchecked")]
    lead.upload("pairs", as_tsv([("native", "english", "state"), *rows]))
    response = lead.rule("human", bulk="accept", selected=[p.pk for p in project.pairs.all()])
    assert "Skipped 2 rejected or disputed pairs" in response.text
    assert sorted(states(project).values()) == ["bulk", "disputed", "rejected"]


def test_a_ruling_past_the_limit_changes_nothing(lead, project, monkeypatch):
    monkeypatch.setattr(rulings, "MAX_BULK", 2)
    lead.upload("pairs", NAMES)
    assert "at most 2 pairs" in lead.rule("human", bulk="reject", everything="on").text
    assert project.pairs.count_names() == 3


def test_a_ruling_on_a_replaced_run_changes_nothing(mined, lead):
    response = lead.rule("mined", bulk="accept", everything="on", run="0")
    assert "A new run has replaced" in response.text
    assert not mined.pairs.filter(state="bulk").exists()


def test_a_correction_accepts_one_spelling_and_rejects_the_other(mined, lead, top):
    fields = {"native": top.native, "replace": "on"}
    assert "needs English letters" in lead.post("pair", "mined", top.pk, english="?", **fields).text
    lead.post("pair", "mined", top.pk, english="Zzyzx", **fields)
    assert states(mined)[top.native, "Zzyzx"] == "typed"
    assert states(mined)[top.native, top.english] == "rejected"


def test_correcting_the_case_changes_what_is_exported(lead, project):
    lead.upload("pairs", "արամ\taram\n".encode())
    lead.post("pair", "human", project.pairs.get().pk, native="Արամ", english="Aram", replace="on")
    assert lead.export("pairs") == [["Արամ", "Aram"]]


def test_a_pairs_history_names_its_authors(lead, informant, project):
    informant.tell("Արամ", "Aram")
    pair = project.pairs.get()
    lead.post("gold", selected=pair.pk)
    undo(lead, lead.rule("human", reject=pair.pk), "human")
    page = lead.get("pair", "human", pair.pk)
    said = [step.entry.verdict if step.entry else step.event.text for step in page.context["steps"]]
    assert said == ["undo", "rejected", "Marked as gold", "typed"]
    assert "First informant" in page.text
    assert "since undone" in page.text


def test_pages_hold_every_row_once_in_each_order(mined, lead):
    for tab, orders in [("human", browsing.PAIR_ORDERS), ("mined", browsing.PROPOSAL_ORDERS)]:
        for sort in orders:
            pages = lead.get("review", tab, sort=sort).context["page"].paginator
            rows = [r.pk for n in pages.page_range for r in listed(lead, tab, sort=sort, page=n)]
            assert len(rows) == len(set(rows)) == pages.count > browsing.PAGE_SIZE


@pytest.mark.skipif(ON_SERVICES, reason="it reads SQLite's query plans")
def test_lists_walk_an_index_and_never_sort(mined):
    lists = [
        (browsing.pairs, browsing.PAIR_ORDERS, ["", "typed", "flagged"]),
        (browsing.proposals, browsing.PROPOSAL_ORDERS, ["", "uncertain"]),
    ]
    for find, orders, shows in lists:
        for sort, show in product(orders, shows):
            plan = find(mined, "a", show, sort).values("pk").explain()
            assert "COVERING INDEX" in plan, (sort, show)
            assert "TEMP B-TREE" not in plan, (sort, show)


def test_trying_the_model_on_several_words(mined, lead):
    [(spelling, _), *_] = lead.get("try", name="Արամ Անի").context["attempt"].answers
    assert len(spelling.split()) == 2
    assert "reads the Armenian script" in lead.get("try", name="Москва").text


def test_an_older_model_does_not_propose_a_rejected_pair(lead, top):
    assert top.english in dict(lead.get("try", name=top.native).context["attempt"].answers)
    lead.rule("mined", reject=top.pk)
    assert top.english not in dict(lead.get("try", name=top.native).context["attempt"].answers)


def test_trying_without_a_model_says_so(lead):
    assert "no model yet" in lead.get("try", name="Արամ").text


def test_a_rejection_empties_only_the_slots_that_no_other_name_fills(lead, project):
    lead.upload("pairs", NAMES)
    lead.rule("human", reject=project.pairs.get(english="Aram").pk)
    project.refresh_from_db()
    left = project.filled_slots
    coverage.recount(project)
    assert left == project.filled_slots
    assert ("initial ա" in left, "inside ր" in left) == (True, False)
