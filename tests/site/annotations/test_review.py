from itertools import product

import pytest
from django.utils.html import escape

from annotator.models import Job
from annotator.services.annotations import rulings
from annotator.services.datasets import coverage
from annotator.services.datasets import mined_pairs as proposals
from annotator.services.jobs import job_queue
from annotator.services.quality import pair_search
from annotator.services.training import runs
from tests.support.cast import as_tsv, states, told
from tests.support.services import ON_SERVICES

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


@pytest.mark.parametrize("search", ["ηνωμένα", "ΗΝΩΜΕΝΑ", "έθνη", "ÉTHNI"])
def test_search_ignores_case_in_any_script(make_lead, search):
    lead = make_lead("greek", "el")
    lead.upload("pairs", as_tsv([("Ηνωμένα Έθνη", "Inoména Éthni"), ("Αθήνα", "Athina")]))
    assert [pair.native for pair in listed(lead, "human", q=search)] == ["Ηνωμένα Έθνη"]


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
    assert "and 1 more: what someone objected to" in response.text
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
    said = [entry.label for entry, _ in page.context["steps"]]
    assert said == ["Undone", "Rejected", "Marked as gold", "Typed"]
    assert "First informant" in page.text
    assert "since undone" in page.text


def test_pages_hold_every_row_once_in_each_order(mined, lead):
    for tab, orders in [("human", pair_search.PAIR_ORDERS), ("mined", pair_search.PROPOSAL_ORDERS)]:
        for sort in orders:
            pages = lead.get("review", tab, sort=sort).context["page"].paginator
            rows = [r.pk for n in pages.page_range for r in listed(lead, tab, sort=sort, page=n)]
            assert len(rows) == len(set(rows)) == pages.count > pair_search.PAGE_SIZE


@pytest.mark.skipif(ON_SERVICES, reason="it reads SQLite's query plans")
def test_lists_walk_an_index_and_never_sort(mined):
    lists = [
        (pair_search.pairs, pair_search.PAIR_ORDERS, ["", "typed", "flagged"]),
        (pair_search.proposals, pair_search.PROPOSAL_ORDERS, ["", "uncertain"]),
    ]
    for find, orders, shows in lists:
        for sort, show in product(orders, shows):
            plan = find(mined, "a", show, sort).values("pk").explain()
            assert "COVERING INDEX" in plan, (sort, show)
            assert "TEMP B-TREE" not in plan, (sort, show)


def test_trying_the_model_on_several_words(mined, lead):
    [(spelling, *_), *_] = lead.get("try", name="Արամ Անի").context["attempt"].answers
    assert len(spelling.split()) == 2
    assert "reads the Armenian script" in lead.get("try", name="Москва").text


def test_an_older_model_does_not_propose_a_rejected_pair(lead, top):
    def tried():
        return [each.text for each in lead.get("try", name=top.native).context["attempt"].answers]

    assert top.english in tried()
    lead.rule("mined", reject=top.pk)
    assert top.english not in tried()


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


def test_messages_name_the_pair_and_say_why_nothing_changed(lead, project):
    lead.upload("pairs", NAMES + as_tsv([("Բակ", "<b>Bak</b>")]))
    aram, ani = (project.pairs.get(english=english).pk for english in ("Aram", "Ani"))
    rejection = lead.rule("human", query={"q": "no longer matches"}, reject=aram)
    assert told(rejection) == ["Rejected: Արամ / Aram."]
    assert told(lead.rule("human", reject=aram)) == ["Skipped Արամ / Aram: already rejected."]
    assert told(lead.post("gold", selected=aram)) == [
        "Skipped Արամ / Aram: only an accepted pair can be gold."
    ]
    assert told(undo(lead, rejection, "human")) == ["Undid “Rejected” on Արամ / Aram."]
    assert told(lead.rule("human", bulk="accept", selected=[aram, ani])) == [
        "Skipped Արամ / Aram and 1 more: already accepted."
    ]
    assert told(lead.rule("human", bulk="accept")) == ["Nothing was changed. Tick the pairs first."]
    assert "<b>" not in lead.rule("human", reject=project.pairs.get(native="Բակ").pk).text


