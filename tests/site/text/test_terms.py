import pytest

from tests.site.api.test_api import Program
from tests.support.cast import work


def test_a_term_may_stay_in_latin_letters(lead):
    lead.post("new-term", native="BBC", english="BBC")
    assert lead.project.glossary.get().native == "BBC"


@pytest.mark.parametrize(("searched", "side"), [("Դելի", "native"), ("Delhi", "english")])
def test_a_search_that_finds_nothing_fills_its_own_box(lead, searched, side):
    initial = lead.get("new-term", q=searched).context["form"].initial
    assert {box: text for box, text in initial.items() if text} == {side: searched}


@pytest.mark.usefixtures("mined")
def test_a_mention_is_linked_without_its_ending_and_can_be_taken_away(lead):
    lead.upload("titles", b"Armenia\nHayastani\n")
    work()
    [result] = Program(lead).post("link", mentions=["Հայաստանից"]).json()["results"]
    assert result["titles"][0]["title"] == "Armenia"
    assert "Download the titles" in lead.get("link", name="Հայաստանից").text
