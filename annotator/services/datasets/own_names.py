"""The names that our dependencies list in a project's language."""

from __future__ import annotations

from typing import TYPE_CHECKING

from annotator.models import Project
from bootstrapping.text import languages

if TYPE_CHECKING:
    from bootstrapping.protocol.own_names import OwnNames


def language(project: Project) -> languages.Language | None:
    """None if we do not list it. A neighbour can lend a model, but not names that people know."""
    code = project.language_code.replace("_", "-").partition("-")[0]
    return languages.language(f"{code}-{project.script}")


def of(project: Project) -> OwnNames:
    from bootstrapping.protocol.own_names import own_names  # loads NumPy

    return own_names(language(project))
