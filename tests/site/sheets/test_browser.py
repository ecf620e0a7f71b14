"""The whole job in Chromium, on a phone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tests.support import accessibility
from tests.support.server import PHONE, open_page
from tests.support.sheets import REGISTER, fill


def as_a_worker(project):
    fill(project)
    connection.close()


@pytest.mark.django_db(transaction=True)
def test_a_lead_pastes_corrects_and_downloads(program, live_server, mined, lead):
    problems, session = [], lead.client.cookies[settings.SESSION_COOKIE_NAME].value
    # Django refuses to query in the thread in which Playwright runs.
    with sync_playwright() as playwright, ThreadPoolExecutor(1) as worker:
        chromium = program("chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = open_page(browser, problems, base_url=live_server.url, **PHONE)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": live_server.url}
        page.context.add_cookies([cookie])
        page.goto(lead.url("sheets"))
        page.get_by_label("Or paste names").fill(REGISTER.replace(",", "\t"))
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_label("Column C")).to_have_value("spelling")
        page.get_by_role("button", name="Fill in 8 rows").click()
        expect(page.get_by_role("progressbar", name="Filling in")).to_be_visible()
        worker.submit(as_a_worker, mined).result()

        checked = page.locator("#figures .figure").first
        expect(checked).to_have_text("1 of 7 names", timeout=15_000)
        accessibility.check(page)
        page.get_by_label("Show").select_option("doubtful")
        expect(page.get_by_label("Spelling of row 2")).to_have_count(0)
        box = page.get_by_label("Spelling of row 6")
        box.fill("Gor Khatchadouriantz")
        page.locator("form", has=box).get_by_role("button", name="Everywhere").dblclick()
        expect(checked).to_have_text("3 of 7 names")
        expect(box).to_have_count(0)
        page.get_by_role("button", name="Undo").press("Enter")
        expect(checked).to_have_text("1 of 7 names")
        box.fill("Gor K.")
        box.press("Enter")
        expect(checked).to_have_text("2 of 7 names")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        assert download.value.path().read_text().count("\tGor K.\t") == 1
    assert not problems
