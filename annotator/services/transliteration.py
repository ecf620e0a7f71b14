"""Using a project's models."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

import bootstrapping
from annotator.models import ModelFile, Project, Run
from annotator.services import rejections, test_set
from bootstrapping.errors import InputError
from bootstrapping.text import scripts

TOP = 5
# The model in use and the newest one, for two projects at work at once.
CACHED_MODELS = 4


@dataclass(frozen=True)
class Attempt:
    answers: list[tuple[str, float]]
    # What people have accepted for the same name.
    known: list[str]


def current_model(project: Project) -> bootstrapping.Model:
    """The model in use: the one to try, call and download."""
    if project.model_run is None:
        raise InputError(
            f"There is no model yet. The first is trained at {bootstrapping.MIN_PAIRS} names."
        )
    return model_of(project.model_run)


def model_of(run: Run) -> bootstrapping.Model:
    return _load(run.pk, run.published_at)


def latest_model(project: Project) -> bootstrapping.Model | None:
    """The newest model, which knows the most answers; None before the first."""
    published = project.runs.filter(published_at__isnull=False, file__isnull=False)
    newest = published.order_by("-published_at").values_list("pk", "published_at").first()
    try:
        return _load(*newest) if newest else None
    except InputError:
        return None  # Replaced this very moment.


def transliterate_all(
    project: Project,
    names: Sequence[str],
    top: int = TOP,
    model: bootstrapping.Model | None = None,
) -> list[list[tuple[str, float]]]:
    """Each name's (spelling, confidence), best first, by the model in use unless one is given."""
    # More than are wanted, since some may have been rejected after the model was trained.
    answers = (model or current_model(project)).transliterate_all(names, top + TOP)
    keys = list(map(project.orthography.key, names))
    return [some[:top] for some in rejections.all_without_rejected(project, keys, answers)]


def attempt(project: Project, name: str) -> Attempt:
    [answers] = transliterate_all(project, [name])
    if not answers:
        script = scripts.script_name(project.script)
        raise InputError(f"The model has no spelling for this. It reads the {script} script.")
    known = project.pairs.accepted().filter(key=project.orthography.key(name))
    return Attempt(answers, list(known.values_list("english", flat=True)))


def explain(project: Project, name: str, spelling: str) -> list[bootstrapping.Explanation]:
    return current_model(project).explain(name, spelling)


def model_file(project: Project) -> bytes:
    """The model, told of every verdict so far: it may be older than some of them."""
    model = current_model(project)
    return model.with_verdicts(training_pairs(project), rejections.pairs(project)).to_bytes()


def training_pairs(project: Project) -> list[tuple[str, str]]:
    """The accepted pairs that a model may be told of."""
    rows = project.pairs.accepted().order_by("pk").values_list("key", "native", "english")
    return test_set.without(project, rows)


@lru_cache(maxsize=CACHED_MODELS)
def _load(run_id: int, published_at: datetime) -> bootstrapping.Model:
    """The time is part of the cache's key, since a restored database may use an id again."""
    file = ModelFile.objects.filter(run=run_id).first()
    if file is None:
        raise InputError("A newer model has just replaced this one. Please try again.")
    return bootstrapping.Model.from_bytes(bytes(file.data))
