import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.services.text import glossary
from tests.support.cast import as_tsv

TERMS = [("Վրաստան", "Georgia"), ("Սան Պաուլու", "São Paulo"), ("=ՄԱԿ", "<b>UN</b>")]


def preview(lead, data):
    return lead.post("import-glossary", file=SimpleUploadedFile("terms.tsv", data))


def take_in(lead, data, **options):
    return lead.post("confirm-upload", preview(lead, data).context["upload"].pk, **options)


def listed(lead, **query):
    return [(term.native, term.english) for term in lead.get("glossary", **query).context["page"]]


@pytest.fixture
def filled(lead):
    take_in(lead, as_tsv(TERMS))


def test_an_import_adds_only_what_is_new_and_reports_skipped_rows(lead, filled):
    shown = preview(lead, as_tsv([*TERMS, ("Դելի", "Delhi"), ("1984", "1984")]))
    assert "the native name has no letters" in shown.text
    assert len(listed(lead)) == 3
    page = lead.post("confirm-upload", shown.context["upload"].pk)
    assert "1 new term, of 4 read" in page.text
    assert not lead.project.pairs.exists()
    assert not lead.project.uploads.exists()


def test_the_columns_of_a_glossary_can_be_chosen(lead):
    shown = preview(lead, "Վրաստան,Georgia,Sakartvelo\nՄԱԿ,UN,ONU\n".encode())
    upload = shown.context["upload"]
    lead.post("upload", upload.pk, role_0="native", role_1="", role_2="english")
    lead.post("confirm-upload", upload.pk)
    assert set(listed(lead)) == {("Վրաստան", "Sakartvelo"), ("ՄԱԿ", "ONU")}


def test_a_file_that_cannot_be_used_changes_nothing(lead, filled, monkeypatch):
    assert "Cyrillic" in preview(lead, as_tsv([("Москва", "Moscow")])).text
    monkeypatch.setattr(glossary, "MAX_TERMS", 3)
    assert "at most 3 terms" in take_in(lead, as_tsv([("Դելի", "Delhi")])).text
    assert set(listed(lead)) == set(TERMS)


def test_terms_stay_text_on_the_page_and_through_an_export(lead, filled):
    assert "<b>UN" not in lead.get("glossary").text
    exported = lead.get("export-glossary").content
    assert b"\n=" not in exported
    lead.post("new-term", native="Դելի", english="Delhi")
    take_in(lead, exported, replaces="on")
    assert set(listed(lead)) == set(TERMS)


def test_terms_are_searched_edited_and_deleted(lead, outsider, filled):
    assert listed(lead, q="sao pa") == listed(lead, q="Պաուլ") == [TERMS[1]]
    term = lead.project.glossary.get(english="Georgia")
    assert "not in the Armenian" in lead.post("term", term.pk, native="Грузия", english="G").text
    twin = dict(zip(("native", "english"), TERMS[1], strict=True))
    assert "already has" in lead.post("term", term.pk, **twin).text
    lead.post("term", term.pk, native="Հայաստան", english="Armenia")
    assert listed(lead, q="armenia") == [("Հայաստան", "Armenia")]
    assert outsider.post("delete-term", term.pk).status_code == 404
    lead.post("delete-term", term.pk)
    assert len(listed(lead)) == 2
    lead.post("clear-glossary")
    assert listed(lead) == []


def test_search_ignores_case_in_any_script(make_lead):
    lead = make_lead("greek", "el")
    lead.project.glossary.create(native="Ηνωμένα Έθνη", english="UN (the)", key="un")
    assert "UN (the)" in lead.get("glossary", q="ηνωμένα (THE").text


def test_a_term_may_stay_in_latin_letters(lead):
    take_in(lead, as_tsv([*TERMS, ("BBC", "BBC")]))
    assert ("BBC", "BBC") in listed(lead)
