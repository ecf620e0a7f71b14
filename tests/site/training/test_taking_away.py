"""A model whose inputs were taken away is not served."""

import pytest
from django.utils import timezone

from annotator.models import Job, ModelFile
from annotator.services.datasets import mined_pairs as proposals
from annotator.services.inference import served_models
from annotator.services.jobs import job_queue
from annotator.services.projects import deletion, housekeeping, team
from annotator.services.training import runs
from tests.site.training.test_runs import publish
from tests.support.cast import Informant, as_tsv, work


def is_served(project):
    project.refresh_from_db()
    return bool(
        project.model_run or served_models.newest(project) or proposals.unchecked(project).exists()
    )


def due(project):
    waiting = project.jobs.filter(state="queued", due_at__lte=timezone.now())
    return set(waiting.values_list("kind", flat=True))


def test_removing_the_pairs_and_the_words_leaves_an_empty_project(mined, lead):
    mined.runs.update(curve=[[30, 0.2, 90], [60, 0.4, 60], [120, 0.6, 120]])
    for kind in ("pairs", "vocabulary"):
        lead.post("remove-upload", mined.uploads.get(kind=kind).pk)
        assert not is_served(mined)
    work()
    assert not mined.jobs.filter(state="failed").exists()
    assert lead.export("pairs")[1:] == []
    mined.refresh_from_db()
    assert mined.model_run.names == 0
    page = lead.get("overview").text
    assert not any(figure in page for figure in ("right first time", "doubling", 'class="chart"'))
    assert "no longer kept" in lead.post("restore-model", mined.runs.earliest("pk").pk).text


@pytest.mark.parametrize("kind", ["pairs", "vocabulary", "english", "prompts"])
def test_a_model_goes_with_a_file_and_an_earlier_one_serves(mined, lead, training, kind):
    earlier = mined.model_run
    rows = {"pairs": [("Արամ", "Aram")], "vocabulary": [["Արամ"]]}.get(kind, [["Aram"]])
    upload = lead.upload(kind, as_tsv(rows))
    later = publish(mined, training)
    lead.post("restore-model", later.pk)
    lead.post("remove-upload", upload.pk)
    mined.refresh_from_db()
    assert (mined.model_run, mined.is_model_pinned, mined.mining_run) == (earlier, False, None)
    assert ModelFile.objects.get().run == earlier
    assert due(mined) == {"quick", "bootstrap"}


def test_what_a_model_never_read_can_go_without_it(mined, lead, informant, training):
    titles = lead.upload("titles", b"Yerevan\n")
    informant.answer(informant.ask(), outcome="skipped")
    run = publish(mined, training)
    pairs = lead.upload("pairs", as_tsv([("Արամ", "Aram")]))
    for upload in (titles, pairs):
        lead.post("remove-upload", upload.pk)
    lead.post("set-aside", informant.member.pk)
    housekeeping.tidy()
    mined.refresh_from_db()
    assert mined.model_run == mined.mining_run == run


def test_work_that_is_set_aside_leaves_the_models_at_once(seeded, lead, informant, training):
    informant.tell("Արամ", "Aram")
    publish(seeded, training)
    lead.post("set-aside", informant.member.pk)
    assert not is_served(seeded)
    assert due(seeded) == {"quick", "bootstrap"}


def test_a_model_does_not_outlive_the_names_that_were_rejected(mined, lead):
    lead.rule("human", bulk="reject", selected=list(mined.pairs.values_list("pk", flat=True)[5:]))
    assert mined.pairs.count_names() <= 5
    assert not is_served(mined)


def test_a_removal_does_not_wait_for_a_training_that_it_makes_useless(seeded, lead):
    claim = job_queue.claim(seeded.jobs.get(kind=Job.Kind.BOOTSTRAP).pk, "test")
    lead.post("remove-upload", seeded.uploads.get(kind="vocabulary").pk)
    claim.beat()
    with pytest.raises(job_queue.Interrupted):
        claim.report("Mining", 0.5)
    assert "bootstrap" in due(seeded)


def test_a_run_that_read_what_has_since_gone_starts_again(seeded, lead, informant, training):
    informant.tell("Արամ", "Aram")
    job = seeded.jobs.get(kind=Job.Kind.BOOTSTRAP)

    def train(claim):
        run = runs.store(claim, training, "fast", is_bootstrap=True, counts={})
        lead.post("set-aside", informant.member.pk)
        runs.publish(claim, run)

    job_queue.run(job.pk, "test", {job.kind: train})
    job.refresh_from_db()
    assert (is_served(seeded), job.state) == (False, "queued")


ENDINGS = {
    "stopped": lambda lead, owner, lender: lead.post("stop-borrowing", lender.project_id),
    "deleted": lambda lead, owner, lender: deletion.delete_project(lender.project),
    "revoked": lambda lead, owner, lender: team.revoke(owner.member, lender),
    "demoted": lambda lead, owner, lender: team.set_role(owner.member, lender, "reviewer"),
    "file removed": lambda lead, owner, lender: owner.post(
        "remove-upload", owner.project.uploads.get().pk
    ),
    "work set aside": lambda lead, owner, lender: owner.post(
        "set-aside", owner.project.members.get(role="informant").pk
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_borrowers_model_goes_with_what_was_lent(lead, outsider, armenian, training, ending):
    lead.upload("pairs", as_tsv(armenian.pairs[:12]))
    outsider.upload("pairs", as_tsv(armenian.pairs[12:24]))
    Informant.invited_by(outsider, "Speaker").tell("Արամ", "Aram")
    lender = outsider.project.members.create(user=lead.member.user, role="lead")
    lead.post("borrow", lender.project_id)
    publish(lead.project, training)
    lead.project.jobs.filter(state="queued").delete()
    ENDINGS[ending](lead, outsider, lender)
    assert not is_served(lead.project)
    assert due(lead.project) == {"quick", "bootstrap"}
