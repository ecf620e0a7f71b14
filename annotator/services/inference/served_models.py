"""A project's models in both directions, as they are stored and as they are served.

A served model has been told of every verdict so far, since it may be older than some of them.
"""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.db.models import Max

import bootstrapping
from annotator.models import ModelFile, Project, ReverseModel, Run
from annotator.services.datasets import test_set, verdicts
from bootstrapping.errors import InputError

# The model in use and the newest one, both ways, for two projects at work at once.
CACHED_MODELS = 8
MOST_CHANGES = 400  # with more, reading all the pairs again is simpler than one query for each
_FAILED = "The model from English could not be trained."


@dataclass
class _Loaded:
    trained: bootstrapping.Model
    served: bootstrapping.Model
    # What `served` has been told: up to this revision of the pairs, and without this test set.
    told: tuple[int, list[int]] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


def in_use(project: Project, *, reverse: bool = False) -> bootstrapping.Model:
    """The one to try, call and download."""
    if project.model_run is None:
        raise InputError(why_none(project, reverse=reverse))
    return served(project, project.model_run, reverse=reverse)


def why_none(project: Project, *, reverse: bool = False) -> str:
    """Empty if there is a model in use."""
    if reverse and (failure := reverse_failure(project)):
        return f"{_FAILED} {failure}"
    if has_reverse(project) if reverse else project.model_run_id:
        return ""
    kind = "model from English" if reverse else "model"
    return f"There is no {kind} yet. The overview shows how training is going."


def newest_run(project: Project) -> Run | None:
    """Its models know the most answers."""
    published = project.runs.filter(published_at__isnull=False, file__isnull=False)
    return published.order_by("-published_at").only("published_at", "project", "names").first()


def newest(project: Project) -> bootstrapping.Model | None:
    try:
        return trained(run) if (run := newest_run(project)) else None
    except InputError:
        return None  # Replaced this very moment.


def trained(run: Run) -> bootstrapping.Model:
    return _load(run.pk, run.published_at, False).trained


def served(project: Project, run: Run, *, reverse: bool = False) -> bootstrapping.Model:
    loaded = _load(run.pk, run.published_at, reverse)
    revision = project.pairs.aggregate(last=Max("revision"))["last"] or 0
    now = revision, test_set.edition(project)
    with loaded.lock:
        if loaded.told != now:
            loaded.served, loaded.told = _told(project, loaded, now), now
        return loaded.served


def reverse_failure(project: Project) -> str:
    """Why the run in use has no model from English, if it has none."""
    rows = ReverseModel.objects.filter(file=project.model_run_id)
    return rows.values_list("failure", flat=True).first() or ""


def has_reverse(project: Project) -> bool:
    return ReverseModel.objects.filter(file=project.model_run_id, failure="").exists()


def forget() -> None:
    _load.cache_clear()


def _told(project: Project, loaded: _Loaded, now: tuple[int, list[int]]) -> bootstrapping.Model:
    model, pairs, about = loaded.served, project.pairs.all(), None
    if loaded.told and loaded.told[0] < now[0] and loaded.told[1] == now[1]:
        side, name = ("folded", "english") if model.is_reverse else ("key", "native")
        changed = pairs.filter(revision__gt=loaded.told[0]).values_list(side, flat=True)
        if len(keys := list(changed[: MOST_CHANGES + 1])) <= MOST_CHANGES:
            pairs = pairs.filter(**{f"{side}__in": keys})
            about = list(pairs.values_list(name, flat=True))
    accepted, rejected = verdicts.accepted(project, pairs), verdicts.rejected(project, pairs)
    return model.with_verdicts(accepted, rejected, about=about)


@lru_cache(maxsize=CACHED_MODELS)
def _load(run_id: int, published_at: datetime, reverse: bool) -> _Loaded:
    """The time is part of the cache's key, since a restored database may use an id again."""
    row = (
        ReverseModel.objects.filter(file=run_id)
        if reverse
        else ModelFile.objects.filter(run=run_id)
    )
    file = row.first()
    if file is None:
        raise InputError("A newer model has just replaced this one. Please try again.")
    if isinstance(file, ReverseModel) and file.failure:
        raise InputError(f"{_FAILED} {file.failure}")
    model = bootstrapping.Model.from_bytes(bytes(file.data))
    return _Loaded(model, model)
