"""The names of English sentences, in the project's script."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from annotator.models import Project
from annotator.services.inference import served_models
from annotator.services.text import glossary, recogniser
from bootstrapping.errors import InputError

if TYPE_CHECKING:
    from bootstrapping.sentences import Rendering

MAX_CHARACTERS = 10_000
# Recognising is slow, and must not take all the threads that also serve informants.
_turns = threading.BoundedSemaphore(2)


def render(project: Project, texts: Sequence[str], top: int) -> list[Rendering]:
    from bootstrapping import sentences  # loads NumPy

    model = served_models.in_use(project, reverse=True)
    if not _turns.acquire(blocking=False):
        raise InputError("The server is busy with other texts. Please try again in a moment.")
    try:
        marked = sentences.mark(texts, recogniser.get())
        phrases = {phrase for text in marked for phrase in text.phrases()}
        terms = sentences.Glossary(glossary.terms_of(project, phrases))
        return sentences.spell(marked, model, terms, top)
    finally:
        _turns.release()
