"""A project for the informant's benchmarks, set up and trained through the site's services."""

import uuid
from collections.abc import Iterable

from django.contrib.auth.models import User

from annotator.models import Job, Membership, Project, Upload
from annotator.services.access import invitations
from annotator.services.jobs import job_queue
from annotator.services.projects import project_setup, uploads
from annotator.tasks import WORK
from bootstrapping.files.reading import Reading
from bootstrapping.text.languages import language


def by_word(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for native, english in pairs:
        spellings.setdefault(native, []).append(english)
    return spellings


def set_up(code: str, words: Iterable[str]) -> tuple[Membership, str]:
    """An informant and their token, in a new project that has these words and no pairs."""
    spoken = language(code)
    assert spoken is not None
    project = Project(
        name=spoken.name,
        language_code=spoken.code,
        language_name=spoken.name,
        script=spoken.script,
        alphabet=list(spoken.alphabet),
        countries=list(spoken.countries),
        preset=Project.Preset.FAST,
        rounds=1,
    )
    lead = project_setup.create(project, User.objects.create_user(uuid.uuid4().hex))
    listed = Reading([(word, 1) for word in words], [], [])
    uploads.confirm(uploads.preview(lead, Upload.Kind.VOCABULARY, "Words", listed))
    return invitations.invite(project, "Player")


def run_job(project: Project, kind: Job.Kind) -> None:
    """As a worker would, but at once."""
    job_queue.request(project, kind)
    job = project.jobs.get(kind=kind, state=Job.State.QUEUED)
    job_queue.run(job.pk, "benchmark", WORK)
    job.refresh_from_db()
    if job.state != Job.State.DONE:
        raise RuntimeError(f"{job} failed: {job.message}")
    project.refresh_from_db()
