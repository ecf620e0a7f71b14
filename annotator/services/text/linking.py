"""Linking mentions to a project's titles.

A worker builds the index and leaves a copy in the database. Requests only open it, from their
machine's cache or else from that copy. Only a copy that an earlier release left makes them build.
"""

from __future__ import annotations

import io
import threading
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

from django.db.models import QuerySet

from annotator.models import Job, Project, TitleIndexFile, Upload
from annotator.services.datasets import word_lists
from annotator.services.inference import served_models
from annotator.services.jobs import job_queue
from bootstrapping.errors import InputError

if TYPE_CHECKING:
    from bootstrapping.linking import Link, TitleIndex

TOP = 20

_rebuilding = threading.Lock()


class NotIndexed(InputError):
    """No worker has built the index yet."""


def title_lists(project: Project) -> QuerySet[Upload]:
    return word_lists.confirmed(project, Upload.Kind.TITLES).defer("packed_items", "report")


def link(project: Project, mentions: Sequence[str], top: int = TOP) -> list[list[Link]]:
    """Each mention's titles, best first."""
    from bootstrapping.linking import Linker  # loads NumPy

    uploads = list(title_lists(project))
    if not uploads:
        raise InputError("The project has no titles to link to. A lead can upload a list.")
    model = served_models.in_use(project)
    return list(Linker(model, _open(project, uploads)).link_all(mentions, top))


def build_index(claim: job_queue.Claim) -> None:
    import numpy as np

    from bootstrapping.linking import Linker
    from bootstrapping.linking.index import LAYOUT
    from bootstrapping.runtime.cache import cached

    project = claim.job.project
    file = None
    if uploads := list(title_lists(project)):
        claim.report("Reading and indexing", 0.1)
        key, index = _key(uploads), _build(uploads)
        arrays: dict[str, Any] = cached(LAYOUT, key, _no_room)
        packed = io.BytesIO()
        np.savez(packed, **arrays)
        data = zlib.compress(packed.getbuffer(), level=1)
        file = TitleIndexFile(project.pk, kind=LAYOUT, key=key, data=data)
        if model := served_models.newest(project):
            claim.report("Trying the index", 0.8)
            # This compiles the search, so that the first request need not.
            Linker(model, index).link(index[0])
    with claim.finishing():
        TitleIndexFile.objects.filter(project=project).delete()
        if file:
            file.save(force_insert=True)


def _key(uploads: Sequence[Upload]) -> str:
    from bootstrapping.runtime.cache import content_hash

    # An upload never changes, and no two share an act, so the key needs none of the titles.
    return content_hash(*(upload.act.bytes for upload in uploads))


def _build(uploads: Sequence[Upload]) -> TitleIndex:
    from bootstrapping.linking import TitleIndex

    return TitleIndex(_key(uploads), lambda: (title for each in uploads for title in each.items()))


def _open(project: Project, uploads: Sequence[Upload]) -> TitleIndex:
    import numpy as np

    from bootstrapping.linking import TitleIndex
    from bootstrapping.linking.index import LAYOUT
    from bootstrapping.runtime.cache import cached

    key = _key(uploads)
    with suppress(NotIndexed):
        return TitleIndex(key, _refuse)
    stored = TitleIndexFile.objects.filter(project=project, key=key)
    if file := stored.filter(kind=LAYOUT).first():
        cached(LAYOUT, key, lambda: dict(np.load(io.BytesIO(zlib.decompress(file.data)))))
        return TitleIndex(key, _no_room)
    # A backup leaves the index out, and an upgrade may change its layout.
    if not job_queue.current(project).filter(kind=Job.Kind.INDEX).exists():
        job_queue.request(project, Job.Kind.INDEX)
    if not stored.exists():
        _refuse()
    with _rebuilding:  # Linking worked before the upgrade, so it does not wait for a worker now.
        return _build(uploads)


def _no_room() -> NoReturn:
    raise InputError("The index could not be saved in the cache. Is the disk full?")


def _refuse() -> NoReturn:
    raise NotIndexed("The titles are being indexed. Try again in a minute.")
