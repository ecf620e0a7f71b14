"""Copies what a ranking says onto proposals and pairs, where queries can read it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

import bootstrapping
from annotator.models import Project, Proposal
from annotator.services.common import locks
from annotator.services.datasets import word_lists
from annotator.services.names import rankings
from annotator.services.names.rankings import Ranked
from bootstrapping.runtime.parallel import batched
from bootstrapping.text.scripts import in_script

BATCH = 250
# Words that the vocabulary lacks are surveyed for their types, in so many of the newest pairs.
MAX_UNLISTED = 10_000


def label_proposals(project: Project, run_id: int | None, ranked: Ranked) -> None:
    proposals = Proposal.objects.filter(run=run_id)
    _write(project, proposals, "suggested_type", lambda word: _type_of(word, [ranked]))
    if ranked.sifted:
        listed = {word for word, _ in word_lists.vocabulary(project, without=ranked.sifted)}
        _write(
            project, proposals, "likelihood", lambda w: 1 if w in listed else _likelihood(ranked, w)
        )


def label_pairs(project: Project, ranked: Ranked | None, model: bootstrapping.Model) -> None:
    from bootstrapping import names  # loads NumPy

    pairs = project.pairs.standing().exclude(english="")
    known = [ranked] if ranked else []
    natives = pairs.order_by("-changed_at").values_list("native", flat=True)[:MAX_UNLISTED]
    words = {word for native in natives for word in native.split()}
    words = {word for word in words if in_script(word, model.script)}
    if unlisted := sorted(word for word in words if not (ranked and ranked.entry(word))):
        corpus = names.Corpus([(word, 1) for word in unlisted])
        known.append(Ranked(rankings.rank(project, names.survey(corpus, model)), sifted=[]))
    _write(project, pairs, "suggested_type", lambda name: _type_of(name, known))


def _type_of(name: str, known: list[Ranked]) -> str:
    """That of most of its words, each by the first ranking that has it."""
    found = (next(filter(None, (r.entry(word) for r in known)), None) for word in name.split())
    types = Counter(entry.type for entry in found if entry)
    return types.most_common(1)[0][0] if types else ""


def _likelihood(ranked: Ranked, word: str) -> float:
    """0 for what has turned out to be a form of another word, so that it is not asked."""
    entry = ranked.entry(word)
    return round(entry.likelihood, 1) if entry and entry.base == entry.word else 0


def _write(
    project: Project, rows: QuerySet[Any], field: str, value_of: Callable[[str], object]
) -> None:
    """There are few different values, so the rows that change are updated a value at a time."""
    changed = defaultdict(list)
    for pk, native, old in rows.values_list("pk", "native", field):
        if (new := value_of(native)) != old:
            changed[new].append(pk)
    for value, ids in changed.items():
        for batch in batched(ids, BATCH):
            some = rows.model.objects.filter(pk__in=batch)
            with locks.yield_to_writers(), locks.project_lock(project.pk):
                some.update(**{field: value})
