"""A preview shows how its file was read, and the lead can change that."""

import gzip
import json
import tracemalloc
import zlib
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection
from playwright.sync_api import sync_playwright

from annotator import migrations
from annotator.models import TextFile, Upload
from annotator.models.upload import PreviewFile
from annotator.services.datasets import word_lists
from annotator.services.projects import previews, uploads
from bootstrapping.files import reading
from bootstrapping.files.decoding import read_lines
from tests.support import accessibility
from tests.support.cast import states, work
from tests.support.server import PHONE, open_page
from tests.support.workbooks import book

PEOPLE = "Name,Illness,Passport\nԱրամ,<b>gout</b>,Aram\nԱնի,flu,Ani\nԼևոն,mumps,Levon\n".encode()
TEXT = "Иван пришёл домой, а Анна уже ушла.\n"


def shown(page):
    return {field.name: field.value() for field in page.context["form"]}


def change(lead, page, to="upload", **changes):
    """As a browser posts it, with every field."""
    return lead.post(to, page.context["upload"].pk, **shown(page) | changes)


def add(lead, page):
    return change(lead, page, "confirm-upload")


def test_the_table_is_shown_with_its_roles(lead):
    page = lead.preview("pairs", PEOPLE)
    assert [shown(page)[f"role_{n}"] for n in range(3)] == ["native", "", "english"]
    assert shown(page)["header_row"] == "1"
    assert "&lt;b&gt;gout" in page.text


def test_a_role_moves_to_the_column_that_is_given_it(lead, project):
    add(lead, change(lead, lead.preview("pairs", PEOPLE), role_1="english"))
    assert ("Անի", "flu") in states(project)


def test_a_change_that_was_not_previewed_adds_nothing(lead, project):
    page = change(lead, lead.preview("pairs", PEOPLE), "confirm-upload", header_row="2")
    assert "Nothing is added yet" in page.text
    assert not project.pairs.exists()
    add(lead, page)
    assert len(states(project)) == 2


def test_the_other_columns_are_not_kept(lead):
    upload = lead.upload("pairs", PEOPLE + "Սոնա,mumps,\n".encode())
    assert not PreviewFile.objects.exists()
    assert "mumps" not in lead.post("upload", upload.pk, role_1="english").text
    assert "mumps" not in str([Upload.objects.get().report, Upload.objects.get().items()])


def test_the_kind_and_the_sheet_can_be_changed(lead, project):
    data = book(Pairs=[["Արամ", "Aram"]], Words=[["Անի"], ["Լևոն"]])
    page = lead.preview("pairs", data)
    assert shown(page)["sheet"] == "Pairs"
    page = change(lead, page, sheet="Words")
    assert "only one column" in page.context["table"]["problem"]
    assert "Nothing was added" in lead.post("confirm-upload", page.context["upload"].pk).text
    add(lead, change(lead, page, kind="vocabulary"))
    assert word_lists.vocabulary(project) == [("Անի", 1), ("Լևոն", 1)]


def test_a_question_is_answered_by_keeping_what_is_shown(lead, project):
    page = lead.preview("pairs", "native,english,Status\nԱրամ,Aram,ok\nԱնի,Ani,rejected".encode())
    assert "Say whether it is their state" in page.text
    assert "Add to project" not in page.text
    add(lead, change(lead, page))
    assert set(states(project).values()) == {"typed"}


def test_an_encoding_is_chosen_and_the_text_kept_in_utf_8(make_lead):
    lead = make_lead("russian", "ru")
    page = lead.preview("vocabulary", TEXT.encode("cp1251"))
    assert "row 1: this is not UTF-8" in page.text
    page = change(lead, page, encoding="cp1251")
    assert zlib.decompress(TextFile.objects.get().compressed) == TEXT.encode()
    change(lead, page, read_as="table")
    assert not TextFile.objects.exists()


@pytest.mark.parametrize("kind", Upload.Kind.values)
def test_every_kind_shows_its_columns(lead, kind):
    page = lead.preview(kind, "id;native;english\n1;Արամ;Aram\n2;Անի;Ani\n".encode())
    assert page.context["upload"].taken == 2
    assert shown(page)["role_0"] == ""


