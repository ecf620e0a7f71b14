from dataclasses import replace

import pytest
from django.utils import timezone

from annotator.models import Proposal, Run
from annotator.services.datasets import mined_pairs as proposals
from annotator.services.jobs import job_queue
from annotator.services.training import runs
from bootstrapping import Model
from tests.support.cast import as_tsv, work


def due(project):
    return set(project.jobs.filter(state="queued", due_at__lte=timezone.now()).values_list("kind"))


def start(project, kind):
    job_queue.request(project, kind)
    return job_queue.claim(project.jobs.get(kind=kind, state="queued").pk, "test")


def test_training_is_queued_unasked_and_never_done_in_the_request(lead, project, armenian):
    lead.upload("pairs", as_tsv(armenian.pairs[:10]))
    assert due(project) == {("quick",)}
    lead.upload("pairs", as_tsv(armenian.pairs[10:40]))
    assert due(project) == {("quick",), ("bootstrap",)}
    assert not project.runs.exists()


def test_one_more_answer_does_not_start_a_bootstrap_at_once(mined, informant):
    informant.tell("Արամ", "Aram")
    assert mined.jobs.filter(state="queued").count() == 2
    assert due(mined) == set()


def test_verdicts_feed_the_next_run_and_outlive_it(mined, lead):
    first_run = mined.mining_run
    wrong, right = proposals.unchecked(mined).order_by("-confidence")[:2]
    lead.rule("mined", reject=wrong.pk)
    lead.rule("mined", accept=right.pk)
    lead.post("train")
    work()

    mined.refresh_from_db()
    assert mined.mining_run.names == first_run.names + 1
    again = mined.mining_run.proposals.get(key=wrong.key)
    assert wrong.english not in [spelling for spelling, _ in again.answers]
    assert not mined.mining_run.proposals.filter(key=right.key).exists()
    assert not Proposal.objects.filter(run=first_run).exists()
    assert [names for names, *_ in mined.mining_run.curve][-1] == mined.mining_run.names


def test_the_download_leaves_out_a_pair_rejected_since_training(mined, lead):
    wrong = proposals.unchecked(mined).order_by("-confidence").first()
    lead.rule("mined", reject=wrong.pk)
    model = Model.from_bytes(lead.get("export-model").content)
    assert wrong.english not in [answer.spelling for answer in model.transliterate(wrong.native, 5)]


def test_a_run_is_unseen_until_published_and_gone_if_cancelled(mined, training):
    before = set(proposals.unchecked(mined))
    claim = start(mined, "bootstrap")
    run = runs.store(claim, training, "fast", is_bootstrap=True, counts={})
    assert set(proposals.unchecked(mined)) == before
    job_queue.cancel(claim.job)
    with pytest.raises(job_queue.Interrupted):
        runs.publish(claim, run)
    job_queue.release(claim.row, crashed=False)
    runs.prune(mined.pk)
    assert set(Proposal.objects.all()) == before
    assert not Run.objects.filter(pk=run.pk).exists()


@pytest.mark.parametrize(("gain", "is_chosen"), [(-0.05, False), (0.05, True)])
def test_a_quick_model_becomes_the_download_only_if_better(mined, lead, training, gain, is_chosen):
    lead.upload("pairs", "Արամ\tAram\n".encode())
    quick = replace(training, accuracy=training.accuracy + gain)
    claim = start(mined, "quick")
    run = runs.store(claim, quick, "fast", is_bootstrap=False, counts={})
    runs.publish(claim, run)
    mined.refresh_from_db()
    assert (mined.model_run == run) == is_chosen
    assert mined.mining_run.is_bootstrap
