"""When models are trained without anyone asking."""

from datetime import timedelta

import bootstrapping
from annotator.models import Job, Project, RankingFile, Upload
from annotator.services import borrowed, jobs, word_lists
from bootstrapping.errors import InputError

# Answers that arrive within this time share one quick training.
QUICK_DELAY = timedelta(seconds=15)
# A model that knows fewer names wastes more reading than it saves typing.
SUGGEST_FROM_NAMES = 20
# A bootstrap starts at once when enough is new, and otherwise picks up the last few answers later.
BOOTSTRAP_MIN_NAMES = 30
ENOUGH_CHANGES = 25
ENOUGH_SHARE = 0.2
LEFTOVER_DELAY = timedelta(minutes=30)
# Verdicts that arrive within this time share one new ranking.
RANK_DELAY = timedelta(seconds=30)


def after_changes(project: Project, changes: int) -> None:
    """Call with the project locked, when pairs that training reads have changed."""
    project.changes_since_bootstrap += changes
    project.save(update_fields=["changes_since_bootstrap"])
    names = project.pairs.count_names()
    learnable = names if names >= BOOTSTRAP_MIN_NAMES else _names_to_learn(project)
    if learnable < bootstrapping.MIN_PAIRS:
        return
    # Suggestions start with the model of this size, so nobody should have to wait for it.
    is_awaited = not project.model_run_id or names == SUGGEST_FROM_NAMES
    jobs.request(project, Job.Kind.QUICK, timedelta() if is_awaited else QUICK_DELAY)
    if _is_worth_mining(project, learnable):
        if project.changes_since_bootstrap >= max(ENOUGH_CHANGES, ENOUGH_SHARE * names):
            _request_bootstrap(project)
        else:
            jobs.request(project, Job.Kind.BOOTSTRAP, LEFTOVER_DELAY)


def after_new_inputs(project: Project) -> None:
    """Call when the word lists or the settings of mining have changed."""
    names = _names_to_learn(project)
    if _is_worth_mining(project, names):
        _request_bootstrap(project)
    elif names >= bootstrapping.MIN_PAIRS:
        jobs.request(project, Job.Kind.RANK)


def after_quick_training(project: Project) -> None:
    """Questions follow the ranking of a text, so it cannot wait for the next bootstrap."""
    sifted = RankingFile.objects.filter(project=project).values_list("sifted", flat=True).first()
    has_words = word_lists.confirmed(project, Upload.Kind.VOCABULARY).exists()
    is_coming = jobs.current(project).filter(kind=Job.Kind.BOOTSTRAP).exists()
    if sifted:
        jobs.request(project, Job.Kind.RANK, RANK_DELAY)
    elif sifted is None and has_words and not is_coming:
        jobs.request(project, Job.Kind.RANK)


def after_new_loans(project: Project) -> None:
    """Call when a loan starts or ends."""
    names = _names_to_learn(project)
    if names >= bootstrapping.MIN_PAIRS:
        jobs.request(project, Job.Kind.QUICK)
        if _is_worth_mining(project, names):
            _request_bootstrap(project)


def after_new_types(project: Project) -> None:
    if project.model_run_id:
        jobs.request(project, Job.Kind.RANK, RANK_DELAY)


def bootstrap_now(project: Project) -> None:
    names = _names_to_learn(project)
    if names < bootstrapping.MIN_PAIRS:
        raise InputError(
            f"Training needs at least {bootstrapping.MIN_PAIRS} different names, "
            f"and this project has {names}."
        )
    _request_bootstrap(project)


def count_from_now(project: Project) -> None:
    Project.objects.filter(pk=project.pk).update(changes_since_bootstrap=0)


def _is_worth_mining(project: Project, names: int) -> bool:
    """An earlier run is replaced however few the names, or what it learnt would stay in use."""
    return names >= (bootstrapping.MIN_PAIRS if project.mining_run_id else BOOTSTRAP_MIN_NAMES)


def _names_to_learn(project: Project) -> int:
    return borrowed.names_to_learn(project, up_to=BOOTSTRAP_MIN_NAMES)


def _request_bootstrap(project: Project) -> None:
    jobs.request(project, Job.Kind.BOOTSTRAP)
    # Counting from the request keeps the next answer from restarting a job that was cancelled.
    count_from_now(project)
