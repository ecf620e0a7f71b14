import json
import re
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.test import Client

import bootstrapping
from annotator.models import ApiToken, Entry
from annotator.services.access import api_tokens, invitations
from annotator.services.annotations import ledger
from annotator.services.jobs import job_queue
from tests.support.cast import states, work

ARAM = {"native": "Արամ", "english": "Aram"}


class Program:
    """Holds a token that its lead made on the page."""

    def __init__(self, lead, **options):
        self.secret = lead.post("api-tokens", name="Script", **options).context["secret"]
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, "application/json")

    def add(self, *pairs):
        rows = self.post("pairs", pairs=pairs).json()["rows"]
        return [(row["result"], row["state"]) for row in rows]


@pytest.fixture
def program(lead):
    return Program(lead, can_write="on")


def failure(response):
    assert response.json()["message"]
    return response.status_code, response.json()["error"]


def reject(member, native, english):
    entry = Entry(verdict="rejected", is_ruling=True, native=native, english=english)
    ledger.record(member, uuid.uuid4(), [entry])


def operations(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def test_a_token_is_shown_once_and_stored_hashed(lead, program):
    assert program.get("project").json()["language"] == "hy"
    assert program.secret not in lead.get("api-tokens").text
    assert program.secret[6:] not in str(list(ApiToken.objects.values()))
    assert ApiToken.objects.get().last_used_at


def test_every_route_needs_a_live_token_and_ignores_sessions(lead, program, stranger):
    lead.post("revoke-api-token", ApiToken.objects.get().pk)
    for method, path in operations(stranger):
        for client in (stranger, lead.client, program.client):
            response = client.generic(method, path.format(id=1, sheet_id=1, list_id=1))
            assert failure(response) == (401, "invalid_token"), path


def test_a_token_dies_with_its_makers_membership_and_stays_dead(lead, program):
    invitations.revoke(lead.member)
    assert program.get("project").status_code == 401
    invitations.reissue(lead.member)
    assert program.get("project").status_code == 401


def test_a_token_reaches_only_its_own_project(seeded, lead, outsider, program):
    other, run = Program(outsider, can_write="on"), program.post("runs").json()["id"]
    assert failure(other.get(f"runs/{run}")) == (404, "not_found")
    assert failure(other.post(f"runs/{run}/cancel")) == (404, "not_found")
    assert (other.get("runs").json(), other.get("export").text) == ([], "")
    assert outsider.post("revoke-api-token", lead.member.api_tokens.get().pk).status_code == 404


def test_a_token_only_reads_unless_asked(lead):
    reader = Program(lead)
    for response in (
        reader.post("pairs", pairs=[ARAM]),
        reader.post("runs"),
        reader.post("runs/1/cancel"),
    ):
        assert failure(response) == (403, "read_only_token")
    assert reader.get("export").status_code == 200


def test_tokens_are_limited_in_number_and_listed_in_fixed_queries(
    lead, django_assert_max_num_queries
):
    for _ in range(api_tokens.MAX_TOKENS):
        api_tokens.make(lead.member, "Script", can_write=False)
    assert "Revoke one first" in lead.post("api-tokens", name="One more").text
    with django_assert_max_num_queries(4):
        lead.get("api-tokens")


def test_a_token_has_a_rate_of_its_own(lead, program, monkeypatch):
    clock = SimpleNamespace(time=lambda: 45)
    monkeypatch.setattr(api_tokens, "time", clock)
    monkeypatch.setattr(api_tokens, "REQUESTS_A_MINUTE", 2)
    *allowed, refused = [program.get("runs") for _ in range(3)]
    assert [response.status_code for response in allowed] == [200, 200]
    assert (failure(refused), refused["Retry-After"]) == ((429, "too_many_requests"), "15")
    assert Program(lead).get("runs").status_code == 200
    clock.time = lambda: 60
    assert program.get("runs").status_code == 200


def test_names_are_spelt_in_order_without_rejected_spellings(mined, lead, program):
    names = ["Կարապետ Սարգսյան", "John", "", "Տիգրան"]
    results = program.post("transliterate", names=names, top=3).json()["results"]
    assert [(r["name"], len(r["spellings"])) for r in results] == list(
        zip(names, [3, 0, 0, 3], strict=True)
    )
    best = results[3]["spellings"][0]["spelling"]
    reject(lead.member, "Տիգրան", best)
    assert f'"{best}"' not in program.post("transliterate", names=["Տիգրան"], top=5).text


def test_each_pair_is_reported_and_attributed(lead, project, program):
    sent = [
        ARAM,
        {"native": "Анна", "english": "Anna"},
        {"native": "ԱՐԱՄ", "english": "aram"},
        {"native": "Ani", "english": "Անի", "state": "unchecked", "confidence": 0.4},
    ]
    report = program.post("pairs", pairs=sent).json()
    assert (report["added"], report["unchanged"], report["skipped"]) == (2, 1, 1)
    assert [row["result"] for row in report["rows"]] == ["added", "skipped", "unchanged", "added"]
    assert "Armenian script" in report["rows"][1]["reason"]
    assert states(project) == {("Արամ", "Aram"): "typed", ("Անի", "Ani"): "unchecked"}
    assert set(project.entries.values_list("author", "origin")) == {(lead.member.pk, "API")}


def test_sending_pairs_again_changes_nothing_and_overrules_nobody(lead, project, program):
    assert program.add(ARAM) == [("added", "typed")]
    assert program.add(ARAM) == [("unchanged", "typed")]
    assert (project.entries.count(), project.uploads.count()) == (1, 1)
    reject(lead.member, **ARAM)
    assert program.add(ARAM) == [("unchanged", "rejected")]


def test_a_type_can_be_set_back_to_an_earlier_one(lead, program):
    sent = [("person", "added"), ("place", "added"), ("person", "added"), ("person", "unchanged")]
    for name_type, result in sent:
        [row] = program.post("pairs", pairs=[ARAM | {"type": name_type}]).json()["rows"]
        assert (row["result"], row["type"]) == (result, name_type)
    assert program.add(ARAM) == [("unchanged", "typed")]
    assert lead.marks() == {("Արամ", "Aram"): ("person", "")}


def test_sending_a_pair_again_does_not_undo_a_swap(lead, program):
    program.add(ARAM)
    lead.post("swaps", rules="մ > ն", side="native")
    assert program.add(ARAM) == [("unchanged", "typed")]
    assert lead.export("pairs") == [["Արան", "Aram"]]


def test_a_lead_who_is_set_aside_adds_nothing(lead, program):
    lead.post("set-aside", lead.member.pk)
    assert failure(program.post("pairs", pairs=[ARAM])) == (409, "not_possible")


def test_tokens_are_in_the_log(lead, program):
    for _ in range(2):
        lead.post("revoke-api-token", ApiToken.objects.get().pk)
    named = f"the API token “Script” (…{program.secret[-4:]})"
    assert [str(event) for event in lead.get("log").context["page"]] == [
        f"Revoked {named}",
        f"Made {named}, which also writes",
    ]


def test_a_batch_is_withdrawn_as_an_upload_is(lead, project, program):
    program.add(ARAM)
    lead.post("remove-upload", project.uploads.get().pk)
    assert program.get("export").text == ""
    assert program.add(ARAM) == [("added", "typed")]


def test_a_run_is_started_watched_and_downloaded(lead, program, armenian):
    program.add(
        *({"native": native, "english": english} for native, english in armenian.pairs[:25])
    )
    started = program.post("runs")
    run = started.json()
    assert (started.status_code, run["state"], run["result"]) == (202, "queued", None)
    assert "No worker" in run["message"]
    assert program.post("runs").json()["id"] == run["id"]
    work()
    run = program.get(f"runs/{run['id']}").json()
    assert (run["state"], run["result"]["names"]) == ("done", lead.project.pairs.count_names())
    assert program.get("project").json()["model"]["preset"] == "fast"
    assert bootstrapping.Model.from_bytes(program.get("export/model").content).transliterate("Անի")


def test_a_run_is_cancelled(seeded, program):
    waiting = program.post("runs").json()["id"]
    assert program.post(f"runs/{waiting}/cancel").json()["state"] == "cancelled"
    running = program.post("runs").json()["id"]
    job_queue.claim(running, "a worker")
    assert program.post(f"runs/{running}/cancel").json()["cancel_requested"]
    assert [run["id"] for run in program.get("runs").json()][:2] == [running, waiting]


def test_exports_are_those_of_the_page(mined, lead, program):
    assert program.get("export").content == lead.get("export-tsv", "pairs").content
    lines = program.get("export", selection="unchecked", format="jsonl").text.splitlines()
    assert {json.loads(line)["state"] for line in lines} == {"unchecked"}
    assert program.get("export", split="true")["Content-Type"] == "application/zip"
    assert "## Credits" in program.get("export/card").text


MISTAKES = [
    ("POST transliterate", '{"names": ["Անի"]}', 409, "no model yet"),
    ("POST transliterate", '{"names": [', 400, "line 1"),
    ("POST transliterate", '["Անի"]', 400, "JSON object"),
    ("POST transliterate", '{"names": ["\\ud800"]}', 400, "JSON object"),
    ("POST transliterate", "", 422, "body"),
    ("POST transliterate", '{"names": [], "tops": 2}', 422, "tops"),
    ("POST transliterate", json.dumps({"names": ["Անի"] * 1001}), 422, "at most 1000"),
    ("POST transliterate", json.dumps({"names": ["ա" * 201]}), 422, "names.0"),
    ("POST pairs", '{"pairs": [{"native": "Անի"}]}', 422, "pairs.0.english"),
    ("POST pairs", " " * 3_000_000, 413, "2,000,000"),
    ("GET export?format=pdf", "", 422, "format"),
    ("GET export?fromat=xml", "", 422, "fromat"),
    (f"GET runs/{10**30}", "", 422, "id"),
    ("GET ?", "", 404, "openapi.json"),
    ("GET pairs", "", 405, "POST"),
    ("POST pairs/", "", 404, "slash"),
]


def test_each_mistake_is_explained_in_json(program):
    for request_line, body, status, words in MISTAKES:
        method, path = request_line.split()
        response = program.client.generic(method, f"/api/v1/{path}", body, "application/json")
        assert failure(response)[0] == status, words
        assert words in response.json()["message"]
    assert failure(program.client.post("/api/v1/pairs", ARAM)) == (400, "invalid_json")


def test_the_manual_and_the_page_list_every_route(lead, stranger):
    routes = {f"{method} {path.removeprefix('/api/v1')}" for method, path in operations(stranger)}
    manual = (Path(__file__).parents[3] / "docs" / "api.md").read_text()
    assert set(re.findall(r"`((?:GET|POST) /\S+)`", manual)) == routes
    assert (
        set(re.findall(r"<code>((?:GET|POST) /\S+)</code>", lead.get("api-tokens").text)) == routes
    )


def test_a_waiting_run_keeps_its_id_when_the_one_before_is_requeued(seeded, program):
    claim = job_queue.claim(program.post("runs").json()["id"], "a worker")
    waiting = program.post("runs").json()["id"]
    job_queue.release(claim.row, crashed=True)
    assert program.get(f"runs/{waiting}").json()["state"] == "queued"