def test_any_ruling_is_undone_later_from_the_list_or_a_pairs_history(lead, project):
    lead.upload("pairs", NAMES)
    aram = project.pairs.get(english="Aram").pk
    lead.post("gold", selected=aram)
    lead.rule("human", bulk="reject", everything="on")
    lead.post("classify", selected=aram, name_type="person")
    typing, rejection, marking = lead.get("rulings").context["acts"]
    assert (rejection.size, marking.first.label) == (3, "Marked as gold")
    assert "Undo for all 3 pairs" in lead.get("pair", "human", aram).text

    assert lead.post("undo", "human", rejection.id, pair=aram).context["row"].pk == aram
    assert set(states(project).values()) == {"typed"}
    assert lead.marks() == {("Արամ", "Aram"): ("person", "yes")}
    page = lead.post("undo", "human", marking.id, query={"from": "rulings"})
    assert [act.id for act in page.context["acts"] if not act.is_undone] == [typing.id]
    assert lead.marks() == {("Արամ", "Aram"): ("person", "")}


def test_all_that_match_are_marked_as_gold(seeded, lead):
    lead.post("gold", everything="on")
    assert len(lead.marks()) == seeded.pairs.count() > pair_search.PAGE_SIZE
    lead.post("gold", query={"show": "gold"}, everything="on", remove="1")
    assert lead.marks() == {}


def test_gold_moves_with_a_correction_and_ends_with_a_rejection(lead, project):
    lead.upload("pairs", as_tsv([("Արամ", "Arem")]))
    wrong = project.pairs.get().pk
    lead.post("gold", selected=wrong)
    corrected = lead.post("pair", "human", wrong, native="Արամ", english="Aram", replace="on")
    assert told(corrected) == ["Rejected: Արամ / Arem. Typed: Արամ / Aram."]
    assert lead.marks() == {("Արամ", "Aram"): ("", "yes")}
    undo(lead, corrected, "human")
    assert lead.marks() == {("Արամ", "Arem"): ("", "yes")}
    for ruling in ("reject", "accept"):
        lead.rule("human", **{ruling: wrong})
        assert lead.marks() == {}


def test_correcting_a_word_that_was_no_name_overrules_that(lead, project, informant):
    informant.tell("Արև", outcome="not-a-name")
    word = project.pairs.get().pk
    corrected = lead.post("pair", "human", word, native="Արև", english="Arev")
    assert states(project) == {("Արև", "Arev"): "typed", ("Արև", ""): "rejected"}
    undo(lead, corrected, "human")
    assert [row[:3] for row in lead.export("full")[1:]] == [["Արև", "(none)", "not-a-name"]]


def test_a_reviewer_who_is_set_aside_is_told_so_and_changes_nothing(lead, project, reviewer):
    lead.upload("pairs", NAMES)
    aram, ani = (project.pairs.get(english=english).pk for english in ("Aram", "Ani"))
    earlier = reviewer.rule("human", reject=ani)
    before = lead.export("full")
    lead.post("set-aside", reviewer.member.pk)
    for response in (
        reviewer.rule("human", reject=aram),
        reviewer.post("gold", selected=aram),
        reviewer.post("classify", selected=aram, name_type="place"),
        reviewer.post("settle", shown=aram, none=""),
        reviewer.post("pair", "human", aram, native="Արամ", english="Arem", replace="on"),
        undo(reviewer, earlier, "human"),
    ):
        assert "Nothing was changed: your work is set aside" in response.text
    lead.post("restore-work", reviewer.member.pk)
    assert lead.export("full") == before


def test_rulings_are_on_the_pairs_shown_though_a_run_has_ended_since(mined, lead, training):
    page = lead.get("review", "mined")
    corrected, accepted, ticked, objected_to, *_ = page.context["page"]
    form = lead.get("pair", "mined", corrected.pk).context["shown"]
    lead.rule("mined", reject=objected_to.pk)
    job_queue.request(mined, Job.Kind.BOOTSTRAP)
    claim = job_queue.claim(mined.jobs.get(kind=Job.Kind.BOOTSTRAP, state="queued").pk, "test")
    runs.publish(claim, runs.store(claim, training, "fast", is_bootstrap=True, counts={}))

    typed = {"mined": form, "native": corrected.native, "replace": "on"}
    assert (
        'value="Zzyzx"'
        in lead.post("pair", "mined", corrected.pk, english="Zzyzx", **typed | {"native": "x"}).text
    )
    lead.post("pair", "mined", corrected.pk, english="Zzyzx", **typed)
    shown = page.context["shown"]
    lead.rule("mined", accept=accepted.pk, mined=shown)
    lead.rule("mined", bulk="accept", selected=[ticked.pk, objected_to.pk], mined=shown)
    now = states(mined)
    assert [now[row.native, row.english] for row in (corrected, accepted, ticked, objected_to)] == [
        "rejected",
        "checked",
        "bulk",
        "rejected",
    ]
    assert now[corrected.native, "Zzyzx"] == "typed"
