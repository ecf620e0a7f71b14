"""When models are trained, and taken out of use, without anyone asking."""

from datetime import timedelta

from annotator.models import Job, Project, RankingFile, Upload
from annotator.services.datasets import borrowed, sheet_names, word_lists
from annotator.services.jobs import job_queue, sheet_jobs
from annotator.services.training import runs

# Answers that arrive within this time share one quick training.
QUICK_DELAY = timedelta(seconds=15)
# Beyond this size quick training is a long job, which takes its turn among other projects'.
BRIEF_UP_TO_NAMES = 5000
# A project of that size trains this often at most, and a larger one less often in proportion.
LARGE_DELAY = timedelta(minutes=1)
# With no words to mine, a full model is worth its time from this many names.
BOOTSTRAP_MIN_NAMES = 30
# A bootstrap starts at once when enough is new, and otherwise picks up the last few answers later.
ENOUGH_CHANGES = 25
ENOUGH_SHARE = 0.2
LEFTOVER_DELAY = timedelta(minutes=30)
# Verdicts that arrive within this time share one new ranking.
RANK_DELAY = timedelta(seconds=30)


def after_changes(project: Project, changes: int) -> None:
    """Call with the project locked, when pairs that training reads have changed."""
    project.changes_since_bootstrap += changes
    project.save(update_fields=["changes_since_bootstrap"])
    sheet_jobs.request(project)
    names = project.pairs.count_names()
    if runs.retire_larger(project, names):
        retrain(project)
        return
    _request_quick(project, names, at_once=not project.model_run_id)
    if names >= BOOTSTRAP_MIN_NAMES or _is_worth_mining(project):
        if project.changes_since_bootstrap >= max(ENOUGH_CHANGES, ENOUGH_SHARE * names):
            bootstrap_now(project)
        else:
            job_queue.request(project, Job.Kind.BOOTSTRAP, LEFTOVER_DELAY)


def after_new_inputs(project: Project) -> None:
    """Call when the word lists, whose work counts or the settings of mining have changed."""
    replace_outdated_models(project)
    if not project.model_run_id:
        _request_quick(project, project.pairs.count_names(), at_once=True)
    if _is_worth_mining(project):
        bootstrap_now(project)


def after_new_test_set(project: Project) -> None:
    if project.model_run_id:
        _request_quick(project, project.pairs.count_names(), at_once=True)


def replace_outdated_models(project: Project) -> None:
    """A model whose inputs were taken away is not served, here or by those who borrow from here."""
    for learner in (project, *Project.objects.filter(loans__lender__project=project).distinct()):
        if runs.retire_outdated(learner):
            retrain(learner)


def retrain(project: Project) -> None:
    """Call when the models must be made afresh, as for a new project or when a loan starts."""
    runs.retire_outdated(project)
    _request_quick(project, project.pairs.count_names(), at_once=True)
    if _is_worth_mining(project):
        bootstrap_now(project)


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
    job_queue.request(project, Job.Kind.BOOTSTRAP)
    # Counting from the request keeps the next answer from restarting a job that was cancelled.
    count_from_now(project)


def count_from_now(project: Project) -> None:
    Project.objects.filter(pk=project.pk).update(changes_since_bootstrap=0)


def _is_worth_mining(project: Project) -> bool:
    """A project that has been mined goes on being, however few the names."""
    return (
        word_lists.confirmed(project, Upload.Kind.VOCABULARY).exists()
        or sheet_names.has_words(project)
        or borrowed.names_to_learn(project, up_to=BOOTSTRAP_MIN_NAMES) >= BOOTSTRAP_MIN_NAMES
        or runs.published(project).filter(is_bootstrap=True).exists()
    )


def _request_quick(project: Project, names: int, *, at_once: bool) -> None:
    """The larger a project, the longer its training takes and the less one answer adds."""
    lent = borrowed.pairs(project).count() if project.loans.exists() else 0
    size = (names + lent) / BRIEF_UP_TO_NAMES
    delay = timedelta() if at_once else max(QUICK_DELAY, LARGE_DELAY * size)
    job_queue.request(project, Job.Kind.QUICK, delay, is_brief=size <= 1)
