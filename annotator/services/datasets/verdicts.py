"""The pairs that a model may be told of, and the rejections that outlive its stored answers."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Pair, Project, State
from annotator.models.pair import ACCEPTED
from annotator.services.datasets import test_set
from bootstrapping.runtime.parallel import batched
from bootstrapping.text.english import fold_english

Answers = list[tuple[str, float]]
BATCH = 500


def accepted(project: Project, among: QuerySet[Pair] | None = None) -> list[tuple[str, str]]:
    rows = (project.pairs if among is None else among).filter(state__in=ACCEPTED)
    return test_set.without(project, rows.order_by("pk").values_list("key", "native", "english"))


def rejected(project: Project, among: QuerySet[Pair] | None = None) -> list[tuple[str, str]]:
    rows = _rejected(project) if among is None else _rejected(project) & among
    return test_set.without(project, rows.order_by("pk").values_list("key", "native", "english"))


def without_rejected(project: Project, key: str, answers: Iterable[tuple[str, float]]) -> Answers:
    return all_without_rejected(project, [key], [answers])[0]


def all_without_rejected(
    project: Project, keys: Sequence[str], answers: Iterable[Iterable[tuple[str, float]]]
) -> list[Answers]:
    rejected: set[tuple[str, str]] = set()
    for batch in batched(keys, BATCH):
        # Few words have any, and the plain query costs a third as much to build.
        if project.pairs.filter(state=State.REJECTED, key__in=batch).exists():
            rejected.update(_rejected(project).filter(key__in=batch).values_list("key", "folded"))
    return [
        [(text, score) for text, score in some if (key, fold_english(text)) not in rejected]
        for key, some in zip(keys, answers, strict=True)
    ]


def _rejected(project: Project) -> QuerySet[Pair]:
    # To the engine Jose and José are one spelling, so accepting either keeps it.
    twin = project.pairs.accepted().filter(key=OuterRef("key"), folded=OuterRef("folded"))
    return project.pairs.filter(~Exists(twin), state=State.REJECTED).exclude(folded="")
