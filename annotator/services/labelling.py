"""Copies what a ranking says onto proposals and pairs, where queries can read it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from annotator.models import Project, Proposal
from annotator.services import word_lists
from annotator.services.rankings import Ranked

BATCH = 500


def label_proposals(project: Project, run_id: int | None, ranked: Ranked) -> None:
    proposals = Proposal.objects.filter(run=run_id)
    if ranked.sifted:
        listed = {word for word, _ in word_lists.vocabulary(project, without=ranked.sifted)}
        _write(proposals, "likelihood", lambda w: 1 if w in listed else _likelihood(ranked, w))


def _likelihood(ranked: Ranked, word: str) -> float:
    """0 for what has turned out to be a form of another word, so that it is not asked."""
    entry = ranked.entry(word)
    return round(entry.likelihood, 1) if entry and entry.base == entry.word else 0


def _write(rows: QuerySet[Any], field: str, value_of: Callable[[str], object]) -> None:
    """There are few different values, so the rows that change are updated a value at a time."""
    changed = defaultdict(list)
    for pk, native, old in rows.values_list("pk", "native", field):
        if (new := value_of(native)) != old:
            changed[new].append(pk)
    for value, ids in changed.items():
        for start in range(0, len(ids), BATCH):
            rows.model.objects.filter(pk__in=ids[start : start + BATCH]).update(**{field: value})