def test_a_wide_row_is_refused_with_the_name_of_its_file(lead):
    [message] = lead.preview("pairs", b"a\t" * 1001).context["form"].errors["file"]
    assert message.startswith("names.tsv, row 1: more than 1,000 columns")


def test_the_memory_does_not_grow_with_the_rows(lead, monkeypatch):
    monkeypatch.setattr(previews, "PACKED_AT_ONCE", 100)
    monkeypatch.setattr(reading, "_LISTED_ROWS", 100)
    monkeypatch.setattr("bootstrapping.files.decoding._BLOCK", 1 << 12)

    def peak(rows):
        data = gzip.compress("Արամ\tAram\nԱնի\t\n".encode() * rows)
        tracemalloc.start()
        upload = uploads.read(lead.member, "pairs", "names", data)
        assert sum(1 for _ in upload.each_item()) == upload.taken == upload.skipped == rows
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1000) + 400_000 > peak(6000)


def test_a_file_of_many_parts_is_read_again_and_imported_once(lead, project, monkeypatch):
    monkeypatch.setattr(previews, "PACKED_AT_ONCE", 1)
    monkeypatch.setattr(uploads, "IMPORT_BATCH", 2)
    add(lead, change(lead, lead.preview("pairs", PEOPLE), separator="comma"))
    work()
    assert list(project.entries.order_by("pk").values_list("english", flat=True)) == [
        "Aram",
        "Ani",
        "Levon",
    ]


def test_a_preview_that_0_1_0_stored_opens_and_is_imported(lead, project, monkeypatch):
    monkeypatch.setattr(uploads, "IMPORT_BATCH", 2)
    blank = {"state": "", "origin": "", "confidence": None, "type": "", "group": ""}
    pairs = [{"native": "Անի" + "ն" * n, "english": "Ani", "row": n, **blank} for n in range(5)]
    upload = project.uploads.create(
        author=lead.member,
        kind="pairs",
        taken=5,
        skipped=0,
        packed_items=zlib.compress(json.dumps(pairs).encode()),
        report={"sample": pairs, "skipped": [], "reasons": [], "notes": []},
    )
    assert "Add to project" in lead.get("upload", upload.pk).text
    lead.post("confirm-upload", upload.pk)
    work()
    assert len(states(project)) == 5


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "utf-8"])
def test_a_text_that_0_1_0_stored_is_still_read(make_lead, encoding):
    upload = make_lead("russian", "ru").preview("vocabulary", TEXT.encode()).context["upload"]
    notes = ["The file is not Unicode and was read as cp1251. If"] * (encoding == "cp1251")
    Upload.objects.update(report=upload.report | {"notes": notes})
    TextFile.objects.update(compressed=zlib.compress(gzip.compress(TEXT.encode(encoding))))
    [name] = (path.stem for path in (Path(migrations.__file__).parent).glob("*_files.py"))
    migration = import_module(f"annotator.migrations.{name}")
    migration.texts_to_utf_8(apps, SimpleNamespace(connection=connection))
    assert read_lines(zlib.decompress(TextFile.objects.get().compressed), "a")[0] == TEXT.split(
        "\n"
    )


def test_columns_are_chosen_on_a_phone(program, live_server, lead, project):
    upload = lead.preview("pairs", PEOPLE).context["upload"]
    session, problems = lead.client.cookies[settings.SESSION_COOKIE_NAME].value, []
    with sync_playwright() as playwright:
        chromium = program("chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = open_page(browser, problems, base_url=live_server.url, **PHONE)
        page.context.add_cookies(
            [{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": live_server.url}]
        )
        page.goto(lead.url("upload", upload.pk))
        accessibility.check(page)
        page.get_by_label("Column B").select_option("English")
        page.get_by_role("button", name="Update the preview").click()
        page.get_by_role("button", name="Add to project").click()
        page.get_by_text("Added names.tsv").wait_for()
    assert not problems
    assert ("Անի", "flu") in states(project)
