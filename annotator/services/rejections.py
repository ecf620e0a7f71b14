"""A rejected pair is never proposed again, even by a model that is older than the verdict."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Pair, Project, State
from bootstrapping.text.english import fold_english


def pairs(project: Project) -> list[tuple[str, str]]:
    return list(_rejected(project).order_by("pk").values_list("native", "english"))


def without_rejected(
    project: Project, key: str, answers: Iterable[tuple[str, float]]
) -> list[tuple[str, float]]:
    rejected = set(_rejected(project).filter(key=key).values_list("folded", flat=True))
    return [(text, score) for text, score in answers if fold_english(text) not in rejected]


def _rejected(project: Project) -> QuerySet[Pair]:
    # To the engine Jose and José are one spelling, so accepting either keeps it.
    twin = project.pairs.accepted().filter(key=OuterRef("key"), folded=OuterRef("folded"))
    return project.pairs.filter(~Exists(twin), state=State.REJECTED).exclude(folded="")
