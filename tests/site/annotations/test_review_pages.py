"""What only a real browser shows about reviewing, and about the links and tokens shown once."""

from datetime import datetime, timedelta

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.support.accessibility import check
from tests.support.cast import as_tsv, states
from tests.support.server import open_page

NAMES = [("Անի", "Ani"), ("Արամ", "Aram"), ("Բակ", "Bak"), ("Գոռ", "Gor")]
NOON = datetime(2030, 1, 1, 12)


@pytest.fixture(scope="module", autouse=True)
def queries_beside_playwright():
    """Django takes Playwright's event loop for an asynchronous server."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture
def visit(live_server, browser):
    """Opens a page at phone width. Its clock moves only with `later`."""
    problems, pages = [], []

    def open_(person, *route, **query):
        size = {"width": 360, "height": 720}
        pages.append(page := open_page(browser, problems, base_url=live_server.url, viewport=size))
        session = person.client.cookies[settings.SESSION_COOKIE_NAME].value
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": live_server.url}
        page.context.add_cookies([cookie])
        page.now = NOON
        later(page, 0)
        page.goto(person.url(*route, **query))
        return page

    yield open_
    for page in pages:
        page.context.close()
    assert not problems


def later(page, milliseconds=1000):
    page.now += timedelta(milliseconds=milliseconds)
    page.clock.set_fixed_time(page.now)


def press(within, name, says):
    page = getattr(within, "page", within)
    later(page)
    within.get_by_role("button", name=name, exact=True).first.click()
    expect(page.locator(".toasts")).to_contain_text(says)


def row(page, english):
    return page.get_by_role("row").filter(has_text=english)


def upload(lead, *verdicts):
    rows = [(*name, verdict) for name, verdict in zip(NAMES, verdicts, strict=True)]
    lead.upload("pairs", as_tsv([("native", "english", "state"), *rows]))


def test_a_double_click_spares_the_row_that_moves_up(visit, lead, project):
    upload(lead, *["unchecked"] * 4)
    page = visit(lead, "review", "human", show="unchecked", sort="native")
    page.set_viewport_size({"width": 1200, "height": 720})
    button = row(page, "Ani").get_by_role("button", name="Reject").bounding_box()
    spot = (button["x"] + 9, button["y"] + 9)
    page.mouse.click(*spot)
    expect(page.get_by_role("status")).to_contain_text("Rejected: Անի / Ani.")
    later(page, 200)
    page.evaluate("addEventListener('submit', () => window.wasSent = true, {capture: true})")
    page.mouse.click(*spot)
    assert not page.evaluate("window.wasSent")
    # Someone who means it presses the same spot a moment later.
    later(page, 500)
    page.mouse.click(*spot)
    expect(page.get_by_role("status")).to_contain_text("Rejected: Արամ / Aram.")
    assert [states(project)[name] for name in NAMES[1:3]] == ["rejected", "unchecked"]


def test_a_bulk_ruling_is_told_in_full_and_undone_later(visit, lead, project):
    upload(lead, "unchecked", "unchecked", "rejected", "unchecked")
    page = visit(lead, "review", "human")
    for english in ("Ani", "Aram", "Bak"):
        row(page, english).get_by_role("checkbox").check()
    press(row(page, "Gor"), "Accept", says="Accepted: Գոռ")
    press(page, "Accept ticked", says="Accepted in bulk:")
    expect(page.locator("[type=checkbox]:checked")).to_have_count(0)
    upper, lower = (toast.bounding_box() for toast in page.locator(".toast:visible").all())
    assert upper["y"] + upper["height"] <= lower["y"] <= 720 - lower["height"]
    bulk, checked = (page.locator(f".badge.{s}").first.bounding_box() for s in ("bulk", "checked"))
    assert (bulk["height"], bulk["width"] < 150) == (checked["height"], True)
    check(page)

    page.get_by_role("link", name="Rulings").click()
    press(row(page, "in bulk"), "Undo", says="Undid “Accepted in bulk”")
    check(page)
    assert sorted(states(project).values()) == ["checked", "rejected", "unchecked", "unchecked"]


def test_settling_one_conflict_keeps_the_ticks_on_the_others(visit, lead, informant, colleague):
    for native, english in NAMES[:2]:
        informant.tell(native, english)
        colleague.tell(native, english + "o")
    page = visit(lead, "conflicts")
    for label in ("Ani says", "Aramo says"):
        page.get_by_label(label).check()
    press(page.locator(".conflict", has_text="Anio"), "Settle", says="Rejected: Անի / Anio")
    press(page, "Settle", says="Rejected: Արամ / Aram.")
    assert lead.export("pairs") == [["Անի", "Ani"], ["Արամ", "Aramo"]]


def test_someone_who_was_revoked_is_told_that(visit, lead, reviewer):
    upload(lead, *["typed"] * 4)
    page = visit(reviewer, "review", "human")
    lead.post("revoke", reviewer.member.pk)
    press(page, "Reject", says="Your access has ended")
    page.route("**/*", lambda request: request.abort())
    press(page, "Reject", says="The server did not answer")


@pytest.mark.parametrize(("route", "made"), [("people", "link"), ("api-tokens", "token")])
def test_reloading_makes_no_second_link_or_token(visit, lead, project, route, made):
    page = visit(lead, route)
    page.fill("[name=name]", "New")
    page.get_by_role("button", name=f"Make {made}").click()
    assert "onoma_" in page.locator("input[readonly]").input_value()
    page.reload()
    expect(page.locator("input[readonly]")).to_have_count(0)
    assert project.members.filter(name="New").count() + lead.member.api_tokens.count() == 1
