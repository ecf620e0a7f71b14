"""Using a project's reverse models, which write English names in its script."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

import bootstrapping
from annotator.models import Project, ReverseModel
from annotator.services import exports, rejections, test_set, transliteration
from bootstrapping.errors import InputError
from bootstrapping.parallel import batched
from bootstrapping.text.english import fold_english


class Spelling(NamedTuple):
    text: str
    confidence: float
    homophones: list[str]


@dataclass(frozen=True)
class Attempt:
    answers: list[Spelling]
    # What people have accepted for the same name.
    known: list[str]


def current_model(project: Project) -> bootstrapping.Model:
    """That of the run in use."""
    if model := _first(_in_use(project)):
        return model
    if cause := failure(project):
        raise InputError(f"The model from English could not be trained. {cause}")
    raise InputError(
        f"There is no model from English yet. The first is trained at {bootstrapping.MIN_PAIRS} "
        "names."
    )


def latest_model(project: Project) -> bootstrapping.Model | None:
    return _first(_published(project))


def exists(project: Project) -> bool:
    return _in_use(project).filter(failure="").exists()


def failure(project: Project) -> str:
    """Why the run in use has no model from English, if it has none."""
    return _in_use(project).values_list("failure", flat=True).first() or ""


def informed(
    project: Project, model: bootstrapping.Model, names: Iterable[str]
) -> bootstrapping.Model:
    """The model for these English names alone, told of all verdicts on them and their words."""
    whole = set(filter(None, map(fold_english, names)))
    accepted: list[tuple[str, str, str]] = []
    rejected: list[tuple[str, str]] = []
    for some in batched(whole.union(*map(str.split, whole)), rejections.BATCH):
        rows = project.pairs.filter(folded__in=some).order_by("pk")
        accepted += rows.accepted().values_list("key", "native", "english")
        rejected += rejections.of_english(project, some)
    return model.with_verdicts(test_set.without(project, accepted), rejected)


def spell_all(project: Project, names: Sequence[str], top: int) -> list[list[Spelling]]:
    """Each name's spellings by the model in use, best first."""
    model = informed(project, current_model(project), names)
    key = model.alphabet.key

    def spelling(name: str, text: str, confidence: float) -> Spelling:
        rejected = model.knowledge.rejected.get(model.key(name), ())
        return Spelling(
            text, confidence, [each for each in model.homophones(text) if key(each) not in rejected]
        )

    return [
        [spelling(name, *answer) for answer in answers]
        for name, answers in zip(names, model.transliterate_all(names, top), strict=True)
    ]


def attempt(project: Project, name: str) -> Attempt:
    [answers] = spell_all(project, [name], transliteration.TOP)
    if not answers:
        raise InputError("The model has no spelling for this.")
    known = project.pairs.accepted().filter(folded=fold_english(name))
    return Attempt(answers, list(dict.fromkeys(known.values_list("native", flat=True))))


def explain(project: Project, name: str, spelling: str) -> list[bootstrapping.Explanation]:
    return current_model(project).explain(name, spelling)


def download(project: Project) -> exports.Download:
    """The model, told of every verdict so far: it may be older than some of them."""
    verdicts = transliteration.training_pairs(project), rejections.pairs(project)
    data = current_model(project).with_verdicts(*verdicts).to_bytes()
    filename = f"{exports.stem(project)}-reverse.onoma"
    return exports.Download(filename, "application/octet-stream", data)


def _published(project: Project) -> QuerySet[ReverseModel]:
    """Newest first."""
    rows = ReverseModel.objects.filter(
        file__run__project=project, file__run__published_at__isnull=False
    )
    return rows.order_by("-file__run__published_at")


def _in_use(project: Project) -> QuerySet[ReverseModel]:
    return _published(project).filter(file=project.model_run_id)


def _first(rows: QuerySet[ReverseModel]) -> bootstrapping.Model | None:
    """An older model does not stand in for one that failed."""
    found = rows.values_list("pk", "file__run__published_at", "failure").first()
    return _load(found[0], found[1]) if found and not found[2] else None


@lru_cache(maxsize=transliteration.CACHED_MODELS)
def _load(pk: int, published_at: datetime) -> bootstrapping.Model | None:
    """The time is part of the cache's key, since a restored database may use an id again."""
    row = ReverseModel.objects.filter(pk=pk).first()
    return bootstrapping.Model.from_bytes(bytes(row.data)) if row else None
