import pytest

from annotator.services.access import invitations
from annotator.services.datasets import borrowed, coverage
from annotator.services.questions import suggestions
from tests.support.cast import as_tsv, work


@pytest.fixture
def lender(lead, outsider, armenian):
    """The lead's place in a second project, which has pairs."""
    outsider.upload("pairs", as_tsv(armenian.pairs[:40]))
    outsider.project.jobs.all().delete()
    return outsider.project.members.create(user=lead.member.user, name="lead", role="lead")


def test_a_project_without_pairs_trains_on_borrowed_ones_that_stay_apart(lead, lender, armenian):
    project = lead.project
    lead.upload("vocabulary", as_tsv(armenian.vocabulary[:30]))
    assert "40 pairs" in lead.get("loans").text
    assert "Stop borrowing" in lead.post("borrow", lender.project_id).text
    work()

    project.refresh_from_db()
    assert set(project.jobs.values_list("state", flat=True)) == {"done"}
    assert project.mining_run.words == 30
    assert suggestions.newest(project).spell(["Լիմա"])[0][0][0] == "Lima"
    assert coverage.progress(project).names == 0
    assert {lead.get(page).status_code for page in ("overview", "runs", "export")} == {200}
    # Its only score is of the other language.
    assert "right first time" not in lead.get("overview").text
    cards = lead.client.get("/").text
    assert ("0 of 500 names" in cards, "right first time" in cards) == (True, False)
    assert lead.export("pairs") == []
    assert not any("borrowed" in row[3] for row in lead.export("full"))
    rows = lead.export("borrowed")[1:]
    assert [row[2:4] for row in rows] == [["unchecked", "borrowed, Armenian names"]] * 40

    lead.post("stop-borrowing", lender.project_id)
    work()
    lead.project.refresh_from_db()
    assert lead.project.model_run.held_out == 0


def test_only_a_lead_of_both_borrows_and_only_while_they_lead(lead, lender, outsider, make_lead):
    outsider.post("borrow", lead.project.pk)
    assert not borrowed.sources(outsider.project)
    hebrew = make_lead("third", "he").project
    hebrew.members.create(user=lead.member.user, name="lead", role="lead")
    assert "in the same script" in lead.post("borrow", hebrew.pk).text
    assert not lead.project.loans.exists()

    lead.post("borrow", lender.project_id)
    held_out = lender.project.pairs.first()
    lead.upload("test", as_tsv([(held_out.native, held_out.english)]))
    assert len(borrowed.training_pairs(lead.project)) == 39
    invitations.revoke(lender)
    assert borrowed.training_pairs(lead.project) == []
