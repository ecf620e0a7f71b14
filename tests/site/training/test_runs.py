"""Comparing and restoring runs, their constraints, and the test set."""

from dataclasses import asdict

import pytest

import bootstrapping
from annotator.models import ModelFile, Proposal, ReverseModel
from annotator.services.datasets import mined_pairs as proposals
from annotator.services.datasets import test_set
from annotator.services.inference import served_models
from annotator.services.jobs import job_queue
from annotator.services.questions import suggestions
from annotator.services.training import runs
from tests.support.cast import as_tsv, work


def publish(project, training):
    job_queue.request(project, "bootstrap")
    claim = job_queue.claim(project.jobs.get(kind="bootstrap", state="queued").pk, "test")
    runs.publish(claim, runs.store(claim, training, "fast", is_bootstrap=True, counts={}))
    project.refresh_from_db()
    return project.mining_run


def test_a_restored_model_outlasts_later_runs_and_disk_use_is_bounded(
    mined, lead, training, monkeypatch
):
    monkeypatch.setattr(runs, "KEPT_MODELS", 2)
    first, second = mined.model_run, publish(mined, training)
    lead.post("restore-model", first.pk)
    later = [publish(mined, training) for _ in range(2)]
    assert mined.model_run == first
    assert {file.run for file in ModelFile.objects.all()} == {first, *later}
    assert {proposal.run_id for proposal in Proposal.objects.all()} == {later[-1].pk}
    assert "no longer kept" in lead.post("restore-model", second.pk).text
    assert "no longer kept" in lead.get("differences", run=[first.pk, second.pk]).text

    lead.post("follow-newest")
    mined.refresh_from_db()
    assert mined.model_run == later[-1]


def test_comparing_needs_two_runs_of_this_project(mined, lead, outsider, training):
    both = [mined.model_run_id, publish(mined, training).pk]
    assert [run.pk for run, *_ in lead.get("compare", run=both).context["rows"]] == both
    assert lead.get("differences", run=both).context["differences"].rows == []
    assert lead.get("compare", run=both[0]).status_code == 302
    assert outsider.get("compare", run=both).status_code == 302
    assert outsider.post("restore-model", both[0]).status_code == 404


def test_runs_are_numbered_within_their_project(mined, outsider, training):
    run = publish(outsider.project, training)
    assert (run.pk > mined.model_run_id, run.number, publish(mined, training).number) == (
        True,
        1,
        2,
    )
    outsider.post("restore-model", run.pk)
    assert "<strong>Run 1</strong>" in outsider.get("runs").text
    assert "The model of run 1 is in use" in outsider.get("runs").text
    assert "Restored the model of run 1" in outsider.get("log").text


def test_a_failed_reverse_model_is_shown_and_no_older_one_stands_in(mined, lead, training):
    older = mined.model_run
    ReverseModel.objects.create(file=older.file, data=training.model.to_bytes())
    ReverseModel.objects.create(file=publish(mined, training).file, failure="Out of memory.")
    assert "could not be trained. Out of memory." in lead.get("try", name="Aram").text
    assert suggestions.for_prompt(mined, "Aram") == []
    assert "Out of memory." in lead.get("overview").text
    assert lead.get("runs").text.count("No model from English") == 1
    lead.post("restore-model", older.pk)
    assert "Out of memory." not in lead.get("overview").text


def test_the_list_of_runs_makes_a_fixed_number_of_queries(
    mined, lead, training, django_assert_num_queries
):
    publish(mined, training)
    with django_assert_num_queries(17):
        lead.get("runs")


def test_a_run_keeps_to_the_constraints_and_clear_of_the_test_set(mined, lead, armenian):
    word = proposals.unchecked(mined).exclude(english="").first()
    held_out = [*armenian.pairs[:20], (word.native, word.english)]
    assert "20 of these names" in lead.preview("test", as_tsv(held_out)).text
    lead.upload("test", as_tsv(held_out))
    lead.upload("pairs", as_tsv([(f"{word.native} Արամ", f"{word.english} Aram")]))
    assert word not in proposals.unchecked(mined)
    first = mined.model_run
    lead.save_constraints(confident_from=70, min_length=8, rounds=1)
    work()

    mined.refresh_from_db()
    run, keys = mined.mining_run, set(test_set.keys(mined))
    assert run.constraints == run.constraints | {"confidence": 0.7, "min_length": 8, "rounds": 1}
    assert all(p.confidence >= 0.7 for p in run.proposals.filter(is_mined=True))
    assert not run.proposals.filter(key__in=keys).exists()
    assert run.names == first.names - 20
    later = mined.runs.filter(pk__gt=first.pk)
    assert {(r.is_bootstrap, r.test_score["words"]) for r in later} == {(True, 21), (False, 21)}
    # The download has not been told the answers either.
    downloaded = bootstrapping.Model.from_bytes(served_models.in_use(mined).to_bytes())
    score = asdict(bootstrapping.evaluate(downloaded, held_out))
    assert score["top1"] == pytest.approx(mined.model_run.test_score["top1"])
    assert lead.get("differences", run=[first.pk, run.pk]).context["differences"].is_test_set

    assert lead.get("runs").context["rows"][0][2].sample == 21
    lead.upload("test", as_tsv(armenian.pairs[20:21]))
    assert lead.get("runs").context["rows"][0][2] is None


def test_removing_the_test_set_gives_its_words_back(mined, lead):
    word = proposals.unchecked(mined).exclude(english="").first()
    upload = lead.upload("test", as_tsv([(word.native, word.english)]))
    lead.post("remove-upload", upload.pk)
    assert word in proposals.unchecked(mined)
    assert not test_set.keys(mined)


def test_a_test_set_past_the_limit_is_refused(lead, project, armenian, monkeypatch):
    monkeypatch.setattr(test_set, "MAX_PAIRS", 3)
    first, second = (lead.preview("test", as_tsv(armenian.pairs[:2])) for _ in range(2))
    lead.post("confirm-upload", first.context["upload"].pk)
    assert "at most 3 pairs" in lead.post("confirm-upload", second.context["upload"].pk).text
    assert "at most 3 pairs" in lead.preview("test", as_tsv(armenian.pairs[:2])).text
    assert project.held_out_pairs.count() == 2


def test_a_verdict_given_during_a_run_holds_when_it_is_published(mined, lead, training):
    word = proposals.unchecked(mined).exclude(english="").first()
    lead.rule("mined", reject=word.pk)
    publish(mined, training)
    assert not proposals.unchecked(mined).filter(key=word.key).exists()
