"""The names of English sentences, in the project's script."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from annotator.models import Project
from annotator.services.inference import served_models
from annotator.services.names import glossaries
from annotator.services.text import recogniser, turns

if TYPE_CHECKING:
    from bootstrapping.sentences import Rendering

MAX_CHARACTERS = 10_000


def render(project: Project, texts: Sequence[str], top: int) -> list[Rendering]:
    from bootstrapping import sentences  # loads NumPy

    model = served_models.in_use(project, reverse=True)
    with turns.taken():
        finder = recogniser.for_english().get()
        return sentences.render(texts, model, finder, glossaries.current(project), top)
