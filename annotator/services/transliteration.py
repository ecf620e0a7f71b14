"""Using a project's current model."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

import bootstrapping
from annotator.models import ModelFile, Project
from annotator.services import rejections
from bootstrapping.errors import InputError
from bootstrapping.text import scripts
from bootstrapping.text.english import fold_english

TOP = 5


@dataclass(frozen=True)
class Attempt:
    answers: list[tuple[str, float]]
    # What people have accepted for the same name.
    known: list[str]


def attempt(project: Project, name: str) -> Attempt:
    # More than are shown, since some may have been rejected after the model was trained.
    answers = _model(project).transliterate(name, top=2 * TOP)
    if not answers:
        script = scripts.script_name(project.script)
        raise InputError(f"The model has no spelling for this. It reads the {script} script.")
    key = project.orthography.key(name)
    known = project.pairs.accepted().filter(key=key).values_list("english", flat=True)
    return Attempt(rejections.without_rejected(project, key, answers)[:TOP], list(known))


def explain(project: Project, name: str, spelling: str) -> list[bootstrapping.Explanation]:
    return _model(project).explain(name, spelling)


def model_file(project: Project) -> bytes:
    """The model, told of every verdict so far: it may be older than some of them."""
    model = _model(project)
    key = model.knowledge.orthography.key
    given, rejected = defaultdict(list), defaultdict(list)
    for native, english in project.pairs.accepted().order_by("pk").values_list("native", "english"):
        given[key(native)].append(english)
    for native, english in rejections.pairs(project):
        rejected[key(native)].append(fold_english(english))
    knowledge = replace(model.knowledge, given=dict(given), rejected=dict(rejected))
    return replace(model, knowledge=knowledge).to_bytes()


def _model(project: Project) -> bootstrapping.Model:
    if project.model_run is None:
        raise InputError(
            f"There is no model yet. The first is trained at {bootstrapping.MIN_PAIRS} names."
        )
    return _load(project.model_run.pk, project.model_run.published_at)


@lru_cache(maxsize=2)
def _load(run_id: int, published_at: datetime) -> bootstrapping.Model:
    """The time is part of the cache's key, since a restored database may use an id again."""
    file = ModelFile.objects.filter(run=run_id).first()
    if file is None:
        raise InputError("A newer model has just replaced this one. Please try again.")
    return bootstrapping.Model.from_bytes(bytes(file.data))
