from django.contrib.auth.models import User
from django.urls import reverse

from annotator.models import FirstRunToken
from annotator.services.access import accounts

ACCOUNT = {"username": "first", "password1": "a long password", "password2": "a long password"}


def first_run_link():
    return reverse("first-run", args=[accounts.issue_first_run_token()])


def test_the_first_run_link_survives_being_opened_and_works_once(stranger):
    link = first_run_link()
    assert link.split("/")[2] not in FirstRunToken.objects.get().token_hash
    assert stranger.get(link).status_code == stranger.get(link).status_code == 200
    assert "Open the demo project" in stranger.post(link, ACCOUNT, follow=True).text
    assert stranger.post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1
    assert accounts.issue_first_run_token() is None


def test_a_weak_password_leaves_the_link_unused(stranger):
    link = first_run_link()
    response = stranger.post(link, ACCOUNT | {"password1": "123", "password2": "123"})
    assert "too short" in response.text
    assert stranger.get(link).status_code == 200


def test_a_restart_replaces_the_link(stranger):
    old, new = first_run_link(), first_run_link()
    assert (stranger.get(old).status_code, stranger.get(new).status_code) == (404, 200)


def test_the_front_page_explains_the_first_run(stranger):
    assert "one-time link" in stranger.get("/", follow=True).text


def test_a_lead_signs_in_and_out(stranger, lead):
    wrong = stranger.post(reverse("sign-in"), {"username": "lead", "password": "wrong"})
    assert "correct username and password" in wrong.text
    right = {"username": "lead", "password": "a long password"}
    assert "Armenian names" in stranger.post(reverse("sign-in"), right, follow=True).text
    stranger.post(reverse("sign-out"))
    assert stranger.get(lead.url("overview")).status_code == 302
