"""When models are trained, and taken out of use, without anyone asking."""

from datetime import timedelta

import bootstrapping
from annotator.models import Job, Project, RankingFile, Upload
from annotator.models.job import LEARNING, LIVE
from annotator.services.datasets import borrowed, word_lists
from annotator.services.jobs import job_queue
from annotator.services.names import surveys
from annotator.services.training import runs
from bootstrapping.errors import InputError

# Answers that arrive within this time share one quick training.
QUICK_DELAY = timedelta(seconds=15)
# Beyond this size quick training is a long job, which takes its turn among other projects'.
BRIEF_UP_TO_NAMES = 5000
# A project of that size trains this often at most, and a larger one less often in proportion.
LARGE_DELAY = timedelta(minutes=1)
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
        _stop_learning(project)
        return
    # Suggestions start with the model of this size, so nobody should have to wait for it.
    _request_quick(project, names, at_once=not project.model_run_id or names == SUGGEST_FROM_NAMES)
    if _is_worth_mining(project, learnable):
        if project.changes_since_bootstrap >= max(ENOUGH_CHANGES, ENOUGH_SHARE * names):
            _request_bootstrap(project)
        else:
            job_queue.request(project, Job.Kind.BOOTSTRAP, LEFTOVER_DELAY)


def after_new_inputs(project: Project) -> None:
    """Call when the word lists, whose work counts or the settings of mining have changed."""
    replace_outdated_models(project)
    names = _names_to_learn(project)
    if _is_worth_mining(project, names):
        _request_bootstrap(project)
    elif names >= bootstrapping.MIN_PAIRS:
        job_queue.request(project, Job.Kind.RANK)


def after_new_test_set(project: Project) -> None:
    if project.model_run_id:
        _request_quick(project, project.pairs.count_names(), at_once=True)


def replace_outdated_models(project: Project) -> None:
    """A model whose inputs were taken away is not served, here or by those who borrow from here."""
    for learner in (project, *Project.objects.filter(loans__lender__project=project).distinct()):
        if runs.retire_outdated(learner) or _names_to_learn(learner) < bootstrapping.MIN_PAIRS:
            retrain(learner)


def retrain(project: Project) -> None:
    """Call when the models must be made afresh, as when a loan starts or ends."""
    runs.retire_outdated(project)
    names = _names_to_learn(project)
    if names < bootstrapping.MIN_PAIRS:
        _stop_learning(project)
        return
    _request_quick(project, project.pairs.count_names(), at_once=True)
    if _is_worth_mining(project, names):
        _request_bootstrap(project)


def after_quick_training(project: Project) -> None:
    """Questions follow the ranking of a text, so it cannot wait for the next bootstrap."""
    sifted = RankingFile.objects.filter(project=project).values_list("sifted", flat=True).first()
    has_words = word_lists.confirmed(project, Upload.Kind.VOCABULARY).exists()
    is_coming = job_queue.current(project).filter(kind=Job.Kind.BOOTSTRAP).exists()
    if sifted:
        job_queue.request(project, Job.Kind.RANK, RANK_DELAY)
    elif sifted is None and has_words and not is_coming:
        job_queue.request(project, Job.Kind.RANK)


def after_new_types(project: Project) -> None:
    if project.model_run_id:
        job_queue.request(project, Job.Kind.RANK, RANK_DELAY)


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
    """A project that has been mined goes on being, however few the names."""
    return names >= BOOTSTRAP_MIN_NAMES or (
        names >= bootstrapping.MIN_PAIRS
        and runs.published(project).filter(is_bootstrap=True).exists()
    )


def _stop_learning(project: Project) -> None:
    """No training could replace what was learnt from the names that have gone."""
    for job in project.jobs.filter(kind__in=LEARNING, state__in=LIVE):
        job_queue.cancel(job, f"Fewer than {bootstrapping.MIN_PAIRS} names are left.")
    runs.retire_all(project)
    surveys.forget(project)


def _request_quick(project: Project, names: int, *, at_once: bool) -> None:
    """The larger a project, the longer its training takes and the less one answer adds."""
    lent = borrowed.pairs(project).count() if project.loans.exists() else 0
    size = (names + lent) / BRIEF_UP_TO_NAMES
    delay = timedelta() if at_once else max(QUICK_DELAY, LARGE_DELAY * size)
    job_queue.request(project, Job.Kind.QUICK, delay, is_brief=size <= 1)


def _names_to_learn(project: Project) -> int:
    return borrowed.names_to_learn(project, up_to=BOOTSTRAP_MIN_NAMES)


def _request_bootstrap(project: Project) -> None:
    job_queue.request(project, Job.Kind.BOOTSTRAP)
    # Counting from the request keeps the next answer from restarting a job that was cancelled.
    count_from_now(project)
