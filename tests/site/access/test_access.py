"""Every route of the site and the API, tried by everyone, against the rules in routes.py."""

import logging
import re
import subprocess
import sys
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from annotator.services.access import accounts, api_tokens, invitations
from annotator.services.projects import team
from tests.support import routes
from tests.support.cast import Informant
from tests.support.routes import ACCOUNT, LEAD, LINK, MEMBER, PUBLIC, READER, REVIEWER, WRITER
from tests.support.server import clean_environment

ROUTES = list(routes.every_route())
METHODS = ("GET", "POST", "PUT", "DELETE")
# Refused requests may count towards a rate, and note that a token is in use.
BOOKKEEPING = re.compile("ratecounter|last_used_at")
API_BODY = '{"row": 1, "column": 0, "spelling": "Ani"}'
# Of the calls that refuse any other key, by the end of their address.
API_BODIES = {
    "pairs": '{"pairs": []}',
    "decisions": '{"decisions": []}',
    "teaching": '{"teach": true}',
}
ROW_IDS = {
    *("job_id", "swap_id", "run_id", "upload_id", "row_id", "token_id", "term_id", "id"),
    *("member_id", "question_id", "sheet_id", "list_id"),
}


def program(member, *, can_write=True):
    token = api_tokens.make(member, "Script", can_write=can_write)
    return Client(headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def arguments(mined, lead, informant):
    return routes.arguments_in(mined, lead, informant)


@pytest.fixture
def everyone(lead, reviewer, informant, colleague, outsider, stranger):
    """By name: a client, and the rules that let it in."""
    former, gone = lead.recruit("former", "lead"), Informant.invited_by(lead, "Gone")
    formers_program, revoked_program = program(former.member), program(lead.member)
    lead.post("revoke", former.member.pk)
    lead.post("revoke", gone.member.pk)
    lead.post("revoke-api-token", lead.member.api_tokens.latest("pk").pk)
    return {
        "a stranger": (stranger, []),
        "the informant": (informant.client, [MEMBER]),
        "another informant": (colleague.client, []),
        "a revoked informant": (gone.client, []),
        "a reviewer": (reviewer.client, [ACCOUNT, REVIEWER]),
        "the lead": (lead.client, [ACCOUNT, REVIEWER, LEAD]),
        "another project's lead": (outsider.client, [ACCOUNT]),
        "a revoked lead": (former.client, [ACCOUNT]),
        "a token that reads": (program(lead.member, can_write=False), [READER]),
        "a token that writes": (program(lead.member), [READER, WRITER]),
        "a revoked token": (revoked_program, []),
        "a revoked lead's token": (formers_program, []),
    }


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def attempt(client, method, url):
    """The response, and what the request wrote. It leaves no trace."""
    kind = "application/json" if url.startswith("/api/") else "application/x-www-form-urlencoded"
    body = API_BODY if url.startswith("/api/") else "understood=on&erase=name"
    body = API_BODIES.get(url.rpartition("/")[2], body)
    connection.queries_log.clear()
    cookies = deepcopy(client.cookies)
    with undone(), CaptureQueriesContext(connection) as queries:
        response = client.generic(method, url, "" if method == "GET" else body, kind)
        writes = [q["sql"] for q in queries if re.match(r"\s*(INSERT|UPDATE|DELETE)", q["sql"])]
    client.cookies = cookies
    return response, [sql for sql in writes if not BOOKKEEPING.search(sql)]


def is_refusal(response):
    to_sign_in = response.get("Location", "").startswith("/sign-in/?next=")
    return to_sign_in or response.status_code in (401, 403, 404, 405)


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert {name for name, _ in ROUTES} == set(routes.RULES)


def test_each_route_lets_in_those_whom_its_rule_names_and_no_others(arguments, everyone, reviewer):
    # With nothing to find at them, these give 404 to everyone.
    empty = {"font", "project-font", "stop-borrowing", "export-reverse-model"}
    # A token sees only the sheets that it sent.
    empty |= {
        name for name, route in ROUTES if "api:" in name and re.search("(sheet|list)_id", route)
    }
    for name, route in ROUTES:
        with_account = {"member_id": reviewer.member.pk} if name == "role" else {}
        url = routes.address(route, arguments | with_account)
        for who, (client, rights) in everyone.items():
            answered, is_expected = [], False
            for method in METHODS:
                if (rule := routes.rule_of(name, method)) in (PUBLIC, *rights):
                    if method in ("GET", "POST") and not any(answered):
                        response, _ = attempt(client, method, url)
                        assert response.status_code < 500 or name == "health", (who, method, url)
                        answered.append(not is_refusal(response))
                        is_expected = name not in empty
                elif method in ("GET", "POST") or who == "a stranger":
                    response, writes = attempt(client, method, url)
                    assert is_refusal(response), f"{who} may {method} {url}, which is for {rule}"
                    assert not writes, (who, method, url)
            assert any(answered) or not is_expected, f"{who} is kept out of {url}"


def test_no_route_reaches_a_row_of_another_project(arguments, outsider):
    """Another project's lead and token, asking within their own project for our rows."""
    theirs = arguments | {"project_id": outsider.project.pk}
    clients = {LEAD: outsider.client, REVIEWER: outsider.client}
    clients[READER] = clients[WRITER] = program(outsider.member)
    for name, route in ROUTES:
        if routes.RULES[name] in clients and routes.arguments_of(route) & ROW_IDS:
            url, client = routes.address(route, theirs), clients[routes.RULES[name]]
            for method in ("GET", "POST"):
                response, writes = attempt(client, method, url)
                assert response.status_code in (404, 405), (method, url)
                assert not writes, (method, url)
    assert clients[READER].get("/api/v1/export").content == b""


@pytest.fixture
def links(db, make_lead):
    """One of each kind, by its route."""
    first_run = accounts.issue_first_run_token()
    lead = make_lead("lead").member
    return {
        "first-run": f"/first-run/{first_run}/",
        "join": f"/join/{team.invite(lead, 'Speaker', 'informant')[1]}/",
        "join-team": f"/team/{team.invite(lead, 'Helper', 'reviewer')[1]}/",
    }


def test_links_survive_previews_and_are_neither_stored_nor_passed_on(links):
    assert set(links) == {name for name, rule in routes.RULES.items() if rule == LINK}
    secret = api_tokens.make(User.objects.get().memberships.get(), "Script", can_write=False)
    for link in links.values():
        for method in ("HEAD", "GET", "GET"):
            response = Client().generic(method, link)
            assert response.status_code in (200, 302)
            assert response["Referrer-Policy"] == "strict-origin"
            assert "no-store" in response["Cache-Control"]
    stored = repr([list(model.objects.values_list()) for model in apps.get_models()])
    for token in (secret, *(link.split("/")[2] for link in links.values())):
        assert token[-20:] not in stored


def test_a_traceback_gives_away_no_token(links, monkeypatch, caplog):
    def fail(token):
        raise RuntimeError(f"cannot look up {token}")

    monkeypatch.setattr(invitations, "holder_of", fail)
    monkeypatch.setattr(team, "invited_by", fail)
    monkeypatch.setattr(accounts, "is_first_run_token", fail)
    # As the site's own handler would write it.
    caplog.handler.setFormatter(next(h for h in logging.root.handlers if h.name).formatter)
    for link in links.values():
        assert Client(raise_request_exception=False).get(link).status_code == 500
        assert link.split("/")[2][-20:] not in caplog.text
    assert caplog.text.count("RuntimeError: cannot look up") == len(links)


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    variables = {"ONOMA_DATA": str(tmp_path), "ONOMA_PUBLIC_URL": "https://names.example.org"}
    check = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    result = subprocess.run(
        check, env=clean_environment(**variables), cwd=settings.ASSETS, capture_output=True
    )
    assert b"no issues" in result.stdout, result.stderr.decode()


def test_browsers_are_kept_on_https_though_the_proxy_says_nothing(stranger, settings):
    assert "Strict-Transport-Security" not in stranger.get("/sign-in/")
    settings.SECURE_HSTS_SECONDS = 60
    assert stranger.get("/sign-in/")["Strict-Transport-Security"] == "max-age=60"


def test_a_question_belongs_to_the_person_asked(informant, colleague):
    assert colleague.answer(informant.ask(), outcome="skipped").status_code == 404


def test_rows_of_another_project_are_out_of_reach(lead, outsider, informant):
    upload = lead.upload("pairs", "Արամ\tAram\n".encode())
    pair = lead.project.pairs.get()
    assert outsider.get("pair", "human", pair.pk).status_code == 404
    assert outsider.post("remove-upload", upload.pk).status_code == 404
    assert outsider.post("revoke", informant.member.pk).status_code == 404
    assert outsider.post("set-aside", lead.member.pk).status_code == 404
    outsider.rule("human", reject=pair.pk)
    outsider.post("settle", shown=pair.pk, none="")
    outsider.post("gold", selected=pair.pk)
    assert lead.project.pairs.values_list("state", "is_gold").get() == ("typed", False)
    assert [p.pk for p in outsider.client.get("/").context["projects"]] == [outsider.project.pk]


def test_pages_forbid_inline_script_and_other_sites(lead):
    assert "default-src 'self'" in lead.get("overview")["Content-Security-Policy"]


def test_a_null_character_is_refused(lead):
    assert lead.get("review", "human", q="a\0").status_code == 400
