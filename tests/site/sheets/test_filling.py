"""Bringing a table, correcting it and taking it back."""

import csv
import io

import openpyxl

from annotator.models import Job
from annotator.services.projects import sheet_uploads
from tests.support.cast import told
from tests.support.sheets import REGISTER, correct, downloaded, fill, run, shown


def spellings(lead, sheet):
    return [row["name spelling"] for row in downloaded(lead, sheet)]


def test_the_table_comes_back_whole_with_three_more_columns(lead, sheet):
    rows = downloaded(lead, sheet)
    assert list(rows[0])[1:6] == [
        "name",
        *(f"name {n}" for n in ("spelling", "confidence", "source")),
        "English",
    ]
    for row, old in zip(rows, csv.DictReader(io.StringIO(REGISTER)), strict=True):
        assert old.items() <= row.items()
    sources = ["checked", "guessed", "", "carried over", *["guessed"] * 3, "partly checked"]
    assert [row["name source"] for row in rows] == sources
    assert rows[-1]["name spelling"].endswith(" Saroyan")
    assert len({row["name spelling"].split()[1] for row in rows[4:7]}) == 1

    workbook = openpyxl.load_workbook(
        io.BytesIO(lead.get("download-sheet", sheet.pk, format="xlsx").content)
    )
    assert (workbook.active["A2"].value, workbook.active["G7"].data_type) == ("007", "s")
    assert lead.get("download-sheet", sheet.pk, format="pdf").status_code == 400


def test_a_workbook_s_columns_are_chosen_in_the_preview(mined, lead):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("person", "town", "born"), ("Անի", "Գյումրի", 1980), ("Գոռ", "Երևան", 1991)]:
        workbook.active.append(row)
    workbook.save(file)
    sheet = lead.preview_sheet(file.getvalue(), "people.xlsx").context["sheet"]
    lead.post("preview-sheet", sheet.pk, role_0="name", role_1="")
    # A change that was not previewed is shown first.
    assert "Nothing is added yet" in lead.post("confirm-sheet", sheet.pk, role_1="name").text
    for _ in range(2):
        assert "not filled in yet" in lead.post("confirm-sheet", sheet.pk).text
    assert (
        "not filled in yet"
        in told(lead.client.get(lead.url("download-sheet", sheet.pk), follow=True))[0]
    )
    assert sheet.names.count() == 4
    fill(mined)
    response = lead.get("download-sheet", sheet.pk)
    assert "people-filled.xlsx" in response["Content-Disposition"]
    header, first, _ = openpyxl.load_workbook(io.BytesIO(response.content)).active.values
    assert (header[1], header[5], first[8]) == ("person spelling", "town spelling", 1980)
    assert "of 4 names" in lead.get("sheet", sheet.pk).text


def test_a_pasted_english_list_is_written_in_the_project_s_script(seeded, lead, informant):
    sheet = lead.post("new-sheet", pasted="Aram Saroyan\r\nNare Saroyan\r\n").context["sheet"]
    assert sheet.is_reverse
    lead.post("confirm-sheet", sheet.pk)
    fill(seeded)  # It has no model yet, and is asked for again by the first.
    run(seeded, Job.Kind.QUICK)
    fill(seeded)
    assert shown(lead, sheet)[1].spelling.startswith("Ար")
    lead.post(
        "correct-sheet", sheet.pk, row=1, column=0, spelling="Արամ Սառոյեան", scope="everywhere"
    )
    assert shown(lead, sheet)[2].spelling.endswith(" Սառոյեան")
    fill(seeded)
    question = informant.ask()
    assert question.kind == "english"
    assert question.text.startswith("Nare")


def test_what_cannot_be_filled_in_is_refused_with_its_cause(lead, monkeypatch):
    assert "Choose a file or paste names." in lead.post("new-sheet", pasted=" ").text
    assert "at most 500000 characters" in lead.post("new-sheet", pasted="Անի\n" * 130_000).text
    assert lead.preview_sheet(b"").context["form"].errors
    assert not lead.project.sheets.exists()
    monkeypatch.setattr(sheet_uploads, "MAX_NAMES", 5)
    response = lead.preview_sheet(REGISTER.encode())
    assert "at most 5 cells" in response.text
    assert "Nothing was added" in lead.post("confirm-sheet", response.context["sheet"].pk).text
    monkeypatch.setattr(sheet_uploads, "MAX_SHEETS", 1)
    assert "at most 1 spreadsheets" in lead.preview_sheet(REGISTER.encode()).text


def test_a_cancelled_filling_can_be_started_again(mined, lead):
    sheet = lead.add_sheet(REGISTER.encode())
    lead.post("cancel", mined.jobs.get(kind=Job.Kind.FILL).pk)
    lead.post("fill-sheet", sheet.pk)
    fill(mined)
    assert len(shown(lead, sheet)) == 7


def test_a_correction_for_one_row_teaches_nothing_and_can_be_taken_back(lead, reviewer, sheet):
    before, pairs = spellings(lead, sheet), lead.project.pairs.count()
    for _ in range(2):
        correct(reviewer, sheet, 6, "=Gor <b>K</b>", "row")
    assert spellings(lead, sheet) == [*before[:4], "'=Gor <b>K</b>", *before[5:]]
    assert "<b>K" not in reviewer.get("sheet", sheet.pk).text
    assert (sheet.corrections.count(), lead.project.pairs.count()) == (1, pairs)
    assert list(shown(reviewer, sheet, show="checked")) == [2, 6]
    correct(reviewer, sheet, 6, "", "back")
    assert spellings(lead, sheet) == before
    assert told(correct(reviewer, sheet, 4, "Nobody", "row")) == [
        "Row 4 has no name in that column."
    ]
    assert "Type a spelling" in told(correct(reviewer, sheet, 6, " ", "everywhere"))[0]


def test_a_correction_everywhere_reaches_each_row_with_the_word_at_once(lead, reviewer, sheet):
    before = spellings(lead, sheet)
    assert {3, 6, 7, 8} <= set(shown(reviewer, sheet, show="doubtful"))
    [message] = correct(reviewer, sheet, 6, "Gor Khatchadouriantz", "everywhere").context[
        "messages"
    ]
    found = shown(reviewer, sheet, q="khatchadouriantz")
    assert list(found) == [3, 6, 7, 8]
    assert [cell.source for cell in found.values()] == ["partly checked", "checked"] * 2
    assert not {6, 8} & set(shown(reviewer, sheet, show="doubtful"))
    reviewer.post("undo-in-sheet", sheet.pk, message.extra_tags)
    assert spellings(lead, sheet) == before
    assert "Latin script" in told(correct(reviewer, sheet, 6, "Գոռ", "everywhere"))[0]
