import pytest

import bootstrapping
from annotator.models import Job, MiningPart, SharedMining
from annotator.services.jobs import job_queue, shared_mining, workers
from bootstrapping.training import mining


@pytest.fixture
def claim(project, monkeypatch):
    """A running job with another worker at hand, and batches small enough to be shared."""
    monkeypatch.setattr(mining, "_BATCH", 2)
    job_queue.request(project, Job.Kind.BOOTSTRAP)
    workers.report_alive("helper", is_warm=True)
    return job_queue.claim(project.jobs.get().pk, "owner")


def train(armenian, guesser):
    words = [word for word, _ in armenian.vocabulary]
    trained = bootstrapping.train(armenian.pairs, vocabulary=words, preset="fast", guesser=guesser)
    # A model that was saved and loaded may round its last bit the other way.
    proposals = [
        (p.native, p.mined, [(text, round(score, 10)) for text, score in p.answers])
        for p in trained.proposals
    ]
    return proposals, trained.model.to_bytes()


def with_a_helper(claim, help_out):
    """The helper comes by after the owner's first batch."""

    def guess(*arguments):
        for number, guesses in enumerate(shared_mining.guesser(claim)(*arguments)):
            if number == 0:
                help_out(shared_mining.wanting_help())
            yield guesses

    return guess


def test_the_result_is_that_of_one_worker_whether_a_helper_finishes_or_dies(claim, armenian):
    helped = []

    def finish(mining_id):
        shared_mining.help_with(mining_id)
        helped.append(MiningPart.objects.exclude(guesses="").count())

    def take_everything_and_die(mining_id):
        assert MiningPart.objects.filter(mining=mining_id, is_taken=False).update(is_taken=True)

    alone = train(armenian, mining.guess_here)
    assert train(armenian, with_a_helper(claim, finish)) == alone
    assert min(helped) > 0
    assert train(armenian, with_a_helper(claim, take_everything_and_die)) == alone
    assert not SharedMining.objects.exists()


def test_a_helper_leaves_for_a_job_of_its_own(claim, project, training):
    words = [[proposal.native] for proposal in training.proposals]
    guessing = shared_mining.guesser(claim)(training.model, words, lambda: None)
    next(guessing)
    job_queue.request(project, Job.Kind.IMPORT)
    shared_mining.help_with(shared_mining.wanting_help())
    assert not MiningPart.objects.exclude(guesses="").exists()
    guessing.close()
    assert shared_mining.wanting_help() is None
