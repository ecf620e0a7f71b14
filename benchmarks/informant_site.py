"""A project for the informant's benchmarks, set up and trained through the site's services."""

import random
import uuid
from collections.abc import Iterable, Mapping, Sequence

from django.contrib.auth.models import User

from annotator.models import Job, Membership, Project, Prompt, Upload
from annotator.services.access import invitations
from annotator.services.jobs import job_queue
from annotator.services.projects import uploads
from annotator.tasks import WORK
from bootstrapping.files.reading import Reading
from bootstrapping.protocol.letters import letters_to_cover
from bootstrapping.text.english import as_name
from bootstrapping.text.languages import language

PROMPTS = 1500


def by_word(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for native, english in pairs:
        spellings.setdefault(native, []).append(english)
    return spellings


def set_up(
    code: str, spellings: Mapping[str, Sequence[str]], rng: random.Random
) -> tuple[Membership, str]:
    """An informant and their token. The project has no pairs, and asks only what they know."""
    spoken = language(code)
    assert spoken is not None
    project = Project(
        name=spoken.name,
        language_code=spoken.code,
        language_name=spoken.name,
        script=spoken.script,
        alphabet=list(spoken.alphabet),
        preset=Project.Preset.FAST,
        rounds=1,
    )
    project.letters = letters_to_cover(project.orthography)
    project.save()
    user = User.objects.create_user(uuid.uuid4().hex)
    lead = project.members.create(user=user, name="Lead", role=Membership.Role.LEAD)
    words = Reading([(word, 1) for word in spellings], [], [])
    uploads.confirm(uploads.preview(lead, Upload.Kind.VOCABULARY, "Words", words))
    asked = rng.sample(list(spellings.values()), min(PROMPTS, len(spellings)))
    english = [rng.choice(some) for some in asked]
    Prompt.objects.bulk_create(
        Prompt(project=project, english=as_name(name)) for name in dict.fromkeys(english)
    )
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
