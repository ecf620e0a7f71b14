import csv
import io

import openpyxl
import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect, sync_playwright

import bootstrapping
from annotator.models import Job, MatchDecision, Sheet, SheetFile
from annotator.services.projects import sheet_uploads
from bootstrapping.files.workbook import write_workbook
from tests.site.api.test_api import Program, failure
from tests.support import accessibility
from tests.support.cast import states, told
from tests.support.server import PHONE, open_page
from tests.support.sheets import run

REGISTER = """id,name,born
007,Վարդան Միրզոյան,1951
008,,1960
009,Սոնա Բաղդասարյան,=1+1
010,Լևոն Դավթյան,1972
011,Գուրգեն Շահինյան,1980
012,Ն. Թորոսյան,1990
""".encode()
ARCHIVE = b"""ref,name,aliases,town
01,Vardan Mirzoyan,,Fresno
02,Sonia Bagg,The Singer; Sona Baghdasaryan,<b>Lyon</b>
03,Levon Davtyan,,Beirut
04,Levon Davtyan,,Aleppo
05,Narek Torosyan,,Boston
06,John Smith,,Leeds
"""
VARDAN = ("Վարդան Միրզոյան", "Vardan Mirzoyan")


def bring(lead, native=REGISTER, english=ARCHIVE, **data):
    files = {"native": native, "file": english}
    files = {k: SimpleUploadedFile(f"{k}.csv", data) for k, data in files.items() if data}
    return lead.post("new-list", **files, **data)


def match(project):
    run(project, Job.Kind.MATCH)


@pytest.fixture
def archive(mined, lead):
    register = bring(lead).context["sheet"]
    archive = lead.post("confirm-sheet", register.pk).context["sheet"]
    assert "not matched yet" in lead.post("preview-list", archive.pk, confirm="").text
    match(mined)
    return archive


def standing(member, archive, **query):
    rows = member.get("matches", archive.pk, **query).context["rows"]
    return {row.number: (row.joint.state, list(row.joint.rows)) for row in rows}


