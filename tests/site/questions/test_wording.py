"""Translation, a lead's own words and font, and what an informant says about themselves."""

import struct

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.i18n import catalogues, wording
from annotator.services.projects import customising
from tests.support.cast import Informant

FONT = b"wOF2" + struct.pack(">4xI36x", 48)


def page_in(informant, locale):
    return informant.client.get(informant.url("question"), headers={"Accept-Language": locale}).text


@pytest.mark.parametrize("code", [code for code, _ in settings.LANGUAGES if code != "en"])
def test_each_catalogue_is_complete_and_compiled(code):
    catalogue = catalogues.read(code)
    for sentence in map(str, wording.SENTENCES.values()):
        translated = catalogue[sentence].string
        assert translated
        assert wording.PLACEHOLDER.findall(translated) == wording.PLACEHOLDER.findall(sentence)
    stored = catalogues.path_of(code).with_suffix(".mo").read_bytes()
    assert stored == catalogues.compiled(catalogue), "run python -m annotator.i18n.catalogues"


def test_the_informant_outranks_the_project_which_outranks_the_browser(lead, informant):
    assert '<html lang="ar" dir="rtl">' in page_in(informant, "ar-EG")
    assert '<html lang="en" dir="ltr">' in page_in(informant, "am")
    lead.post("wording", locale="fr")
    assert "Trouvez un nom" in page_in(informant, "ar")
    informant.client.post(informant.url("profile"), {"locale": "es"})
    assert "Piense en un nombre" in page_in(informant, "ar")


@pytest.mark.parametrize(("locale", "name"), [("fr", "arménien"), ("ru", "армянский")])
def test_a_translated_page_names_the_language_in_its_own(informant, locale, name):
    page = page_in(informant, locale)
    assert (name in page, "Armenian" in page) == (True, False)


def test_names_that_the_lead_chose_stay_as_written(lead, informant):
    lead.save_settings(name="Parish {language} book", language_name="Hamshen")
    page = page_in(informant, "fr")
    assert ("Parish {language} book" in page, "En Hamshen" in page) == (True, True)


def test_the_leads_pages_stay_in_english(lead):
    response = lead.client.post(lead.url("wording"), {"locale": "?"}, HTTP_ACCEPT_LANGUAGE="fr")
    assert "Select a valid choice" in response.text


def test_a_lead_can_reword_every_sentence(lead, informant):
    own = {f"say_{key}": f"<b>{key}</b> {{language}} {{" for key in wording.SENTENCES}
    lead.post("wording", direction="rtl", instructions="Use <village> spelling", **own)
    page = informant.page().text
    assert "&lt;b&gt;ask_initial&lt;/b&gt; Armenian {" in page
    assert "Use &lt;village&gt; spelling" in page
    assert 'lang="en" dir="rtl"' in page
    assert not [text for text in map(str, wording.SENTENCES.values()) if f">{text}" in page]
    newcomer = Informant.invited_by(lead, "Newcomer")
    newcomer.member.refresh_from_db()
    assert newcomer.member.consent_text.startswith("<b>consent_use</b>")


def test_an_unknown_placeholder_is_refused(lead):
    assert "{name} cannot be filled in" in lead.post("wording", say_welcome="Hi {name}").text
    assert not customising.of(lead.project).sentences


def test_dialect_and_credit_are_the_informants_choice(lead):
    informant = Informant.invited_by(lead, "Speaker 1", agrees=False)
    member = informant.member
    informant.client.post(informant.url("consent"), {"dialect": "Gyumri", "wants_credit": "on"})
    member.refresh_from_db()
    assert (member.dialect, member.wants_credit) == ("Gyumri", True)
    informant.client.post(informant.url("profile"), {"dialect": "Gyumri"})
    member.refresh_from_db()
    assert not member.wants_credit


def test_a_font_reaches_the_informant_until_it_is_removed(lead, informant):
    lead.post("wording", new_font=SimpleUploadedFile("letters.woff2", FONT))
    lead.post("wording", instructions="The font stays")
    digest = customising.of(lead.project).font_digest
    assert informant.url("font-sheet") in informant.page().text
    assert f'url("{digest}")' in informant.client.get(informant.url("font-sheet")).text
    font = informant.client.get(informant.url("font", digest))
    assert (font.content, font["Content-Type"]) == (FONT, "font/woff2")
    lead.post("wording", remove_font="on")
    assert informant.client.get(informant.url("font", digest)).status_code == 404


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<svg/>", "is not a WOFF2"),
        (FONT[:-1], "cut short"),
        (b"OTTO\0\5", "cut short"),
        (FONT + bytes(customising.MAX_FONT_BYTES), "over 5 MB"),
    ],
    ids=["not a font", "short WOFF2", "short OTF", "too large"],
)
def test_a_bad_font_is_refused_with_its_cause(lead, data, cause):
    assert cause in lead.post("wording", new_font=SimpleUploadedFile("font.ttf", data)).text
    assert not customising.of(lead.project).font_digest
