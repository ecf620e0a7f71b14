"""The work of training jobs: gather what people said, call the engine, store the run."""

from __future__ import annotations

from dataclasses import asdict, replace
from functools import partial

import bootstrapping
from annotator.models import Project
from annotator.models.pair import ABOUT_THE_WORD
from annotator.services.datasets import (
    borrowed,
    inputs,
    sheet_names,
    starter,
    test_set,
    verdicts,
    word_lists,
)
from annotator.services.inference import served_models
from annotator.services.jobs import shared_mining
from annotator.services.jobs.job_queue import Claim
from annotator.services.names import labelling, rankings, surveys
from annotator.services.training import learning_curve, reverse_training, runs, schedule

# The rest of a job's progress is scoring and storing the run.
TRAINING_SHARE = 0.9
# The end of that share goes to the model from English.
REVERSE_SHARE = 0.1
# A bootstrap starts by ranking the words.
RANKING_SHARE = 0.15
OPTIONAL_CONSTRAINTS = ("length_ratio", "min_length", "rounds")


def retrain(claim: Claim) -> None:
    """A model that mines nothing, in seconds."""
    _run(claim, Project.Preset.FAST, is_bootstrap=False)
    schedule.after_quick_training(claim.job.project)


def bootstrap(claim: Claim) -> None:
    """The project's full model, and a proposal for each word of its vocabulary."""
    project = claim.job.project
    schedule.count_from_now(project)
    _run(claim, project.preset, is_bootstrap=True)


def find_names(claim: Claim) -> None:
    """Rank the project's words again, and suggest types, with the latest verdicts."""
    project = claim.job.project
    if ranked := _rank(claim, share=1):
        project.refresh_from_db(fields=["mining_run"])
        labelling.label_proposals(project, project.mining_run_id, ranked)
    if model := served_models.newest(project):
        labelling.label_pairs(project, ranked, model)
    with claim.finishing():
        pass


def constraints_of(project: Project, preset: str) -> bootstrapping.Constraints:
    chosen = {name: value for name in OPTIONAL_CONSTRAINTS if (value := getattr(project, name))}
    defaults = bootstrapping.PRESETS[preset].constraints
    return replace(defaults, confidence=project.confident_from, **chosen)


def words_to_mine(project: Project) -> dict[str, int]:
    key = project.orthography.key
    ruled_out = set(project.pairs.filter(state__in=ABOUT_THE_WORD).values_list("key", flat=True))
    held_out = set(test_set.keys(project))
    listed = rankings.vocabulary(project, rankings.current(project))
    return {
        word: count
        for word, count in [*sheet_names.words(project), *listed]
        if (keyed := key(word)) not in ruled_out and not test_set.reveals(keyed, held_out)
    }


def _trainer(project: Project) -> partial[bootstrapping.Training]:
    return partial(
        bootstrapping.train,
        language=starter.language(project),
        starter=starter.pairs(project),
        dictionary=[bootstrapping.WordList(*named) for named in word_lists.english_names(project)],
        orthography=project.orthography,
        borrowed=borrowed.training_pairs(project),
    )


def _rank(claim: Claim, share: float) -> rankings.Ranked | None:
    """`share` is how much of the job this is."""
    project = claim.job.project
    claim.report("Reading the word lists", 0)
    pairs = verdicts.accepted(project)
    surveyed = surveys.up_to_date(
        claim,
        len(pairs) + borrowed.pairs(project).count(),
        lambda: _trainer(project)(pairs, preset=Project.Preset.FAST).model,
        lambda stage, fraction: claim.report(stage, share * TRAINING_SHARE * fraction),
    )
    claim.report("Ranking the words", share * TRAINING_SHARE)
    return rankings.renew(claim, *surveyed) if surveyed else None


def _run(claim: Claim, preset: str, *, is_bootstrap: bool) -> None:
    project = claim.job.project
    first_inputs = inputs.present(project)
    ranked = _rank(claim, RANKING_SHARE) if is_bootstrap else None
    start = RANKING_SHARE if is_bootstrap else 0
    claim.report("Reading the pairs and word lists", start)
    # First, so that a test set which arrives meanwhile is not scored by a model that has seen it.
    edition = test_set.edition(project)
    counts = words_to_mine(project) if is_bootstrap else {}
    pairs = verdicts.accepted(project)
    constraints = constraints_of(project, preset)
    train = _trainer(project)
    turn = TRAINING_SHARE - REVERSE_SHARE
    training = train(
        pairs,
        vocabulary=list(counts),
        preset=preset,
        rejected=verdicts.rejected(project),
        constraints=constraints,
        guesser=shared_mining.guesser(claim),
        progress=lambda stage, done: claim.report(stage, start + (turn - start) * done),
    )
    reverse = reverse_training.train(
        project,
        pairs,
        preset,
        lambda _, done: claim.report(
            "Training the model from English", turn + REVERSE_SHARE * done
        ),
    )
    train_quickly = partial(
        train,
        preset=Project.Preset.FAST,
        progress=lambda *_: claim.report("Measuring the learning curve", TRAINING_SHARE),
    )
    names = len({project.orthography.key(native) for native, _ in pairs})
    has_curve = is_bootstrap and names and training.held_out_kind != "borrowed"
    curve = learning_curve.measure(project, pairs, train_quickly) if has_curve else []
    run = runs.store(
        claim,
        training,
        preset,
        is_bootstrap=is_bootstrap,
        counts=counts,
        first_inputs=first_inputs,
        names=names,
        constraints=asdict(constraints) if is_bootstrap else {},
        curve=curve,
        test_score=test_set.score(project, training.model, edition),
    )
    reverse.file_id = run.pk
    reverse.save()
    if ranked:
        labelling.label_proposals(project, run.pk, ranked)
    if is_bootstrap:
        labelling.label_pairs(project, ranked, training.model)
    runs.publish(claim, run)
