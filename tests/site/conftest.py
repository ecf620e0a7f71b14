"""The standing cast: a project with its lead, two informants, and an outsider."""

from contextlib import nullcontext
from functools import cache

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

import bootstrapping
from annotator.models import Job, Project, Upload
from annotator.services.jobs import job_queue
from annotator.services.projects import project_setup, uploads
from annotator.services.training import runs
from bootstrapping.protocol import english
from bootstrapping.protocol.demo import demo
from bootstrapping.text.languages import language
from tests.support import services
from tests.support.cast import Informant, Lead, as_tsv
from tests.support.server import Server

_prompts = cache(english.english_prompts)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    if services.ON_SERVICES:
        settings.DATABASES["default"]["PORT"] = services.postgresql().port


@pytest.fixture
def ids_from_one(db):
    """As on SQLite, where a rollback takes them back. Ids seed the choice of questions."""
    if services.ON_SERVICES:
        ours = "FROM pg_class WHERE relkind = 'S' AND relname LIKE 'annotator%'"
        connection.cursor().execute(f"SELECT setval(oid, 1, false) {ours}")


@pytest.fixture
def make_lead(ids_from_one, monkeypatch):
    # The real prompts, chosen once: choosing takes half a second for each project.
    monkeypatch.setattr(
        english,
        "english_prompts",
        lambda spoken, at, names, count: _prompts(spoken, tuple(at), tuple(names), count),
    )

    def make(username, code="hy"):
        spoken = language(code)
        project = Project(
            name=f"{spoken.name} names",
            language_code=spoken.code,
            language_name=spoken.name,
            script=spoken.script,
            alphabet=list(spoken.alphabet),
            countries=list(spoken.countries),
            preset=Project.Preset.FAST,
        )
        user = User.objects.create_user(username, password="a long password")
        member = project_setup.create(project, user)
        project.jobs.all().delete()  # Tests that want the starter model ask for it.
        return Lead(member)

    return make


@pytest.fixture
def lead(make_lead):
    return make_lead("lead")


@pytest.fixture
def outsider(make_lead):
    """The lead of another project."""
    return make_lead("outsider")


@pytest.fixture
def project(lead):
    return lead.project


@pytest.fixture
def informant(lead):
    return Informant.invited_by(lead, "First informant")


@pytest.fixture
def colleague(lead):
    return Informant.invited_by(lead, "Second informant")


@pytest.fixture
def reviewer(lead):
    return lead.recruit("reviewer", "reviewer")


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture(scope="session")
def armenian():
    """Real names: pairs, and words to mine."""
    material = demo()
    material.vocabulary = material.vocabulary[:250]
    return material


@pytest.fixture
def seeded(lead, armenian):
    """The project with pairs and words to mine, before any job has run."""
    for kind, rows in [("vocabulary", armenian.vocabulary), ("pairs", armenian.pairs)]:
        uploads.confirm(uploads.read(lead.member, Upload.Kind(kind), kind, as_tsv(rows)))
    return lead.project


@pytest.fixture(scope="session")
def training(armenian):
    words = [word for word, _ in armenian.vocabulary]
    return bootstrapping.train(armenian.pairs, vocabulary=words, preset="fast")


@pytest.fixture
def mined(seeded, training):
    """The project with a published run. Tests share the one real training behind it."""
    claim = job_queue.claim(seeded.jobs.get(kind=Job.Kind.BOOTSTRAP).pk, "test")
    runs.publish(claim, runs.store(claim, training, "fast", is_bootstrap=True, counts={}))
    seeded.jobs.filter(state=Job.State.QUEUED).delete()
    seeded.refresh_from_db()
    return seeded


@pytest.fixture(autouse=True)
def no_heartbeat_in_a_tests_transaction(monkeypatch):
    """Its thread could not see the job's row, and would stop the job as lost."""
    beating = job_queue._heartbeat
    monkeypatch.setattr(
        job_queue,
        "_heartbeat",
        lambda held: nullcontext() if connection.in_atomic_block else beating(held),
    )


@pytest.fixture
def start_server(tmp_path):
    """Starts real `onoma serve` processes on one data folder."""
    started = []

    def start(*options, **environment):
        started.append(Server(tmp_path, options, environment))
        started[-1].wait_until_up()
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import sync_playwright

    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
