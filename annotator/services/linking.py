"""Linking mentions to a project's titles. Workers build the index; requests only open it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NoReturn

from django.db.models import QuerySet

from annotator.models import Job, Project, Upload
from annotator.services import jobs, transliteration, word_lists
from bootstrapping.errors import InputError

if TYPE_CHECKING:
    from bootstrapping.linking import Link, TitleIndex

TOP = 20


class NotIndexed(InputError):
    """This machine's cache lacks the index."""


def title_lists(project: Project) -> QuerySet[Upload]:
    return word_lists.confirmed(project, Upload.Kind.TITLES).defer("packed_items", "report")


def link(project: Project, mentions: Sequence[str], top: int = TOP) -> list[list[Link]]:
    """Each mention's titles, best first."""
    from bootstrapping.linking import Linker  # loads NumPy

    uploads = list(title_lists(project))
    if not uploads:
        raise InputError("The project has no titles to link to. A lead can upload a list.")
    model = transliteration.current_model(project)
    try:
        index = _open(uploads, _refuse)
    except NotIndexed:
        # A cache may be emptied at any time.
        if not jobs.current(project).filter(kind=Job.Kind.INDEX).exists():
            jobs.request(project, Job.Kind.INDEX)
        raise
    return list(Linker(model, index).link_all(mentions, top))


def build_index(claim: jobs.Claim) -> None:
    from bootstrapping.linking import Linker

    project = claim.job.project
    if uploads := list(title_lists(project)):
        claim.report("Reading and indexing", 0.1)
        _open(uploads, lambda: (title for upload in uploads for title in upload.items()))
        try:
            index = _open(uploads, _refuse)
        except NotIndexed:
            raise InputError(
                "The index could not be saved in the cache. Is the disk full?"
            ) from None
        if model := transliteration.latest_model(project):
            claim.report("Trying the index", 0.8)
            # This compiles the search, so that the first request need not.
            Linker(model, index).link(index[0])
    with claim.finishing():
        pass


def _open(uploads: Sequence[Upload], titles: Callable[[], Iterable[str]]) -> TitleIndex:
    from bootstrapping.cache import content_hash
    from bootstrapping.linking import TitleIndex

    # An upload never changes, and no two share an act, so the key needs none of the titles.
    return TitleIndex(content_hash(*(upload.act.bytes for upload in uploads)), titles)


def _refuse() -> NoReturn:
    raise NotIndexed("The titles are being indexed. Try again in a minute.")
