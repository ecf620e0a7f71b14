"""Storing a run out of sight, publishing it at a stroke, and clearing away what it replaces."""

from __future__ import annotations

import math
import random
from collections.abc import Collection, Mapping
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

import bootstrapping
from annotator.models import Job, Membership, ModelFile, Project, Proposal, Run
from annotator.services.common import audit_log, locks
from annotator.services.datasets import inputs, mined_pairs, test_set
from annotator.services.jobs import sheet_jobs
from annotator.services.jobs.job_queue import Claim, Interrupted
from bootstrapping.errors import InputError
from bootstrapping.runtime.parallel import batched
from bootstrapping.text.english import fold_english

BATCH = 250
MAX_SUSPECTS = 100
# How many models from training and mining stay to be restored. Each takes a few megabytes.
KEPT_MODELS = 5
# How many runs keep their figures, of the quick ones and of the full ones.
KEPT_RUNS = 200
# An accuracy on fewer names than this is mostly chance.
COMPARED_FROM = 20


def store(
    claim: Claim,
    training: bootstrapping.Training,
    preset: str,
    *,
    is_bootstrap: bool,
    counts: Mapping[str, int],
    first_inputs: Collection[str] = (),
    **figures: Any,
) -> Run:
    """`figures` are fields of the run that the training does not hold.

    It may have read whatever was there when it began, `first_inputs`, or has come since.
    """
    project = claim.job.project
    run = Run(
        project=project,
        job=claim.job,
        is_bootstrap=is_bootstrap,
        preset=preset,
        accuracy=training.accuracy,
        held_out=training.held_out,
        scored_on=training.held_out_kind,
        is_unlike_words=training.is_unlike_vocabulary,
        words=len(training.proposals),
        mined=len(training.mined),
        rounds=[round_._asdict() for round_ in training.rounds],
        best_round=training.best_round,
        correspondences=training.model.correspondences(),
        suspects=[suspect._asdict() for suspect in training.suspects[:MAX_SUSPECTS]],
        inputs=sorted(inputs.present(project).union(first_inputs)),
        **{"names": project.pairs.count_names(), **figures},
    )
    data = training.model.to_bytes()
    with claim.holding():
        run.save()
        ModelFile.objects.create(run=run, data=data)
    key = project.orthography.key
    for done, batch in enumerate(batched(training.proposals, BATCH)):
        claim.report("Saving the mined pairs", 0.95 + 0.05 * done * BATCH / len(training.proposals))
        rows = [
            _as_row(run, proposal, key(proposal.native), counts.get(proposal.native, 1))
            for proposal in batch
        ]
        with locks.yield_to_writers():
            Proposal.objects.bulk_create(rows)
    if connection.vendor == "postgresql" and len(training.proposals) > BATCH:
        # Or questions would be planned for the table as it was, until the server gets round to it.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {Proposal._meta.db_table}")
    return run


def publish(claim: Claim, run: Run) -> None:
    try:
        with claim.finishing():
            project = locks.project(run.project_id)
            if not inputs.allowed(project).issuperset(run.inputs):
                raise Interrupted  # The job starts again, with what is left.
            run.published_at = timezone.now()
            run.number = project.runs.aggregate(last=Max("number"))["last"] + 1
            run.save(update_fields=["published_at", "number"])
            if run.is_bootstrap:
                project.mining_run = run
                project.save(update_fields=["mining_run"])
                mined_pairs.settle(project, project.pairs.values_list("key", flat=True))
                mined_pairs.settle(project, test_set.keys(project))
            if not project.is_model_pinned:
                _use(project, _best(project), is_pinned=False)
    finally:
        prune(run.project_id)


@transaction.atomic
def restore(lead: Membership, run: Run) -> None:
    """Put an earlier model in use, and keep it there whatever is trained later."""
    project = locks.project(run.project_id)
    if not ModelFile.objects.filter(run=run).exists():
        raise InputError(f"The model of run {run.number} is no longer kept.")
    _use(project, run, is_pinned=True)
    audit_log.note(lead, f"Restored the model of run {run.number}")


@transaction.atomic
def follow_newest(lead: Membership) -> None:
    project = locks.project(lead.project_id)
    if project.is_model_pinned:
        _use(project, _best(project), is_pinned=False)
        audit_log.note(lead, "Went back to the newest model")


def retire_outdated(project: Project) -> bool:
    """Stop serving whatever was learnt from an input that has been taken away, if anything was."""
    learnt = list(_kept(project).values_list("pk", "inputs"))
    allowed = inputs.allowed(project) if learnt else set()
    if outdated := [pk for pk, read in learnt if not allowed.issuperset(read)]:
        _retire(project, outdated)
    return bool(outdated)


def retire_larger(project: Project, names: int) -> bool:
    """Stop serving whatever was learnt mostly from names that have since been refused."""
    larger = _kept(project).filter(names__gt=2 * names + COMPARED_FROM)
    if outdated := list(larger.values_list("pk", flat=True)):
        _retire(project, outdated)
    return bool(outdated)


