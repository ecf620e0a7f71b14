"""Which workers are alive."""

import logging
import os
import socket
from datetime import timedelta
from typing import Literal

from django.db import Error
from django.db.models import QuerySet
from django.utils import timezone

from annotator.models import Job, Worker
from annotator.services.jobs import job_queue

logger = logging.getLogger(__name__)

SILENT_AFTER = timedelta(seconds=30)


def name_of(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def own_name() -> str:
    return name_of(os.getpid())


def report_alive(name: str, *, is_warm: bool) -> None:
    Worker.objects.update_or_create(
        name=name, defaults={"seen_at": timezone.now(), "is_warm": is_warm}
    )


def retire(name: str, *, crashed: bool) -> None:
    """Hand a stopped worker's job on now, rather than when its heartbeat goes stale."""
    try:
        Worker.objects.filter(name=name).delete()
        job_queue.release(Job.objects.filter(state=Job.State.RUNNING, worker=name), crashed=crashed)
    except Error as error:
        logger.warning("The jobs of %s must wait to go stale: %s", name, error)


def status() -> Literal["absent", "warming", "ready"]:
    warmth = list(_alive().values_list("is_warm", flat=True))
    if not warmth:
        return "absent"
    return "ready" if any(warmth) else "warming"


def has_colleague(name: str) -> bool:
    return _alive().exclude(name=name).exists()


def forget_silent() -> None:
    """One that speaks again gets a new row."""
    Worker.objects.filter(seen_at__lt=timezone.now() - SILENT_AFTER).delete()


def _alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=timezone.now() - SILENT_AFTER)
