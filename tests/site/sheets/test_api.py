"""A program sends a table, and takes it back."""

import pytest
from django.test import Client

from annotator.services.access import api_tokens
from tests.support.sheets import REGISTER, fill


def program(lead):
    token = api_tokens.make(lead.member, "Script", can_write=True)
    return Client(headers={"Authorization": f"Bearer {token}"})


def send(client, table, query=""):
    # As curl does, unless it is told better.
    return client.post(f"/api/v1/sheets?{query}", table, "application/x-www-form-urlencoded")


def test_a_table_is_sent_watched_corrected_fetched_and_removed(mined, lead):
    client = program(lead)
    sent = send(client, REGISTER, "name=people.csv&column=name&spelling=English")
    assert (sent.status_code, sent.json()["state"], sent.json()["columns"]) == (
        202,
        "filling",
        {"1": "name"},
    )
    url = f"/api/v1/sheets/{sent.json()['id']}"
    assert client.get(f"{url}/file").status_code == 409
    lead.post("cancel", mined.jobs.get(kind="fill").pk)
    assert client.get(url).json()["state"] == "stopped"
    lead.post("fill-sheet", sent.json()["id"])
    fill(mined)
    figures = client.get(url).json()["figures"]
    assert (figures["total"], figures["checked"]) == (7, 1)
    assert figures["right_low"] < figures["right"] < figures["right_high"]
    doubtful = client.get(f"{url}/cells?show=doubtful&limit=2").json()
    assert (doubtful["count"], len(doubtful["cells"])) == (figures["doubtful"], 2)

    said = {"row": 6, "column": 1, "spelling": "Gor Khatchadouriantz", "everywhere": True}
    assert client.post(f"{url}/corrections", said, "application/json").json()["source"] == "checked"
    assert client.get(f"{url}/file?format=tsv").text.count(" Khatchadouriantz\t") == 4

    other = program(lead)
    assert (other.get("/api/v1/sheets").json(), other.get(f"{url}/file").status_code) == ([], 404)
    assert other.post(f"{url}/remove", content_type="application/json").status_code == 404
    assert client.post(f"{url}/remove", content_type="application/json").status_code == 204
    assert not mined.sheets.exists()


@pytest.mark.parametrize(
    ("table", "query", "cause"),
    [
        (REGISTER, "column=surname", "surname"),
        (REGISTER, "colum=name", "no option colum"),
        (REGISTER, "encoding=klingon", "klingon"),
        ("Aram\nAni\n", "", "Armenian"),
        (b"\0\1\2" * 1_000_000, "", "names"),
    ],
    ids=["column", "option", "encoding", "script", "bytes"],
)
def test_a_table_that_cannot_be_read_is_refused_and_not_kept(lead, table, query, cause):
    response = send(program(lead), table, query)
    assert response.status_code == 422
    assert cause in response.json()["message"]
    assert not lead.project.sheets.exists()
