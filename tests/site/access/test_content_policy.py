"""Every page in a real browser, under the content security policy."""

import re

from django.conf import settings
from playwright.sync_api import sync_playwright

from annotator.models import FirstRunToken
from annotator.services.common import tokens
from annotator.services.projects import team
from tests.support import routes
from tests.support.cast import Informant
from tests.support.server import open_page

QUERIES = {
    "try": "?name=Արամ",
    "link": "?mention=Արամ",
    "new-project": "?language=hy",
    "swaps": "?side=native&rules=ա=բ",
}


def pages_of(client, addresses):
    """Those that are pages to this person, with their session."""
    responses = {address: client.get(address) for address in addresses}
    pages = [
        address
        for address, response in responses.items()
        if not response.streaming and response.content.lstrip().startswith(b"<!doctype html>")
    ]
    session = client.cookies.get(settings.SESSION_COOKIE_NAME)
    return session and session.value, pages


def test_no_page_breaks_the_policy_or_loads_from_another_site(
    program, live_server, mined, lead, informant, stranger
):
    arguments = routes.arguments_in(mined, lead, informant)
    addresses = {
        rule: [
            routes.address(route, arguments) + QUERIES.get(name, "")
            for name, route in routes.every_route()
            if routes.RULES[name] == rule
        ]
        for rule in (routes.ACCOUNT, routes.REVIEWER, routes.LEAD, routes.MEMBER, routes.LINK)
    }
    newcomer = Informant.invited_by(lead, "Newcomer", agrees=False)
    invitation = team.invite(lead.member, "Helper", "reviewer")[1]
    FirstRunToken.objects.create(token_hash=tokens.hashed("first"))
    public = ["/sign-in/", f"/team/{invitation}/", "/first-run/first/", *addresses.pop(routes.LINK)]
    visits = [
        pages_of(stranger, public),
        pages_of(newcomer.client, [newcomer.url("consent")]),
        pages_of(informant.client, addresses.pop(routes.MEMBER)),
        pages_of(lead.client, [address for some in addresses.values() for address in some]),
    ]
    assert sum(len(pages) for _, pages in visits) > 40

    problems, requested = [], set()
    # Not the shared browser: Django refuses to query while Playwright runs.
    with sync_playwright() as playwright:
        chromium = program("chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = open_page(browser, problems, base_url=live_server.url, service_workers="block")
        page.on("request", lambda request: requested.add(request.url))
        for session, pages in visits:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "url": live_server.url}
            page.context.add_cookies([cookie | {"value": session or "none"}])
            for address in pages:
                policy = page.goto(address).headers["content-security-policy"]
                assert not re.search(r"unsafe|\*|:", policy)
                assert not problems, address
        # The invitation's QR code comes only in the reply to a post.
        page.goto(lead.url("people"))
        page.fill("[name=name]", "Speaker")
        page.get_by_role("button", name="Make link").click()
        page.wait_for_selector(".qr svg")
        assert not problems

        with page.expect_console_message():
            page.evaluate("document.body.setAttribute('style', 'color: red')")
        assert problems, "a violation would have gone unnoticed"
    assert all(url.startswith(f"{live_server.url}/") for url in requested)
