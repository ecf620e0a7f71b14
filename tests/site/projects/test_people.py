from django.test import Client

from annotator.models import Membership
from tests.support.cast import Informant


def test_nothing_is_asked_before_consent_which_is_recorded(lead):
    informant = Informant.invited_by(lead, "New", agrees=False)
    assert informant.page().url.startswith(informant.url("consent"))
    assert "CC BY 4.0" in informant.client.get(informant.url("consent")).text
    informant.client.post(informant.url("consent"))
    member = Membership.objects.get(pk=informant.member.pk)
    assert member.consented_at
    assert "CC BY 4.0" in member.consent_text
    assert informant.ask()


def test_a_link_works_again_on_another_device(informant):
    question = informant.ask()
    assert Client().get(informant.link, follow=True).context["question"] == question


def test_only_a_hash_of_the_link_is_stored(lead, informant):
    token = informant.link.split("/")[2]
    assert token not in str(list(Membership.objects.values()))
    assert token not in lead.get("people").text


def test_revoking_shuts_the_link_and_open_browsers(lead, informant):
    question = informant.ask()
    lead.post("revoke", informant.member.pk)
    assert Client().get(informant.link).status_code == 404
    assert "no longer works" in informant.page().text
    assert informant.answer(question, outcome="skipped")["HX-Refresh"] == "true"
    assert not lead.project.entries.exists()


def test_a_reissued_link_leads_to_the_same_work(lead, informant):
    informant.answer(informant.ask(), native="Արամ", english="Aram")
    link = lead.post("reissue", informant.member.pk).context["link"]
    assert informant.page().status_code == Client().get(informant.link).status_code == 404
    informant.client.get(link)
    assert "Aram" in informant.client.get(informant.url("history")).text


def test_links_carry_the_public_address(lead, settings):
    settings.PUBLIC_URL = "http://localhost:8000"
    assert "only on this computer" in lead.post("people", name="A").text
    settings.PUBLIC_URL = "http://192.168.1.5:8000"
    response = lead.post("people", name="B")
    assert response.context["link"].startswith("http://192.168.1.5:8000/join/")
    assert "only on this computer" not in response.text
