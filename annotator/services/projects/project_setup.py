"""Creating a project, and keeping what is derived from its description up to date."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from annotator.models import Membership, Project, Prompt, Proposal, Question, Upload
from annotator.services.annotations import ledger
from annotator.services.common import audit_log, locks
from annotator.services.datasets import coverage, own_names, sheet_names, test_set, word_lists
from annotator.services.training import pipeline, schedule
from bootstrapping.protocol.letters import letters_to_cover, slots_to_ask
from bootstrapping.text.orthography import KEY_RULES
from bootstrapping.text.scripts import in_script

MIN_PROMPTS = 1500
SAMPLED_NAMES = 200
SHAPES_NAMES = {"alphabet", "language_code", "script"}
SHAPES_PROMPTS = {"countries", "target", "language_code", "script"}
SHAPES_MINING = {*SHAPES_NAMES, "preset", "confident_from", *pipeline.OPTIONAL_CONSTRAINTS}


def of(user_id: int | None) -> QuerySet[Project]:
    """Those that the account may open."""
    own = Membership.objects.filter(user=user_id, revoked_at=None)
    return Project.objects.filter(pk__in=own.values("project"))


def create(project: Project, user: User) -> Membership:
    _choose_letters(project, [])
    prompts = _choose_prompts(project, [])  # Slow, so before the transaction.
    with transaction.atomic():
        project.save()
        Prompt.objects.bulk_create(prompts)
        lead = project.members.create(user=user, name=user.username, role=Membership.Role.LEAD)
        schedule.retrain(project)
        return lead


def update(lead: Membership, project: Project, changed: Collection[str]) -> None:
    """Save these fields alone: a worker may have published a run since the project was read."""
    with locks.project_lock(project.pk):
        project.save(update_fields=changed)
        if changed:
            audit_log.note(
                lead, "Changed " + "; ".join(_setting(project, n) for n in sorted(changed))
            )
        if SHAPES_NAMES.intersection(changed):
            _rekey(project)
    if SHAPES_NAMES.intersection(changed):
        refresh_letters(project)
    if SHAPES_PROMPTS.intersection(changed):
        refresh_prompts(project)
    if SHAPES_MINING.intersection(changed):
        schedule.after_new_inputs(project)


def rekey_outdated() -> None:
    """After an upgrade or a restore. Names that now share a key share their verdicts."""
    for project in Project.objects.exclude(key_rules=KEY_RULES):
        with locks.project_lock(project.pk):
            _rekey(project)
            Project.objects.filter(pk=project.pk).update(key_rules=KEY_RULES)
        schedule.after_new_inputs(project)


def refresh_outdated() -> None:
    """After an upgrade or a restore, older projects get the questions that new ones do."""
    for project in Project.objects.filter(slots__isnull=True):
        refresh_prompts(project)
        refresh_letters(project)


def name_outside(project: Project, script: str) -> str | None:
    """One of its names or words, if most of them could not be read in that script."""
    lists = word_lists.confirmed(project, Upload.Kind.VOCABULARY).values_list("report", flat=True)
    names: list[str] = [
        *project.pairs.standing().values_list("native", flat=True)[:SAMPLED_NAMES],
        *project.held_out_pairs.values_list("native", flat=True)[:SAMPLED_NAMES],
        *(word for report in lists for word, _ in report["sample"]),
    ]
    outside = [name for name in names if not in_script(name, script)]
    return outside[0] if 2 * len(outside) > len(names) else None


def refresh_letters(project: Project) -> None:
    """A script without an alphabet takes its letters from the vocabulary."""
    _choose_letters(project, word_lists.vocabulary(project))
    project.save(update_fields=["letters", "slots"])


def refresh_prompts(project: Project) -> None:
    prompts = _choose_prompts(project, word_lists.names_to_ask(project))
    with locks.project_lock(project.pk):
        project.prompts.all().delete()
        Prompt.objects.bulk_create(prompts)


def _rekey(project: Project) -> None:
    key = project.orthography.key
    test_set.rekey(project)
    sheet_names.rekey(project)
    asked = project.questions.filter(kind=Question.Kind.VERIFY)
    proposals = Proposal.objects.filter(run=project.mining_run_id)
    for rows, text, field in ((asked, "text", "subject"), (proposals, "native", "key")):
        for pk, name, old in list(rows.values_list("pk", text, field)):
            if key(name) != old:
                rows.filter(pk=pk).update(**{field: key(name)})
    ledger.rekey(project)
    coverage.recount(project)


def _setting(project: Project, name: str) -> str:
    value = getattr(project, name)
    shown = " ".join(value) if isinstance(value, list) else value
    return f"{name.replace('_', ' ')} to {'the default' if shown is None else shown}"


def _choose_letters(project: Project, vocabulary: list[tuple[str, int]]) -> None:
    orthography, known = project.orthography, own_names.of(project)
    own = [*(word for word, _ in vocabulary), *known.people, *known.towns]
    project.letters = letters_to_cover(orthography, vocabulary)
    slots = slots_to_ask(orthography, project.letters, own, known.abroad)
    project.slots = list(map(coverage.subject_of, slots))


def _choose_prompts(project: Project, lead_names: list[tuple[str, int]]) -> list[Prompt]:
    from bootstrapping.protocol import english  # loads NumPy

    # With room for the names that informants skip.
    count = max(MIN_PROMPTS, 2 * project.target)
    names = english.english_prompts(
        own_names.language(project), project.countries, lead_names, count
    )
    return [Prompt(project=project, english=name) for name in names]
