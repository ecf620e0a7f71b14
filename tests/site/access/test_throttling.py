"""How often a password may be tried, and how fast anyone may post."""

from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse

from annotator.models import RateCounter
from annotator.services.access import sign_in
from annotator.services.common import rate_limits
from annotator.views import access
from tests.support.server import PASSWORD


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=3000, time=lambda: clock.now)
    for module in (sign_in, access):
        monkeypatch.setattr(module, "time", clock)
    return clock


def attempt(browser, username="lead", password=PASSWORD):
    return browser.post(reverse("sign-in"), {"username": username, "password": password})


def guess(browser, username="lead"):
    return [attempt(browser, username, "guess").status_code for _ in range(sign_in.TRIES + 1)]


@pytest.mark.parametrize("username", ["lead", "nobody"])
def test_guessing_is_refused_alike_whether_or_not_the_account_exists(lead, stranger, username):
    assert guess(stranger, username) == [200] * sign_in.TRIES + [429]


def test_the_right_password_waits_too_but_only_for_the_period(lead, stranger, clock):
    guess(stranger)
    for spelling in ("lead", " lead ", "ｌｅａｄ"):
        refused = attempt(Client(), spelling)
        assert (refused.status_code, refused["Retry-After"]) == (429, "300")
    assert "Wait 300 seconds" in refused.text
    assert stranger.put(reverse("sign-in")).status_code == 405
    clock.now += sign_in.PERIOD_SECONDS
    assert attempt(Client()).status_code == 302


def test_a_stranger_cannot_lock_out_a_browser_that_has_signed_in(
    lead, outsider, stranger, monkeypatch
):
    laptop = Client()
    attempt(laptop)
    laptop.post(reverse("sign-out"))
    assert guess(stranger)[-1] == 429
    assert attempt(Client(), "outsider").status_code == 302
    monkeypatch.setattr(sign_in, "STRANGERS_TRIES_A_MINUTE", 1)
    assert attempt(stranger, "somebody").status_code == 429
    assert attempt(laptop).status_code == 302


def test_a_known_browser_has_few_tries_and_none_at_another_account(lead, outsider, stranger):
    attempt(stranger, "outsider")
    stranger.post(reverse("sign-out"))
    guess(Client())
    assert attempt(stranger).status_code == 429
    assert guess(stranger, "outsider")[-1] == 429


def test_tried_names_are_not_stored_and_their_counters_go(db, stranger, clock):
    attempt(stranger, PASSWORD)
    assert not RateCounter.objects.filter(subject__contains=PASSWORD).exists()
    clock.now += sign_in.PERIOD_SECONDS
    attempt(stranger)
    assert RateCounter.objects.count() == 2


def test_each_person_has_a_rate_of_posts(lead, informant, colleague, settings, clock):
    settings.POSTS_A_MINUTE = 1
    clock.now += 105
    informant.tell("Արամ", "Aram")
    question = informant.ask()
    refused = informant.answer(question, outcome="skipped")
    assert (refused.status_code, refused["Retry-After"]) == (429, "15")
    assert informant.page().status_code == 200
    colleague.tell("Անի", "Ani")
    assert [lead.post("people", name=name).status_code for name in "AB"] == [200, 429]
    assert lead.client.post(reverse("demo")).status_code == 429
    clock.now += 15
    assert informant.answer(question, outcome="skipped").status_code == 200


def test_a_counter_is_one_statement_so_processes_cannot_race(db, django_assert_num_queries):
    with django_assert_num_queries(4):
        assert [rate_limits.count("someone", 2, now) for now in (0, 1, 2, 60)] == [0, 0, 58, 0]
