"""What was saved wins on every page, and every result can be taken away."""

from urllib.parse import unquote

import pytest

from annotator.services.datasets import starter
from annotator.services.text import examples, marking, recogniser
from bootstrapping.dictionary.gazetteer import places
from bootstrapping.names import Text, train_tagger, train_vectors
from bootstrapping.training.starter.pairs import StarterPair
from tests.site.api.test_api import Program, failure
from tests.site.inference.test_reverse import both, recognising  # noqa: F401
from tests.support.cast import as_tsv, work
from tests.support.newspaper import newspaper

TEXT = "Երեկ պարոն Արամը Վրաստանից գնաց Փարիզ։"


def first(lead, name):
    return lead.get("try", name=name).context["attempt"].answers[0].text


@pytest.mark.usefixtures("both")
def test_the_glossary_wins_at_once_in_both_directions_and_trains_nothing(lead):
    guessed = first(lead, "Վրաստան")
    lead.post("new-term", native="Վրաստան", english="Sakartvelo")
    assert (first(lead, "Վրաստան"), first(lead, "sakartvelo")) == ("Sakartvelo", "Վրաստան")
    assert first(lead, "Վրաստան Արամ").startswith("Sakartvelo ")
    assert "Sakartvelo" in lead.post("mark", text=TEXT).text
    for name, spelling, reverse in [
        ("Վրաստան", "Sakartvelo", False),
        ("Sakartvelo", "Վրաստան", True),
    ]:
        reply = Program(lead).post("transliterate", names=[name], reverse=reverse).json()
        assert reply["results"][0]["spellings"][0]["spelling"] == spelling
    assert not lead.project.jobs.filter(state="queued").exists()

    term = lead.project.glossary.get()
    lead.post("term", term.pk, native="Վրաստան", english="Georgia")
    assert first(lead, "Վրաստան") == "Georgia"
    lead.post("delete-term", term.pk)
    assert first(lead, "Վրաստան") == guessed


@pytest.mark.usefixtures("both")
def test_a_second_spelling_can_be_put_first(lead):
    terms = [("Կիև", "Kyiv"), ("Կիիվ", "Kyiv (city)"), ("Կիև", "Kiev"), ("Դելի", "Delhi")]
    for native, english in terms:
        lead.post("new-term", native=native, english=english)
    assert (first(lead, "Kyiv"), first(lead, "Կիև")) == ("Կիև", "Kyiv")
    assert first(lead, "Կիև Արամ").startswith("Kyiv ")
    seconds = [term for term in lead.get("glossary").context["page"] if term.is_second]
    assert [term.english for term in seconds] == ["Kiev", "Kyiv (city)"]
    for term in seconds:
        lead.post("first-term", term.pk)
    assert (first(lead, "Kyiv"), first(lead, "Կիև")) == ("Կիիվ", "Kiev")
    assert first(lead, "Կիև Արամ").startswith("Kiev ")
    assert lead.get("export-glossary").text.startswith("Կիիվ\tKyiv (city)\nԿիև\tKiev\n")


@pytest.mark.usefixtures("both", "recognising")
def test_a_person_in_the_glossary_is_shown_both_ways(lead):
    lead.post("new-term", native="Հույս", english="Hope")
    text = "Hope's sister works at United Nations."
    assert "Without the glossary:" in lead.post("sentences", text=text).text
    [result] = Program(lead).post("sentences", texts=[text]).json()["results"]
    hope = result["names"][0]
    assert (hope["spellings"][0]["spelling"], hope["other_reading"]["sources"]) == (
        "Հույս",
        ["model"],
    )


