"""The names of native texts: found, typed, spelt in English and linked to titles."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from annotator.models import Project
from annotator.services.inference import served_models
from annotator.services.names import rankings
from annotator.services.text import linking, recogniser, turns

if TYPE_CHECKING:
    from bootstrapping.names import MarkedName, Marker
    from bootstrapping.names.marking import Title
    from bootstrapping.sentences import Recogniser

MAX_CHARACTERS = 100_000
MAX_FOR_A_RECOGNISER = 10_000


def most_characters(project: Project) -> int:
    return MAX_FOR_A_RECOGNISER if recogniser.for_native(project) else MAX_CHARACTERS


def mark(project: Project, texts: Sequence[str], titles: int = 0) -> list[list[MarkedName]]:
    """Each text's names, each with up to so many titles."""
    loading = recogniser.for_native(project)
    with turns.taken():
        marker = _marker(project, loading.get() if loading else None)
        return marker.mark_all(
            texts, partial(linking.link, project, top=titles) if titles else None
        )


def link(project: Project, mentions: Sequence[str], top: int = linking.TOP) -> list[list[Title]]:
    """As `linking.link`, for mentions as a text has them: with their prefixes and endings."""
    linking.link(project, [])  # It says what is missing.
    return list(_marker(project).link(mentions, partial(linking.link, project, top=top)))


def has_learnt(project: Project) -> bool:
    """Whether a tagger has learnt from the project's own text."""
    ranked = rankings.current(project)
    return bool(ranked and ranked.ranking.tagger)


def _marker(project: Project, finder: Recogniser | None = None) -> Marker:
    model, ranked = served_models.in_use(project), rankings.current(project)
    return rankings.marker(project, model, ranked.ranking if ranked else None, finder)
