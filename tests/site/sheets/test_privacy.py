"""A register's whole names stay in the project, and leave it for good with their sheet."""

import io
import json
import zipfile

import pytest
from django.apps import apps

from annotator.models import Erasure, Job
from annotator.services.datasets import borrowed
from annotator.services.projects import erasure
from bootstrapping import Model
from tests.support.sheets import REGISTER, correct, run

WHOLE = [
    "արամ սարոյան",
    "aram saroyan",
    "գոռ խաչատուրյանց",
    "gor khatchadouriantz",
    "անի խաչատուրյանց",
]


def leaks(text):
    return [name for name in WHOLE if name in text.lower()]


def contents(data):
    """All the text of a model file."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name).decode(errors="ignore") for name in archive.namelist()}
    return "".join(
        str(json.loads(text)) if name.endswith(".json") else text for name, text in parts.items()
    )


def database():
    return repr([list(model.objects.values_list()) for model in apps.get_models()])


@pytest.fixture
def answered(lead, sheet, informant):
    correct(lead, sheet, 6, "Gor Khatchadouriantz", "everywhere")
    first = informant.tell("Անի Խաչատուրյանց", "Anny Khatchadouriantz")
    informant.insist(informant.reopen(first), english="Ani Khatchadouriantz")
    return sheet


def test_whole_names_go_into_no_export_or_model_until_the_lead_says_so(lead, answered):
    run(lead.project, Job.Kind.QUICK)

    def all_that_leaves():
        models = [lead.get(route).content for route in ("export-model", "export-reverse-model")]
        return [*map(contents, models), lead.get("export-tsv", "full").text]

    assert [leaks(text) for text in all_that_leaves()] == [[], [], []]
    model = Model.from_bytes(lead.get("export-model").content)
    assert model.transliterate("Սոնա Խաչատուրյանց")[0].spelling.endswith(" Khatchadouriantz")
    lead.post("sheet-options", answered.pk, is_shared="on")
    assert all(leaks(text) for text in all_that_leaves())


def test_a_private_name_is_not_lent(lead, answered, outsider):
    lender = lead.project.members.create(user=outsider.member.user, name="Both", role="lead")
    outsider.project.loans.create(lender=lender)
    lent = borrowed.training_pairs(outsider.project)
    assert lent
    assert not leaks(str(lent))


def test_a_reviewer_sees_the_names_but_no_other_column(reviewer, sheet):
    page = reviewer.get("sheet", sheet.pk).text
    assert "Լիլիթ" in page
    assert "measles" not in page
    assert reviewer.get("download-sheet", sheet.pk).status_code == 403


def test_a_removed_sheet_leaves_no_whole_name_and_no_model(lead, answered):
    run(lead.project, Job.Kind.QUICK)
    learnt = lead.project.model_run
    assert "Remove for good" in lead.post("remove-sheet", answered.pk).text
    assert leaks(database()) == WHOLE
    lead.post("remove-sheet", answered.pk, understood="")
    assert not leaks(database())
    assert not lead.project.runs.filter(pk=learnt.pk, file__isnull=False).exists()
    assert lead.project.pairs.accepted().filter(english="Khatchadouriantz").exists()
    assert lead.get("sheet", answered.pk).status_code == 404


def test_answers_can_outlive_their_sheet(lead, answered):
    lead.post("remove-sheet", answered.pk, understood="", keeps_answers="on")
    assert leaks(lead.get("export-tsv", "full").text) == WHOLE
    assert "measles" not in database()


def test_a_name_that_two_sheets_have_stays_private_and_answered(lead, answered):
    lead.add_sheet(REGISTER.encode(), "copy.csv")
    lead.post("remove-sheet", answered.pk, understood="")
    assert lead.project.pairs.accepted().filter(english="Ani Khatchadouriantz").exists()
    assert not leaks(lead.get("export-tsv", "full").text)


def test_a_removal_is_repeated_in_a_database_from_before_it(answered):
    later = Erasure(kind="sheet", subject_id=answered.pk, subject_created_at=answered.created_at)
    assert erasure.repeat([later]) == 1
    assert not leaks(database())
