"""The other direction of a run: a model from English into the project's script."""

from __future__ import annotations

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError

import bootstrapping
from annotator.models import Project, ReverseModel
from annotator.services.datasets import borrowed, starter, verdicts
from annotator.services.jobs.job_queue import Interrupted
from annotator.services.training import reverse_dictionary
from bootstrapping.errors import InputError

logger = logging.getLogger(__name__)


def train(
    project: Project,
    pairs: list[tuple[str, str]],
    preset: str,
    progress: Callable[[str, float], None],
) -> ReverseModel:
    """Not yet saved. A failure is noted in it, so that the forward model is not lost as well."""
    try:
        training = bootstrapping.train(
            pairs,
            language=starter.language(project),
            starter=starter.pairs(project),
            reverse=True,
            dictionary=reverse_dictionary.of(project),
            preset=preset,
            orthography=project.orthography,
            rejected=verdicts.rejected(project),
            borrowed=borrowed.training_pairs(project),
            progress=progress,
        )
        return ReverseModel(data=training.model.to_bytes())
    except (Interrupted, OperationalError, InterfaceError):
        raise
    except InputError as error:
        return ReverseModel(failure=str(error))
    except Exception as error:
        logger.exception("The reverse model of project %s failed", project.pk)
        return ReverseModel(failure=f"Unexpected error: {type(error).__name__}: {error}")
