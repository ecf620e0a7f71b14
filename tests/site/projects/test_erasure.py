"""Erasing a name, withdrawing answers, and deleting a project."""

import zipfile
from io import BytesIO

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator import tasks
from annotator.models import (
    Entry,
    Job,
    Membership,
    ModelFile,
    Pair,
    Project,
    Proposal,
    RankingFile,
    SurveyFile,
    Swap,
)
from annotator.services.access import api_tokens
from annotator.services.annotations import swaps
from annotator.services.exports import data_card
from annotator.services.inference import served_models
from annotator.services.jobs import job_queue
from annotator.services.training import runs
from bootstrapping.errors import InputError
from tests.support.asking import put
from tests.support.cast import Informant, as_tsv, states

NAME, DIALECT = "Zabel Yesayan", "Scutari"
NATIVE, ENGLISH = "Քսիֆոնտուկ", "Xiphontook"
SURE = {"understood": "on"}


def stored_text():
    """Every row of every table, with the models unpacked."""
    rows = [repr(row) for model in apps.get_models() for row in model.objects.values_list()]
    for file in ModelFile.objects.all():
        with zipfile.ZipFile(BytesIO(file.data)) as archive:
            rows += [archive.read(name).decode(errors="ignore") for name in archive.namelist()]
    return "\n".join(rows).lower()


def train(project):
    job_queue.request(project, Job.Kind.QUICK)
    waiting = project.jobs.get(kind=Job.Kind.QUICK, state="queued")
    tasks.WORK[Job.Kind.QUICK](job_queue.claim(waiting.pk, "test"))
    project.refresh_from_db()


@pytest.fixture
def speaker(lead):
    speaker = Informant.invited_by(lead, NAME)
    speaker.client.post(speaker.url("profile"), {"dialect": DIALECT, "wants_credit": "on"})
    speaker.tell(NATIVE, ENGLISH)
    lead.post("set-aside", speaker.member.pk)
    lead.post("restore-work", speaker.member.pk)
    return speaker


@pytest.fixture(params=["themselves", "the lead"])
def erase(request, lead, speaker):
    if request.param == "themselves":
        return lambda **data: speaker.client.post(speaker.url("erase"), data)
    return lambda **data: lead.post("erase-person", speaker.member.pk, **data)


def test_an_erased_name_is_nowhere_and_the_answers_stay(erase, speaker, lead, project):
    assert NAME in lead.get("log").text
    assert NAME in data_card.write(project, "", {"all": []})
    assert "name is erased" in erase(erase="name", **SURE).text
    assert NAME.lower() not in stored_text()
    assert DIALECT.lower() not in stored_text()
    assert "Anonymous" not in data_card.write(project, "", {"all": []})
    assert "Invited Anonymous" in lead.get("log").text
    assert states(project) == {(NATIVE, ENGLISH): "typed"}
    assert speaker.page().status_code == 200


def test_nothing_is_erased_without_confirmation(erase, project):
    for wish in ("name", "answers"):
        assert erase(erase=wish).status_code == 200
    assert project.members.filter(name=NAME, entries__english=ENGLISH).exists()


def test_withdrawn_answers_are_nowhere(erase, speaker, lead, project):
    corrected = speaker.reopen(speaker.tell("Զրզոպլան", "Zrzoplan"))
    speaker.insist(corrected, english="Zurzoplan")
    pair = project.pairs.get(english=ENGLISH)
    lead.post("gold", selected=pair.pk)
    lead.post("classify", selected=pair.pk, name_type="person")
    assert pair.entries.count() == 3
    assert "answers are deleted" in erase(erase="answers", **SURE).text
    left = stored_text()
    assert not [t for t in (NAME, DIALECT, NATIVE, ENGLISH, "zoplan") if t.lower() in left]
    assert lead.export("pairs") == []
    assert Project.objects.get().filled_slots == []
    assert "withdrew" in lead.get("log").text
    assert speaker.page().status_code == speaker.client.get(speaker.link).status_code == 404


@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_swap_of_letters_leaves_no_form_of_a_withdrawn_answer(speaker, lead, is_reversed):
    lead.post("classify", selected=lead.project.pairs.get().pk, name_type="person")
    swap = Swap(project=lead.project, author=lead.member, side="native", letters={"կ": "գ"})
    swaps.apply(swap)
    if is_reversed:
        swaps.reverse(lead.member, swap)
    lead.post("erase-person", speaker.member.pk, erase="answers", **SURE)
    assert ENGLISH.lower() not in stored_text()


def test_pairs_follow_from_what_others_said(speaker, colleague, lead, project):
    colleague.tell("Արամ", "Aram")
    speaker.tell("Արամ", outcome="none-right", asked={"suggestions": [["Aram", 0.5]]})
    speaker.tell("Անի", "ANI")
    colleague.tell("Անի", "Ani")
    speaker.tell("Սոս", "SOS")
    colleague.client.post(colleague.url("undo-answer", colleague.tell("Սոս", "Sos").pk))
    assert states(project)["Արամ", "Aram"] == "disputed"
    theirs = list(colleague.member.entries.values_list())
    lead.post("erase-person", speaker.member.pk, erase="answers", **SURE)
    assert states(project) == {
        ("Արամ", "Aram"): "typed",
        ("Անի", "Ani"): "typed",
        ("Սոս", "Sos"): "withdrawn",
    }
    assert sorted(colleague.member.entries.values_list()) == sorted(theirs)


