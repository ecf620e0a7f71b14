"""The lead's tabs, and the pages whose faults only a browser shows."""

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from annotator import navigation
from annotator.models import Project
from tests.support import accessibility, routes
from tests.support.server import PHONE, open_page


def shown(person, path):
    return navigation.at(path, person.project.pk, is_lead=person.member.role == "lead")


def test_every_page_of_a_project_is_under_one_tab_or_the_settings(mined, lead, informant):
    arguments = routes.arguments_in(mined, lead, informant)
    paths = [routes.address(route, arguments) for _, route in routes.every_route()]
    pages = [
        path
        for path in paths
        if path.startswith(lead.url("overview"))
        and b'aria-label="Project"' in lead.client.get(path).getvalue()
    ]
    assert len(pages) > 25
    for path in pages:
        nav = shown(lead, path)
        assert sum(link.is_current for link in nav.tabs + nav.settings) == 1, path


def test_a_reviewer_is_offered_only_what_they_may_open(reviewer):
    nav = shown(reviewer, reviewer.url("try"))
    assert [tab.label for tab in nav.tabs] == ["Overview", "Spreadsheets", "Review", "Model"]
    links = nav.tabs + nav.pages + nav.settings
    assert {reviewer.client.get(link.url).status_code for link in links} == {200}


@pytest.mark.django_db(transaction=True)
def test_a_new_project_keeps_its_typed_name_and_its_tabs_fit_a_phone(program, live_server, lead):
    problems, session = [], lead.client.cookies[settings.SESSION_COOKIE_NAME].value
    # Not the shared browser: Django refuses to query while Playwright runs.
    with sync_playwright() as playwright:
        chromium = program("chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = open_page(browser, problems, base_url=live_server.url, **PHONE)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": live_server.url}
        page.context.add_cookies([cookie])
        page.goto("/projects/new/")
        page.get_by_label("Project name").fill("Parish register")
        for code in ("he", "hy"):
            page.select_option("#language", code)
            expect(page.get_by_label("Language code")).to_have_value(code)
        page.get_by_role("button", name="Create project").click()
        expect(page.get_by_role("heading", name="Invite a speaker")).to_be_visible()
        accessibility.check(page)
        page.get_by_role("link", name="Model").click()
        page.get_by_role("link", name="Runs").click()
        expect(page.get_by_role("heading", name="Runs", exact=True)).to_be_visible()
    assert Project.objects.latest("pk").name == "Parish register"
    assert not problems
