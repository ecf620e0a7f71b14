"""Storing a run out of sight, publishing it at a stroke, and clearing away what it replaces."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Mapping

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

import bootstrapping
from annotator.models import Job, ModelFile, Project, Proposal, Run
from annotator.services.jobs import Claim
from bootstrapping.text.english import fold_english

BATCH = 1000
# SQLite's writers poll for the lock; without a gap between batches an answer could wait long.
PAUSE_SECONDS = 0.02
MAX_SUSPECTS = 100


def store(
    claim: Claim,
    training: bootstrapping.Training,
    preset: str,
    *,
    is_bootstrap: bool,
    counts: Mapping[str, int],
) -> Run:
    project = claim.job.project
    run = project.runs.create(
        job=claim.job,
        is_bootstrap=is_bootstrap,
        preset=preset,
        names=project.pairs.count_names(),
        accuracy=training.accuracy,
        held_out=training.held_out,
        words=len(training.proposals),
        mined=len(training.mined),
        rounds=[round_._asdict() for round_ in training.rounds],
        best_round=training.best_round,
        suspects=[suspect._asdict() for suspect in training.suspects[:MAX_SUSPECTS]],
    )
    ModelFile.objects.create(run=run, data=training.model.to_bytes())
    key = project.orthography.key
    for start in range(0, len(training.proposals), BATCH):
        claim.report("Saving the mined pairs", 0.95 + 0.05 * start / len(training.proposals))
        Proposal.objects.bulk_create(
            _as_row(run, proposal, key(proposal.native), counts.get(proposal.native, 1))
            for proposal in training.proposals[start : start + BATCH]
        )
        time.sleep(PAUSE_SECONDS)
    return run


def publish(claim: Claim, run: Run) -> None:
    try:
        with claim.finishing():
            project = Project.objects.select_for_update().get(pk=run.project_id)
            run.published_at = timezone.now()
            run.save(update_fields=["published_at"])
            if run.is_bootstrap:
                project.mining_run = run
            project.model_run = _better(project.mining_run, _latest_quick(project))
            project.save(update_fields=["mining_run", "model_run"])
    finally:
        prune(run.project_id)


def prune(project_id: int) -> None:
    """Delete the models and proposals that nothing can reach. A run's own figures stay."""
    runs = Run.objects.filter(project=project_id)
    # Listed before the pointers are read, so that a run published in between is not among them.
    settled = list(
        runs.exclude(Q(published_at=None) & Q(job__state=Job.State.RUNNING))
        .filter(Exists(ModelFile.objects.filter(run=OuterRef("pk"))))
        .values_list("pk", flat=True)
    )
    project = Project.objects.get(pk=project_id)
    quick = _latest_quick(project)
    in_use = {project.model_run_id, project.mining_run_id, quick and quick.pk}
    for run_id in set(settled) - in_use:
        batch = Proposal.objects.filter(run=run_id).values("pk")[: 5 * BATCH]
        while Proposal.objects.filter(pk__in=batch).delete()[0]:
            time.sleep(PAUSE_SECONDS)
        ModelFile.objects.filter(run=run_id).delete()
        runs.filter(pk=run_id, published_at=None).delete()


def _latest_quick(project: Project) -> Run | None:
    published = project.runs.filter(is_bootstrap=False).exclude(published_at=None)
    return published.order_by("-pk").first()


def _better(bootstrapped: Run | None, quick: Run | None) -> Run | None:
    """A quick model is used only where it knows more names and also scores higher."""
    if bootstrapped and quick:
        wins = quick.names > bootstrapped.names and quick.accuracy > bootstrapped.accuracy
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
        priority=_lesson(confidence, count),
        lot=random.random(),
    )


def _lesson(confidence: float, count: int) -> float:
    """An answer teaches most where the model is torn, and a little more for a common word."""
    return confidence * (1 - confidence) * (1 + math.log10(max(count, 1)) / 10)