def test_models_that_learnt_the_answers_go_even_after_a_loan_has_ended(
    speaker, lead, project, outsider, armenian
):
    lead.upload("pairs", as_tsv(armenian.pairs[:12]))
    project.members.create(user=outsider.member.user, name="Co-lead", role="lead")
    outsider.post("borrow", project.pk)
    borrower = outsider.project
    for learner in (project, borrower):
        train(learner)
    outsider.post("stop-borrowing", project.pk)
    lead.post("restore-model", project.model_run_id)
    assert borrower.runs.exists()

    speaker.client.post(speaker.url("erase"), {"erase": "answers", **SURE})
    assert not ModelFile.objects.exists()
    assert not borrower.runs.exists()
    borrower.refresh_from_db()
    with pytest.raises(InputError, match="no model yet"):
        served_models.in_use(borrower)
    assert project.jobs.filter(kind=Job.Kind.QUICK, state="queued").exists()
    train(project)
    assert project.model_run.file
    assert ENGLISH.lower() not in stored_text()
    assert NATIVE.lower() not in stored_text()


def test_a_training_that_began_before_the_withdrawal_publishes_nothing(
    seeded, training, speaker, lead
):
    claim = job_queue.claim(seeded.jobs.get(kind=Job.Kind.BOOTSTRAP).pk, "test")
    run = runs.store(claim, training, "fast", is_bootstrap=True, counts={})
    lead.post("erase-person", speaker.member.pk, erase="answers", **SURE)
    with pytest.raises(job_queue.Interrupted):
        runs.publish(claim, run)
    assert not ModelFile.objects.exists()
    assert not Proposal.objects.exists()
    assert seeded.jobs.filter(kind=Job.Kind.BOOTSTRAP, state="queued").exists()


def test_a_ranking_that_began_before_the_withdrawal_stores_nothing(speaker, lead, armenian):
    lead.upload("pairs", as_tsv(armenian.pairs[:12]))
    lead.upload("vocabulary", as_tsv(armenian.vocabulary[:20]))
    job_queue.request(lead.project, Job.Kind.RANK)
    claim = job_queue.claim(lead.project.jobs.get(kind=Job.Kind.RANK).pk, "test")
    lead.post("erase-person", speaker.member.pk, erase="answers", **SURE)
    with pytest.raises(job_queue.Interrupted):
        tasks.WORK[Job.Kind.RANK](claim)
    assert not SurveyFile.objects.exists()
    assert not RankingFile.objects.exists()


def test_work_goes_on_while_there_is_no_model(mined, speaker, colleague, lead):
    question = put(colleague, "verify")
    lead.post("erase-person", speaker.member.pk, erase="answers", **SURE)
    assert not mined.runs.exists()
    assert colleague.insist(question, english="Aram").status_code == 200
    pages = [lead.get(name) for name in ("overview", "runs", "people", "export", "try", "suspects")]
    pages += [lead.get("review", "mined"), colleague.page()]
    assert {page.status_code for page in pages} == {200}


def test_someone_who_gave_no_name_takes_no_model_with_them(mined, informant):
    informant.answer(informant.ask(), outcome="skipped")
    informant.client.post(informant.url("erase"), {"erase": "answers", **SURE})
    assert not mined.members.filter(role="informant").exists()
    assert ModelFile.objects.exists()


def test_only_an_informant_can_be_erased(lead, reviewer):
    assert lead.post("erase-person", reviewer.member.pk, erase="answers", **SURE).status_code == 404
    lead.client.post(f"/answer/{lead.member.pk}/profile/erase/", {"erase": "answers", **SURE})
    assert Membership.objects.count() == 2


def test_deleting_a_project_needs_its_name(lead, project):
    assert "Nothing was deleted" in lead.post("delete-project", name="Armenian").text
    assert Project.objects.filter(pk=project.pk).exists()


def test_a_deleted_project_leaves_no_row_and_stops_its_job(mined, lead, speaker, outsider):
    api_tokens.make(lead.member, "Script", can_write=True)
    outsider.upload("pairs", as_tsv([("Արամ", "Aram")]))
    mined.members.create(user=outsider.member.user, name="Co-lead", role="lead")
    outsider.post("borrow", mined.pk)
    job_queue.request(mined, Job.Kind.BOOTSTRAP)
    claim = job_queue.claim(mined.jobs.get(kind=Job.Kind.BOOTSTRAP, state="queued").pk, "test")

    assert "is deleted" in lead.post("delete-project", name=f" {mined.name}").text
    connection.check_constraints()
    assert list(Project.objects.all()) == [outsider.project]
    assert list(Entry.objects.values_list("english", flat=True)) == ["Aram"]
    assert not ModelFile.objects.exists()
    assert "Stopped borrowing" in outsider.get("log").text
    assert speaker.page().status_code == 404
    claim.beat()
    with pytest.raises(job_queue.Interrupted):
        claim.report("Mining", 0.5)


def test_deleting_a_project_loads_none_of_its_many_rows(mined, lead):
    with CaptureQueriesContext(connection) as queries:
        lead.post("delete-project", name=mined.name)
    for model in (Entry, Pair, Proposal):
        table = model._meta.db_table
        assert not model.objects.exists()
        assert sum(q["sql"].startswith("DELETE") and table in q["sql"] for q in queries) <= 2
