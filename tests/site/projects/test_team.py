"""Reviewers and further leads, and setting a person's work aside."""

from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotator.models import AccountInvitation
from annotator.services.datasets import mined_pairs as proposals
from tests.support.cast import states
from tests.support.server import PASSWORD

ACCOUNT = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}


def invite(lead, role="reviewer"):
    page = lead.post("people", name="Invited", role=role)
    return page.context["invited"], urlsplit(page.context["link"]).path


def test_an_invitation_comes_with_its_qr_code(lead):
    page = lead.post("people", name="Speaker 1")
    assert page.context["qr_code"].startswith("<svg")
    assert page.context["qr_code"] in page.text


def test_an_invitation_survives_previews_and_works_once(lead, stranger):
    _, link = invite(lead)
    assert Client().get(link).status_code == 200
    assert stranger.post(link, ACCOUNT).url == lead.url("overview")
    assert stranger.get(lead.url("review", "human")).status_code == 200
    assert Client().post(link, ACCOUNT | {"username": "late"}).status_code == 404
    assert not User.objects.filter(username="late").exists()


def test_an_existing_account_joins_as_a_lead(lead, outsider):
    _, link = invite(lead, "lead")
    outsider.client.post(link)
    assert outsider.client.get(lead.url("people")).status_code == 200


def test_the_lead_does_not_use_up_a_link_by_trying_it(lead, stranger):
    _, link = invite(lead)
    assert "already has a place" in lead.client.post(link).text
    assert stranger.post(link, ACCOUNT).status_code == 302


def test_an_invitation_ends_when_it_expires_is_replaced_or_is_revoked(lead, stranger):
    member, first = invite(lead)
    second = urlsplit(lead.post("reissue", member.pk).context["link"]).path
    assert [stranger.get(link).status_code for link in (first, second)] == [404, 200]
    lead.post("revoke", member.pk)
    assert stranger.get(second).status_code == 404
    _, third = invite(lead)
    AccountInvitation.objects.update(expires_at=timezone.now())
    assert stranger.get(third).status_code == 404
    assert lead.get("people").text.count("Link expired") == 1


@pytest.mark.parametrize("route", ["revoke", "role"])
def test_an_invitation_ends_for_good_when_its_maker_stops_leading(lead, stranger, route):
    other = lead.recruit("other", "lead")
    (_, theirs), (_, ours) = invite(other, "lead"), invite(lead)
    lead.post(route, other.member.pk, role="reviewer")
    lead.post("role", other.member.pk, role="lead")
    assert [stranger.get(link).status_code for link in (theirs, ours)] == [404, 200]


def test_an_informants_link_makes_no_account(informant, stranger):
    assert stranger.post(informant.link.replace("join", "team"), ACCOUNT).status_code == 404


def test_a_reviewer_is_offered_only_what_they_may_do(reviewer):
    page = reviewer.get("overview").text
    assert reviewer.url("review", "human") in page
    assert not any(reviewer.url(name) in page for name in ("people", "settings", "uploads"))


def test_roles_change_and_access_is_revoked_and_given_back(lead, reviewer):
    lead.post("role", reviewer.member.pk, role="lead")
    assert reviewer.get("settings").status_code == 200
    lead.post("revoke", reviewer.member.pk)
    assert reviewer.get("overview").status_code == 404
    lead.post("role", reviewer.member.pk, role="reviewer")
    assert [reviewer.get(name).status_code for name in ("overview", "settings")] == [200, 403]
    assert "Revoked the access of reviewer" in lead.get("log").text


def test_a_project_keeps_its_last_lead(lead):
    assert "Only another lead" in lead.post("revoke", lead.member.pk).text
    assert "Only another lead" in lead.post("role", lead.member.pk, role="reviewer").text
    assert lead.get("settings").status_code == 200


def test_work_is_set_aside_and_restored_whole(lead, project, informant, colleague):
    informant.tell("Արամ", "Aram")
    informant.tell("Անի", "Ani")
    colleague.tell("Անի", "Ani")
    before, entries = states(project), project.entries.count()
    lead.post("set-aside", informant.member.pk)
    assert lead.export("pairs") == [["Անի", "Ani"]]
    assert "set aside" in lead.get("pair", "human", project.pairs.get(english="Aram").pk).text
    lead.post("restore-work", informant.member.pk)
    assert (states(project), project.entries.count()) == (before, entries)


def test_what_is_said_while_set_aside_waits_too(lead, project, informant):
    lead.post("set-aside", informant.member.pk)
    informant.tell("Արամ", "Aram")
    assert project.pairs.count_names() == 0
    lead.post("restore-work", informant.member.pk)
    assert lead.export("pairs") == [["Արամ", "Aram"]]


def test_a_lead_who_is_set_aside_uploads_no_pairs(lead, project):
    lead.post("set-aside", lead.member.pk)
    lead.upload("pairs", "Արամ\tAram\n".encode())
    assert not project.entries.exists()


def test_setting_aside_reopens_their_words_and_retrains(mined, lead, informant):
    word = proposals.unchecked(mined).exclude(english="").first()
    informant.tell(word.native, word.english)
    assert word not in proposals.unchecked(mined)
    lead.post("set-aside", informant.member.pk)
    assert word in proposals.unchecked(mined)
    assert mined.jobs.filter(kind="bootstrap", due_at__lte=timezone.now(), state="queued").exists()
