"""The pairs that a project's models start from. They are made afresh, and never stored with it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from annotator.models import Project
from annotator.services.datasets import test_set

if TYPE_CHECKING:
    from bootstrapping.training.starter.pairs import StarterPair


def language(project: Project) -> str:
    """The tag of its language, or of the listed one whose letters are nearest."""
    from bootstrapping.training.starter.language import nearest_language  # loads NumPy

    found = nearest_language(project.language_code, project.script, tuple(project.alphabet))
    return found.code if found else ""


def pairs(project: Project) -> list[StarterPair]:
    """Less those that would give away a name of the test set."""
    from bootstrapping.training.starter.pairs import starter_pairs

    key, held_out = project.orthography.key, set(test_set.keys(project))
    started = starter_pairs(tag) if (tag := language(project)) else ()
    return [p for p in started if not (held_out and test_set.reveals(key(p.native), held_out))]
