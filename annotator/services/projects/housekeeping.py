"""Deleting what nobody needs any more, so that disk use stays bounded. Never what people said."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from annotator.models import Project
from annotator.services.jobs import job_queue, shared_mining, workers
from annotator.services.projects import sheet_uploads, uploads
from annotator.services.training import runs, schedule


def tidy() -> None:
    for project in Project.objects.all():
        # What a request or a job left undone when it was cut short.
        uploads.resume(project)
        schedule.replace_outdated_models(project)
        uploads.drop_old_previews(project)
        sheet_uploads.drop_old_previews(project)
        runs.prune(project.pk)
        runs.forget_old(project.pk)
        job_queue.forget_old(project.pk)
    shared_mining.forget_abandoned()
    workers.forget_silent()
    SessionStore.clear_expired()
    _drop_consumed_messages()


def _drop_consumed_messages() -> None:
    """Redis does this itself. The SQLite broker only hides them."""
    if not settings.REDIS_URL and settings.BROKER_FILE.exists():
        with closing(sqlite3.connect(settings.BROKER_FILE)) as broker, broker:
            if broker.execute("SELECT 1 FROM sqlite_master WHERE name='kombu_message'").fetchone():
                broker.execute("DELETE FROM kombu_message WHERE NOT visible")
