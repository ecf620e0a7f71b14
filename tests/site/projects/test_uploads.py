import pytest
from django.utils import timezone

from annotator import tasks
from annotator.models import Job, PreviewFile
from annotator.services.annotations import ledger
from annotator.services.datasets import word_lists
from annotator.services.jobs import fair_share, job_queue
from annotator.services.projects import housekeeping, uploads
from tests.support.cast import as_tsv, states, work

PAIRS = "Արամ\tAram\nԱնի\tAni\nМосква\tMoscow\nԼևոն\tLevon\n".encode()


def test_a_preview_reports_and_changes_nothing(lead, project):
    response = lead.preview("pairs", PAIRS)
    assert (response.context["upload"].taken, response.context["upload"].skipped) == (3, 1)
    assert "Москва" in response.text
    assert "not in the Armenian script" in response.text
    assert not project.pairs.exists()


def test_confirming_twice_adds_once(lead, project):
    upload = lead.upload("pairs", PAIRS)
    lead.post("confirm-upload", upload.pk)
    assert project.entries.count() == project.pairs.count_names() == 3


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        ("pairs", b"", "empty"),
        ("vocabulary", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file|binary|image"),
        ("pairs", "Արամ\nԱնի\n".encode(), "one column"),
        ("pairs", "Москва\tMoscow\n".encode(), "Armenian"),
        ("vocabulary", "Москва\nКиев\n".encode(), "Armenian"),
    ],
)
def test_a_bad_file_names_its_cause_and_changes_nothing(lead, project, kind, data, cause):
    [message] = lead.preview(kind, data).context["form"].errors["file"]
    assert "names.tsv" in message
    assert any(words in message for words in cause.split("|")), message
    assert not project.uploads.exists()


def test_a_file_past_the_limit_is_refused(lead, settings):
    settings.MAX_UPLOAD_BYTES = 10
    assert "too large" in lead.preview("pairs", PAIRS).text


def test_a_form_without_a_file_is_explained(lead):
    assert "required" in lead.post("uploads", kind="pairs").text


def test_lists_of_words_add_up_and_can_be_removed(lead, project):
    lead.upload("vocabulary", as_tsv([("Արամ", 5), ("Անի", 4)]))
    second = lead.upload("vocabulary", as_tsv([("ԱՆԻ", 3), ("Լևոն", 1)]))
    assert word_lists.vocabulary(project) == [("Անի", 7), ("Արամ", 5), ("Լևոն", 1)]
    lead.post("remove-upload", second.pk)
    assert word_lists.vocabulary(project) == [("Արամ", 5), ("Անի", 4)]


def test_removing_a_file_of_pairs_spares_what_others_said(lead, project, informant):
    informant.answer(informant.ask(), native="Արամ", english="Aram")
    lead.post("remove-upload", lead.upload("pairs", PAIRS).pk)
    assert lead.export("pairs") == [["Արամ", "Aram"]]


def test_the_leads_local_names_are_asked_about(lead, project):
    lead.upload("prompts", b"Hripsime\nVardges\n")
    assert project.prompts.filter(english__in=["Hripsime", "Vardges"]).count() == 2


def test_a_worker_finishes_a_large_import(lead, project, monkeypatch):
    monkeypatch.setattr(uploads, "IMPORT_BATCH", 1)
    lead.upload("pairs", PAIRS)
    assert "Importing: 1 so far" in lead.get("uploads").text
    work()
    assert len(states(project)) == project.entries.count() == 3


@pytest.fixture
def leaving(lead, armenian, monkeypatch):
    """A file of too many pairs for one request, which the lead has asked to remove."""
    upload = lead.upload("pairs", as_tsv(armenian.pairs[:12]))
    monkeypatch.setattr(uploads, "IMPORT_BATCH", 4)
    for _ in range(2):
        assert "Being removed" in lead.post("remove-upload", upload.pk).text
    return upload


@pytest.mark.parametrize("ending", [job_queue.Interrupted, RuntimeError])
def test_a_removal_that_is_cut_short_is_finished(lead, project, leaving, monkeypatch, ending):
    record = ledger.record

    def record_once(*arguments):
        if project.entries.filter(verdict="undo").exists():
            raise ending
        record(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(ledger, "BATCH", 1)
        patch.setattr(ledger, "record", record_once)
        job_queue.dispatch_next(tasks.run_job)
    assert 0 < project.pairs.count_names() < 12
    assert "Being removed" in lead.get("uploads").text

    housekeeping.tidy()
    work()
    assert (lead.export("full")[1:], project.uploads.count()) == ([], 0)
    assert lead.get("log").text.count("Removed names.tsv") == 1


def test_a_removal_cannot_be_cancelled_and_training_waits_for_it(lead, project, leaving):
    lead.post("cancel", project.jobs.get(kind=Job.Kind.REMOVE).pk)
    assert project.jobs.filter(kind=Job.Kind.QUICK, state="queued").exists()
    assert [job.kind for job in fair_share.in_turn()] == [Job.Kind.REMOVE]


def test_a_file_that_is_removed_while_it_is_imported_brings_no_more(lead, project, monkeypatch):
    monkeypatch.setattr(uploads, "IMPORT_BATCH", 1)
    upload = lead.upload("pairs", PAIRS)

    def remove_meanwhile(*_):
        lead.post("remove-upload", upload.pk)

    claim = job_queue.claim(project.jobs.exclude(kind="quick").get().pk, "test")
    claim.report = remove_meanwhile
    uploads.finish_imports(claim)
    work()
    assert list(states(project).values()) == ["withdrawn"] * 2
    assert not project.uploads.exists()


def test_a_forgotten_preview_is_dropped_with_its_file(lead, project):
    lead.preview("pairs", PAIRS)
    project.uploads.update(created_at=timezone.now() - 2 * uploads.PREVIEW_LIFE)
    housekeeping.tidy()
    assert not PreviewFile.objects.exists()
