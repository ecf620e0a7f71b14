"""The work of training jobs: gather what people said, call the engine, store the run."""

from __future__ import annotations

from dataclasses import replace

import bootstrapping
from annotator.models import Project
from annotator.models.pair import ABOUT_THE_WORD
from annotator.services import rejections, runs, schedule, word_lists
from annotator.services.jobs import Claim

# The rest of a job's progress is storing the run.
TRAINING_SHARE = 0.95


def retrain(claim: Claim) -> None:
    """A model of the human pairs alone, in seconds."""
    training = _train(claim, Project.Preset.FAST, [])
    run = runs.store(claim, training, Project.Preset.FAST, is_bootstrap=False, counts={})
    runs.publish(claim, run)


def bootstrap(claim: Claim) -> None:
    """The project's full model, and a proposal for each word of its vocabulary."""
    project = claim.job.project
    schedule.count_from_now(project)
    counts = words_to_mine(project)
    training = _train(claim, project.preset, list(counts))
    run = runs.store(claim, training, project.preset, is_bootstrap=True, counts=counts)
    runs.publish(claim, run)


def _train(claim: Claim, preset: str, vocabulary: list[str]) -> bootstrapping.Training:
    project = claim.job.project
    claim.report("Reading the pairs and word lists", 0)
    defaults = bootstrapping.PRESETS[preset].constraints
    return bootstrapping.train(
        list(project.pairs.accepted().order_by("pk").values_list("native", "english")),
        vocabulary=vocabulary,
        dictionary=[bootstrapping.WordList(*named) for named in word_lists.english_names(project)],
        preset=preset,
        orthography=project.orthography,
        rejected=rejections.pairs(project),
        constraints=replace(defaults, confidence=project.confident_from),
        progress=lambda stage, fraction: claim.report(stage, TRAINING_SHARE * fraction),
    )


def words_to_mine(project: Project) -> dict[str, int]:
    key = project.orthography.key
    ruled_out = set(project.pairs.filter(state__in=ABOUT_THE_WORD).values_list("key", flat=True))
    return {word: n for word, n in word_lists.vocabulary(project) if key(word) not in ruled_out}
