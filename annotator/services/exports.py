"""What leaves a project as TSV. Unchecked pairs only ever leave with a label."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet

from annotator.models import Band, Origin, Pair, Project, Proposal, State
from annotator.models.pair import ACCEPTED, HUMAN, NO_SPELLING
from annotator.services import mined
from bootstrapping.files.pairs import PairRow, write_pairs


@dataclass(frozen=True)
class Export:
    states: tuple[State, ...]
    # With the run's unchecked pairs, and so with the header and columns that say which they are.
    is_full: bool = False


EXPORTS = {
    "pairs": Export(HUMAN),
    "accepted": Export(ACCEPTED),
    "unchecked": Export((State.UNCHECKED,), is_full=True),
    "full": Export(tuple(state for state in State if state != State.WITHDRAWN), is_full=True),
}


def tsv(project: Project, export: Export) -> str:
    rows = list(_pair_rows(project.pairs.filter(state__in=export.states)))
    if export.is_full:
        rows += _mined_rows(project)
    return "".join(write_pairs(rows, full=export.is_full))


def sizes(project: Project) -> dict[str, int]:
    by_state = dict(project.pairs.values_list("state").annotate(Count("pk")))
    unchecked = _exported_proposals(project).count()
    return {
        name: sum(by_state.get(state, 0) for state in export.states) + export.is_full * unchecked
        for name, export in EXPORTS.items()
    }


def _pair_rows(pairs: QuerySet[Pair]) -> Iterator[PairRow]:
    columns = ("native", "english", "state", "origin", "confidence", "name_type")
    for native, english, state, origin, confidence, type_ in (
        pairs.order_by("key", "english_key").values_list(*columns).iterator()
    ):
        yield PairRow(native, english or NO_SPELLING, 0, state, origin, confidence, type_)


def _mined_rows(project: Project) -> Iterator[PairRow]:
    proposals = _exported_proposals(project).order_by("-confidence")
    for row in proposals.only("native", "english", "confidence").iterator():
        origin = f"{Origin.MINED}, {mined.band_of(row)}"
        yield PairRow(row.native, row.english, 0, State.UNCHECKED, origin, row.confidence)


def _exported_proposals(project: Project) -> QuerySet[Proposal]:
    # An unchecked pair that was imported and then mined again is listed once, as imported.
    imported = project.pairs.filter(
        state=State.UNCHECKED, key=OuterRef("key"), folded=OuterRef("folded")
    )
    waiting = mined.in_band(project, Band.WAITING)
    return mined.unchecked(project).filter(~waiting, ~Exists(imported))