def table(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_two_tables_are_matched_reviewed_and_joined(archive, lead, reviewer):
    assert standing(reviewer, archive) == {
        2: ("matched", [2]),
        4: ("matched", [3]),
        5: ("namesakes", [4, 5]),
        6: ("no match", []),
        7: ("matched", [6]),
    }
    assert 5 in standing(reviewer, archive, show="doubtful")
    assert 2 not in standing(reviewer, archive, show="doubtful")
    assert list(standing(reviewer, archive, q="SONIA")) == [4]

    reviewer.post("decide-match", archive.pk, row=5, english_row=5)
    for _ in range(2):
        reviewer.post("decide-match", archive.pk, row=7, verdict="refused")
    assert archive.decisions.count() == 2
    assert standing(lead, archive, show="decided") == {7: ("refused", []), 5: ("confirmed", [5])}
    assert list(standing(lead, archive, show="unmatched")) == [6, 7]
    assert 5 not in standing(lead, archive, show="doubtful")

    rows = table(lead.get("download-matches", archive.pk))
    assert [",".join(row[:4] + row[5:]) for row in rows] == [
        "id,name,born,match,match state,match row,ref,name 2,aliases,town",
        "007,Վարդան Միրզոյան,1951,Vardan Mirzoyan,matched,2,01,Vardan Mirzoyan,,Fresno",
        "008,,1960,,,,,,,",
        "009,Սոնա Բաղդասարյան,'=1+1,Sonia Bagg,matched,3,"
        "02,Sonia Bagg,The Singer; Sona Baghdasaryan,<b>Lyon</b>",
        "010,Լևոն Դավթյան,1972,Levon Davtyan,confirmed,5,04,Levon Davtyan,,Aleppo",
        "011,Գուրգեն Շահինյան,1980,,no match,,,,,",
        "012,Ն. Թորոսյան,1990,,refused,,,,,",
    ]
    book = lead.get("download-matches", archive.pk, format="xlsx").content
    cells = openpyxl.load_workbook(io.BytesIO(book)).active
    assert [(cells[at].value, cells[at].data_type) for at in ("A2", "C4", "E5", "H2")] == [
        ("007", "s"),
        ("=1+1", "s"),
        (1, "n"),
        ("01", "s"),
    ]


def test_a_decision_outlasts_matching_again_until_it_is_undone(archive, lead):
    lead.post("decide-match", archive.pk, row=2, verdict="refused")
    lead.post("start-matching", archive.pk)
    match(lead.project)
    assert standing(lead, archive)[2] == ("refused", [])
    lead.post("decide-match", archive.pk, row=2, verdict="undone")
    assert standing(lead, archive)[2] == ("matched", [2])
    for said, cause in [({"row": 2, "english_row": 7}, "not among"), ({"row": 3}, "no name")]:
        assert cause in told(lead.post("decide-match", archive.pk, verdict="refused", **said))[0]
    assert lead.post("decide-match", archive.pk, row=2).status_code == 400
    assert archive.decisions.count() == 2


def test_reviewers_see_other_columns_only_if_the_lead_says_so(archive, lead, reviewer):
    assert "&lt;b&gt;Lyon" in lead.get("matches", archive.pk).text
    assert "Aleppo" not in (page := reviewer.get("matches", archive.pk).text)
    assert "1972</bdi>" not in page
    lead.post("list-options", archive.pk, shows_columns="on")
    assert "Aleppo" in (page := reviewer.get("matches", archive.pk).text)
    assert "1972</bdi>" in page


def test_confirmed_spellings_teach_only_while_the_lead_chooses(archive, lead, reviewer):
    def taught():
        pairs = lead.project.pairs.accepted().filter(origin="match")
        return set(pairs.values_list("native", "english"))

    reviewer.post("decide-match", archive.pk, row=2, english_row=2)
    reviewer.post("decide-match", archive.pk, row=7, english_row=6)  # an initial is no spelling
    assert taught() == set()
    lead.post("list-options", archive.pk, teaches="on")
    assert taught() == {VARDAN}
    assert lead.project.entries.get(origin="match").author == reviewer.member
    reviewer.post("decide-match", archive.pk, row=4, english_row=3)
    assert taught() == {VARDAN, ("Սոնա Բաղդասարյան", "Sona Baghdasaryan")}
    lead.post("decide-match", archive.pk, row=4, verdict="refused")
    assert taught() == {VARDAN}
    lead.post("list-options", archive.pk)
    assert taught() == set()


def test_a_name_joined_from_two_columns_is_matched_and_stays_private(mined, lead):
    native = "first,last,village\nՎարդան,Միրզոյան,Գառնի\n".encode()
    register = bring(lead, native, b"Surname,Given name\nMIRZOYAN,VARDAN\nSmith,John\n")
    register = register.context["sheet"]
    lead.post("preview-sheet", register.pk, role_0="name", role_1="name", role_2="name")
    page = lead.post("confirm-sheet", register.pk)
    archive = page.context["sheet"]
    assert "more than one column may hold the names" in page.text
    lead.post("preview-list", archive.pk, role_0="name", role_1="name")
    assert "Tick" in told(lead.post("preview-list", archive.pk, confirm=""))[0]
    lead.post("preview-list", archive.pk, confirm="", sought=[0, 1])
    match(mined)
    assert standing(lead, archive) == {2: ("matched", [2])}

    second = bring(lead, None, b"VARDAN MIRZOYAN\nJohn Smith\n", sheet=register.pk).context["sheet"]
    lead.post("preview-list", second.pk, confirm="", sought=[0, 1])
    match(mined)
    for each, english_row in [(archive, 2), (second, 1)]:
        lead.post("list-options", each.pk, teaches="on")
        lead.post("decide-match", each.pk, row=2, english_row=english_row)
    assert [pair for pair in states(mined) if pair[0] == VARDAN[0]] == [VARDAN]
    assert list(VARDAN) not in lead.export("pairs")
    model = bootstrapping.Model.from_bytes(lead.get("export-model").content)
    assert model.key(VARDAN[0]) not in model.memory.given
    lead.post("sheet-options", register.pk, is_shared="on")
    assert list(VARDAN) in lead.export("pairs")


def test_workbooks_are_matched_and_a_cancelled_job_starts_again(mined, lead):
    native = write_workbook(["id", "name"], [["007", VARDAN[0]]])
    english = write_workbook(["ref", "name"], [["01", "John Smith"], ["02", VARDAN[1]]])
    archive = lead.post("confirm-sheet", bring(lead, native, english).context["sheet"].pk)
    archive = archive.context["sheet"]
    lead.post("preview-list", archive.pk, confirm="")
    lead.post("cancel", mined.jobs.get(kind=Job.Kind.MATCH).pk)
    assert (
        "waiting to be matched"
        in lead.client.get(lead.url("download-matches", archive.pk), follow=True).text
    )
    lead.post("start-matching", archive.pk)
    match(mined)
    book = openpyxl.load_workbook(io.BytesIO(lead.get("download-matches", archive.pk).content))
    row = list(book.active.values)[1]
    assert (*row[:3], *row[4:]) == ("007", *VARDAN, "matched", "3", "02", VARDAN[1])


@pytest.mark.parametrize("removed", ["list", "register"])
def test_removal_takes_the_decisions_and_what_they_taught(archive, lead, removed):
    project = lead.project
    lead.post("list-options", archive.pk, teaches="on")
    lead.post("decide-match", archive.pk, row=2, english_row=2)
    run(project, Job.Kind.QUICK)
    learnt = project.runs.latest("pk")
    assert f"sheet {archive.pk}" in learnt.inputs
    assert project.jobs.filter(kind=Job.Kind.MATCH, state="queued").exists()

    sheet_id = archive.pk if removed == "list" else archive.left_id
    assert "its decisions" in lead.get("remove-sheet", sheet_id).text
    lead.post("remove-sheet", sheet_id, understood="")
    assert lead.get("matches", archive.pk).status_code == 404
    assert SheetFile.objects.count() == (removed == "list")
    assert not MatchDecision.objects.exists()
    assert not project.entries.filter(english=VARDAN[1]).exists()
    assert VARDAN not in states(project)
    assert not project.runs.filter(pk=learnt.pk, file__isnull=False).exists()


@pytest.mark.parametrize(
    ("native", "english", "cause"),
    [
        (ARCHIVE, REGISTER, "native.csv is in the Latin script"),
        (REGISTER, "Լիմա\nՕտտավա\n".encode(), "file.csv is in the Armenian script"),
        (REGISTER, b"name\nAnna\n" + b"a" * 301, "row 3: a name is longer than 300"),
        (REGISTER, b"name\nAnna / Ann / Annie\nBen\nCarl\n", "at most 4 English names"),
        (None, ARCHIVE, "Choose a file."),
    ],
    ids=range(5),
)
def test_useless_lists_are_refused_and_leave_nothing(lead, monkeypatch, native, english, cause):
    monkeypatch.setattr(sheet_uploads, "MAX_ENGLISH_NAMES", 4)
    assert cause in bring(lead, native, english).text
    assert not Sheet.objects.exists()


def test_a_program_matches_decides_and_removes(mined, lead):
    program, other = (Program(lead, can_write="on") for _ in range(2))

    def send(path, data):
        return program.client.post(f"/api/v1/{path}", data, "application/octet-stream")

    sheet = send("sheets?name=register.csv", REGISTER).json()["id"]
    for query in ("column=nothing", "sought=2", "colum=name"):
        assert failure(send(f"sheets/{sheet}/lists?{query}", ARCHIVE)) == (422, "invalid_request")
    added = send(f"sheets/{sheet}/lists?column=name&alias=aliases", ARCHIVE).json()
    assert (added["state"], added["rows"], added["sheet"]) == ("matching", 6, sheet)
    address = f"lists/{added['id']}"
    assert failure(program.get(f"{address}/matches")) == (409, "not_possible")
    match(mined)
    assert program.get(address).json()["counts"]["matched"] == 4
    assert [each["id"] for each in program.get("sheets").json()] == [sheet]
    assert (other.get("lists").json(), other.get(address).status_code) == ([], 404)

    [row] = program.get(f"{address}/matches", offset=1, limit=1).json()["rows"]
    assert (row["row"], row["match"], row["english_rows"]) == (4, "Sonia Bagg", [3])
    assert row["candidates"][0]["alias"] == "Sona Baghdasaryan"
    right, wrong = ({"row": 2, "verdict": "confirmed", "english_row": at} for at in (2, 7))
    refused = {"row": 4, "verdict": "refused"}
    assert program.post(f"{address}/decisions", decisions=[refused, wrong]).status_code == 409
    assert not MatchDecision.objects.exists()
    rows = program.post(f"{address}/decisions", decisions=[refused, right]).json()
    assert [row["state"] for row in rows] == ["refused", "confirmed"]
    assert program.post(f"{address}/teaching", teach=True).json()["teach"]
    assert states(mined)[VARDAN] == "checked"
    assert table(program.get(f"{address}/file"))[1][-1] == "Fresno"
    assert program.post(f"{address}/remove").status_code == 204
    assert program.get("lists").json() == []


@pytest.mark.django_db(transaction=True)
def test_a_reviewer_picks_a_namesake_on_a_phone(program, live_server, archive, reviewer):
    problems, session = [], reviewer.client.cookies[settings.SESSION_COOKIE_NAME].value
    with sync_playwright() as playwright:
        chromium = program("chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = open_page(browser, problems, base_url=live_server.url, **PHONE)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": live_server.url}
        page.context.add_cookies([cookie])
        page.goto(reviewer.url("matches", archive.pk))
        accessibility.check(page)
        page.get_by_label("Show").select_option("doubtful")
        expect(page.get_by_text("Vardan Mirzoyan")).to_have_count(0)
        confirm = page.get_by_role("button", name="Confirm Levon Davtyan, row 5")
        confirm.dblclick()
        expect(confirm).to_have_count(0)
        expect(page.locator("#figures .figure").last).to_have_text("1")
        page.get_by_role("button", name="Undo", exact=True).press("Enter")
        expect(confirm).to_be_visible()
    assert not problems
    assert [each.verdict for each in archive.decisions.order_by("pk")] == ["confirmed", "undone"]
