"""Two web processes behind an HTTPS proxy that adds no headers."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import cycle
from urllib.parse import urlencode, urlsplit

from django.conf import settings

from annotator.services.access import sign_in
from tests.support.server import PASSWORD

PUBLIC = "https://names.example.org"


class Browser:
    """As the servers see it: plain HTTP from one address, to each of them in turn."""

    def __init__(self, servers):
        self.servers, self.cookies = cycle(servers), {}

    def send(self, path, fields=None, **headers):
        connection = HTTPConnection("127.0.0.1", next(self.servers).port, timeout=60)
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if fields is not None:
            headers["Origin"] = PUBLIC
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["onoma_csrf"]
        body = urlencode(fields or {}) or None
        connection.request("GET" if fields is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        for line in response.headers.get_all("Set-Cookie", []):
            [cookie] = SimpleCookie(line).values()
            assert cookie["secure"] or not cookie.value
            self.cookies[cookie.key] = cookie.value
        return response


def test_signing_in_answering_and_limits_work_across_processes(start_server):
    servers = [start_server("--no-worker", "--public-url", PUBLIC) for _ in range(2)]
    lead, informant, stranger = (Browser(servers) for _ in range(3))
    first_run = urlsplit(servers[-1].first_run_link).path
    assert "max-age" in lead.send(first_run).headers["Strict-Transport-Security"]
    lead.send(first_run, {"username": "lead", "password1": PASSWORD, "password2": PASSWORD})
    lead.send("/sign-out/", {})

    # An empty password counts as a try, and costs no hashing.
    stranger.send("/sign-in/")
    with ThreadPoolExecutor(8) as pool:
        tries = range(3 * sign_in.TRIES)
        replies = list(pool.map(lambda _: stranger.send("/sign-in/", {"username": "lead"}), tries))
    statuses = [reply.status for reply in replies]
    assert set(statuses) == {200, 429}
    # Twice as many only if a period ended meanwhile, which the waits would show.
    waits = {int(reply.headers["Retry-After"]) for reply in replies if reply.status == 429}
    assert statuses.count(200) == sign_in.TRIES or max(waits) > sign_in.PERIOD_SECONDS - 30
    assert lead.send("/sign-in/", {"username": "lead", "password": PASSWORD}).status == 302

    project = lead.send("/projects/demo/", {}).headers["Location"]
    lead.send(f"{project}people/", {"name": "Speaker"})
    invitation = lead.send(f"{project}people/").text
    home = informant.send(re.search(f'{PUBLIC}(/join/[^"]+)', invitation)[1]).headers["Location"]
    informant.send(f"{home}consent/")
    informant.send(f"{home}consent/", {"dialect": ""})
    action = re.search(r'action="([^"]+/questions/\d+/)"', informant.send(home).text)[1]
    saved = informant.send(action, {"outcome": "skipped"}, **{"HX-Request": "true"})
    assert (saved.status, saved.headers["Onoma-Fragment"]) == (200, "true")

    # Refused on what it declares, before any of it is read.
    length = {"Content-Length": str(10 * settings.MAX_UPLOAD_BYTES)}
    assert lead.send(f"{project}uploads/", {}, **length).status == 413
