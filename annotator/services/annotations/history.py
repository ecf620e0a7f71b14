"""All that has happened to a pair, and all that reviewers have ruled."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Max, Min, Q, QuerySet

from annotator.models import Entry, Pair, Project, Respelling


class Part(NamedTuple):
    """Entries of one ruling that say the same."""

    first: Entry
    others: int


@dataclass
class Act:
    """One ruling, which is undone as a whole."""

    id: UUID
    parts: list[Part] = field(default_factory=list)
    # Not while any of it stands, so that an undo which was cut short can be finished.
    is_undone: bool = True

    @property
    def first(self) -> Entry:
        return self.parts[0].first

    @property
    def size(self) -> int:
        return sum(1 + part.others for part in self.parts)


def of(pair: Pair) -> list[tuple[Entry, Act | None]]:
    """Newest first, and each ruling with the act that it is part of."""
    said = pair.entries.select_related(
        "author", "question", "undoes", "undone_by", "respelling__swap"
    )
    entries = list(said.order_by("-created_at", "-pk"))
    acts = describe(pair.project_id, {entry.act for entry in entries if entry.is_ruling})
    return [(entry, acts[entry.act] if entry.is_ruling else None) for entry in entries]


def swapped_away(pair: Pair) -> list[Respelling]:
    """Answers that were typed as this pair, and that a letter swap now reads as another."""
    typed_as = Respelling.objects.filter(
        swap__project=pair.project_id, entry__native=pair.native, entry__english=pair.english
    )
    return list(
        typed_as.filter(entry__undone_by=None).exclude(entry__pair=pair).select_related("entry")
    )


def rulings(project: Project) -> "QuerySet[Entry, UUID]":
    """The ids of their acts, newest first."""
    acts = project.entries.filter(is_ruling=True).values("act").annotate(last=Max("pk"))
    return acts.order_by("-last").values_list("act", flat=True)


def describe(project_id: int, act_ids: Collection[UUID]) -> dict[UUID, Act]:
    said = Entry.objects.filter(project=project_id, act__in=act_ids, is_ruling=True)
    alike = said.annotate(is_word=Q(english="")).values("act", "verdict", "is_word")
    counted = alike.annotate(first=Min("pk"), size=Count("pk"), undone=Count("undone_by"))
    parts = list(counted.order_by("first"))
    firsts = Entry.objects.select_related("author", "pair").in_bulk([p["first"] for p in parts])
    acts = {act: Act(act) for act in act_ids}
    for part in parts:
        act = acts[part["act"]]
        act.parts.append(Part(firsts[part["first"]], part["size"] - 1))
        act.is_undone &= part["undone"] == part["size"]
    return acts