def prune(project_id: int) -> None:
    """Delete the proposals and models that are no longer kept. A run's own figures stay."""
    runs = Run.objects.filter(project=project_id)
    # Listed before the pointers are read, so that a run published in between is not among them.
    settled = runs.exclude(Q(published_at=None) & Q(job__state=Job.State.RUNNING))
    with_files = set(settled.filter(file__isnull=False).values_list("pk", flat=True))
    has_proposals = Exists(Proposal.objects.filter(run=OuterRef("pk")))
    with_proposals = set(settled.filter(has_proposals).values_list("pk", flat=True))
    with transaction.atomic():
        # Locked, so that a model cannot go while it is being restored.
        project = locks.project(project_id)
        full = _kept(project).filter(is_bootstrap=True).values_list("pk", flat=True)
        quick = _latest_quick(project)
        dropped = with_files - {project.model_run_id, quick and quick.pk, *full[:KEPT_MODELS]}
        _delete_models(dropped)
    for run_id in with_proposals - {project.mining_run_id}:
        batch = Proposal.objects.filter(run=run_id).values("pk")[:BATCH]
        deleted = 1
        while deleted:
            with locks.yield_to_writers():
                deleted, _ = Proposal.objects.filter(pk__in=batch).delete()
    runs.filter(pk__in=with_files | with_proposals, published_at=None).delete()


def forget_old(project_id: int) -> None:
    """Delete the oldest runs, except those whose model is still kept."""
    for is_bootstrap in (False, True):
        runs = Run.objects.filter(project=project_id, is_bootstrap=is_bootstrap)
        shown = runs.exclude(published_at=None).order_by("-pk")
        if newest_old := shown.values_list("pk", flat=True)[KEPT_RUNS:].first():
            with locks.project_lock(project_id):
                shown.filter(pk__lte=newest_old, file=None, proposals=None).only("pk").delete()


def published(project: Project) -> QuerySet[Run]:
    """Newest first."""
    runs = project.runs.exclude(published_at=None).order_by("-number", "-pk")
    return runs.defer("correspondences", "suspects", "inputs")


def _kept(project: Project) -> QuerySet[Run]:
    return published(project).filter(file__isnull=False)


@transaction.atomic
def _retire(project: Project, run_ids: list[int]) -> None:
    """Their figures stay. Their proposals are out of sight at once, and are pruned later."""
    locked = locks.project(project.pk)
    _delete_models(run_ids)
    if locked.mining_run_id in run_ids:
        locked.mining_run = None
        locked.save(update_fields=["mining_run"])
    if locked.model_run_id in run_ids:
        _use(locked, _best(locked), is_pinned=False)
    project.refresh_from_db(fields=["model_run", "mining_run", "is_model_pinned"])


def _delete_models(run_ids: Collection[int]) -> None:
    ModelFile.objects.filter(run__in=run_ids).only("pk").delete()
    Run.objects.filter(pk__in=run_ids).update(suspects=[], correspondences={}, inputs=[])


def _use(project: Project, run: Run | None, *, is_pinned: bool) -> None:
    is_new = run is not None and run.pk != project.model_run_id
    project.model_run, project.is_model_pinned = run, is_pinned
    project.save(update_fields=["model_run", "is_model_pinned"])
    if is_new:
        sheet_jobs.request(project)
        sheet_jobs.request_matching(project)


def _latest_quick(project: Project) -> Run | None:
    return _kept(project).filter(is_bootstrap=False).first()


def _best(project: Project) -> Run | None:
    """A quick model is used only where it knows more names and does not score lower."""
    bootstrapped = _kept(project).filter(is_bootstrap=True).first()
    quick = _latest_quick(project)
    if bootstrapped and quick:
        is_comparable = (
            bootstrapped.held_out >= COMPARED_FROM and quick.scored_on == bootstrapped.scored_on
        )
        scores_higher = quick.accuracy > bootstrapped.accuracy or not is_comparable
        wins = quick.names > bootstrapped.names and scores_higher
        return quick if wins else bootstrapped
    return bootstrapped or quick


def _as_row(run: Run, proposal: bootstrapping.Proposal, key: str, count: int) -> Proposal:
    english, confidence = proposal.answers[0] if proposal.answers else ("", 0.0)
    return Proposal(
        run=run,
        native=proposal.native,
        key=key,
        count=min(count, 2**62),
        english=english,
        folded=fold_english(english),
        confidence=round(confidence, 4),
        answers=[[spelling, round(score, 4)] for spelling, score in proposal.answers],
        is_mined=proposal.mined,
        checks=[[check.name, bool(check.passed), check.detail] for check in proposal.checks],
        priority=_priority(confidence, count),
        random_key=random.random(),
    )


def _priority(confidence: float, count: int) -> float:
    """An answer teaches most where the model is torn, and a little more for a common word."""
    return confidence * (1 - confidence) * (1 + math.log10(max(count, 1)) / 10)