@pytest.mark.usefixtures("mined")
def test_one_call_finds_spells_and_links(lead):
    program = Program(lead)
    assert failure(program.post("mark", texts=[TEXT], titles=1)) == (409, "not_possible")
    lead.upload("pairs", as_tsv([("Արամ", "Aram")]))
    lead.project.jobs.filter(state="queued").delete()
    lead.upload("titles", b"Georgia\nParis\nAram\nFarisi\n")
    assert "being indexed" in lead.post("mark", text=TEXT).text
    work()
    names, none = (
        result["names"]
        for result in program.post("mark", texts=[TEXT, ""], titles=1).json()["results"]
    )
    assert [(n["start"], n["base"], n["spelling"], n["titles"][0]["title"]) for n in names] == [
        (11, "Արամ", "Aram", "Aram"),
        (17, "Վրաստան", "Georgia", "Georgia"),
        (32, "Փարիզ", "Paris", "Paris"),
    ]
    assert none == []
    assert "Nearest title: <bdi>Paris" in lead.post("mark", text=TEXT).text
    assert lead.get("link", name="Փարիզում").context["links"][0].title == "Paris"
    too_long = ["ա" * marking.MAX_CHARACTERS, "ա"]
    assert failure(program.post("mark", texts=too_long)) == (422, "invalid_request")


@pytest.mark.usefixtures("both", "recognising")
def test_results_have_capitals_and_can_be_taken_away_as_text(lead):
    lead.upload("pairs", as_tsv([("արամ", "aram")]))
    lead.post("new-term", native="Վրաստան", english="=Georgia")
    pages = [
        lead.get("try", name="Արամ"),
        lead.post("mark", text=TEXT),
        lead.post("sentences", text="Aram is going to Lima with Anna."),
    ]
    spelt, marked, rewritten = (page.context["takeaways"][0] for page in pages)
    assert spelt.text.splitlines()[1] == "Արամ\tAram\t0.9500\tchecked"
    assert "Արամը\tԱրամ\tperson\tAram\t" in marked.text
    assert "\t=" not in marked.text
    assert rewritten.text.startswith("Արամ is going to Լիմա")
    assert unquote(marked.url).endswith(marked.text)
    assert all("data-copy" in page.text and "download=" in page.text for page in pages)


@pytest.mark.usefixtures("both", "recognising")
def test_every_page_has_an_example_that_works(lead):
    (name, english), *_ = lead.get("try").context["examples"]
    assert english in lead.get("try").text
    assert first(lead, name)
    assert all(lead.get(page, example="").context["names"] for page in ("mark", "sentences"))


def test_a_language_with_no_known_cities_and_no_pairs_has_examples_too(lead, monkeypatch):
    monkeypatch.setattr(places, "time_zone_cities", lambda _: [])
    monkeypatch.setattr(starter, "pairs", lambda _: [StarterPair("Գյումրի", "Gyumri")])
    assert examples.native_names(lead.project) == [("Գյումրի", "Gyumri")]
    assert examples.native_text(lead.project) == "Գյումրի"


def test_a_page_that_cannot_work_says_so_before_anything_is_typed(make_lead):
    lead = make_lead("thai", "th")
    for page in ("try", "sentences", "link"):
        assert "There is no model" in lead.get(page).text
    page = lead.get("mark").text
    assert "has no spaces between words" in page
    assert "<textarea" not in page


@pytest.mark.usefixtures("mined")
def test_the_server_may_name_a_recogniser_for_a_language(lead, tmp_path, monkeypatch):
    sentences = newspaper().sentences[:100]
    vectors = train_vectors(Text.of_sentences(sentence.words for sentence in sentences))
    as_ships = [
        s._replace(entities=[t.replace("PER", "ORG") for t in s.entities]) for s in sentences
    ]
    train_tagger(as_ships, vectors, "entities").save(tmp_path / "hy.onoma")
    monkeypatch.setenv(recogniser.NATIVE, f"am=missing.onoma, hy={tmp_path / 'hy.onoma'}")
    page = lead.post("mark", text="Երեկ պարոն Արամ Սուրեն գնեց նոր տուն։")
    assert [(n.base, n.type) for n in page.context["names"]] == [("Արամ Սուրեն", "organisation")]
    monkeypatch.setenv(recogniser.NATIVE, "missing.onoma")
    recogniser.for_native(lead.project).join()
    assert recogniser.NATIVE in lead.get("mark").text
