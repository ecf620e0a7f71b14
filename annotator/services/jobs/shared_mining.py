"""Sharing out the guessing of a large vocabulary among workers.

The job's own worker goes through the batches from the front, and idle workers take them from the
back. It waits for nobody: a batch that was taken and is not finished, it guesses itself.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from django.db import DatabaseError
from django.db.models import QuerySet

import bootstrapping
from annotator.models import Job, MiningPart, SharedMining
from annotator.services.jobs import fair_share, job_queue, workers
from bootstrapping.runtime.parallel import in_parallel

if TYPE_CHECKING:
    from bootstrapping.training.mining import Guesser
    from bootstrapping.whole_names.speller import NameHypothesis

logger = logging.getLogger(__name__)

# Fewer are done before another worker has loaded the model.
MIN_BATCHES = 10


def guesser(claim: job_queue.Claim) -> Guesser:
    return partial(_guess, claim)


def wanting_help() -> int | None:
    return _untaken().values_list("mining", flat=True).first()


def help_with(mining_id: int) -> None:
    """Guess batches until none is left, or until this worker is wanted for a job."""
    mining = SharedMining.objects.filter(pk=mining_id).first()
    if mining is None or not _untaken().filter(mining=mining_id).exists():
        return
    model = bootstrapping.Model.from_bytes(bytes(mining.model))
    parts = iter(partial(_take_last, mining_id), None)
    done = 0
    for pk, guesses in in_parallel(lambda part: (part.pk, model.hypotheses(part.words)), parts):
        done += MiningPart.objects.filter(pk=pk).update(guesses=json.dumps(guesses))
    logger.info("Guessed %d batches for job %d", done, mining.job_id)


def forget_abandoned() -> None:
    SharedMining.objects.exclude(job__state=Job.State.RUNNING).only("pk").delete()


def _guess(
    claim: job_queue.Claim,
    model: bootstrapping.Model,
    batches: Sequence[list[str]],
    while_waiting: Callable[[], None],
) -> Iterator[list[list[NameHypothesis]]]:
    from bootstrapping.whole_names.speller import NameHypothesis  # loads NumPy

    if len(batches) < MIN_BATCHES or not workers.has_colleague(claim.job.worker):
        yield from in_parallel(model.hypotheses, batches, while_waiting)
        return
    data = model.to_bytes()
    with claim.holding():
        mining, parts = _offer(claim.job, data, batches)

    def finish(item: tuple[list[str], str]) -> list[list[NameHypothesis]]:
        words, guessed = item
        if not guessed:
            return model.hypotheses(words)
        return [list(map(NameHypothesis.from_json, some)) for some in json.loads(guessed)]

    try:
        yield from in_parallel(finish, ((p.words, _take_back(p)) for p in parts), while_waiting)
    finally:
        with suppress(DatabaseError):  # What is left is tidied away later.
            mining.delete()


def _offer(
    job: Job, model: bytes, batches: Sequence[list[str]]
) -> tuple[SharedMining, list[MiningPart]]:
    # An attempt that crashed may have left its own.
    SharedMining.objects.filter(job=job).only("pk").delete()
    mining = SharedMining.objects.create(job=job, model=model)
    parts = [MiningPart(mining=mining, words=words) for words in batches]
    return mining, MiningPart.objects.bulk_create(parts, batch_size=100)


def _take_back(part: MiningPart) -> str:
    """Another worker's guesses, if they are there by now."""
    row = MiningPart.objects.filter(pk=part.pk)
    if row.filter(is_taken=False).update(is_taken=True):
        return ""
    return row.values_list("guesses", flat=True).first() or ""


def _take_last(mining_id: int) -> MiningPart | None:
    while not job_queue.stopping.is_set() and not fair_share.is_any_long_one_ready():
        part = _untaken().filter(mining=mining_id).last()
        if not part or MiningPart.objects.filter(pk=part.pk, is_taken=False).update(is_taken=True):
            return part
    return None


def _untaken() -> QuerySet[MiningPart]:
    return MiningPart.objects.filter(is_taken=False, mining__job__state=Job.State.RUNNING)
