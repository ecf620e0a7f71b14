"""Searching, filtering and sorting pairs for review."""

from django.db.models import F, Q, QuerySet
from django.db.models.expressions import OrderBy

from annotator.models import Band, Pair, Project, Proposal, State
from annotator.services import mined
from bootstrapping.text.english import fold_english

FLAGGED = "flagged"
Orders = dict[str, tuple[str, OrderBy]]

SHARED_ORDERS: Orders = {
    "confident": ("Most confident first", F("confidence").desc(nulls_last=True)),
    "doubtful": ("Least confident first", F("confidence").asc(nulls_last=True)),
    "native": ("By native spelling", F("key").asc()),
    "english": ("By English spelling", F("folded").asc()),
}
# The first of each is its default.
PAIR_ORDERS: Orders = {"newest": ("Newest first", F("changed_at").desc()), **SHARED_ORDERS}
PROPOSAL_ORDERS: Orders = {**SHARED_ORDERS, "common": ("Commonest first", F("count").desc())}


def pairs(project: Project, search: str, show: str, sort: str) -> QuerySet[Pair]:
    rows: QuerySet[Pair] = project.pairs.standing()
    if show == FLAGGED:
        rows = rows.exclude(flags="")
    elif show in State.values:
        rows = project.pairs.filter(state=show)
    return rows.filter(_matching(project, search)).order_by(_order(PAIR_ORDERS, sort), "-pk")


def proposals(project: Project, search: str, show: str, sort: str) -> QuerySet[Proposal]:
    rows = mined.unchecked(project)
    if show in Band.values:
        rows = rows.filter(mined.in_band(project, Band(show)))
    return rows.filter(_matching(project, search)).order_by(_order(PROPOSAL_ORDERS, sort), "pk")


def _matching(project: Project, search: str) -> Q:
    """Either side, however it is cased, pointed or accented."""
    if not search:
        return Q()
    found = Q(english__icontains=search)
    if key := project.orthography.key(search):
        found |= Q(key__contains=key)
    # Folding romanises, and a native query should not match English by accident.
    is_latin = all(ord(character) < 0x250 for character in search)
    if is_latin and (folded := fold_english(search)):
        found |= Q(folded__contains=folded)
    return found


def _order(orders: Orders, sort: str) -> OrderBy:
    return orders.get(sort, next(iter(orders.values())))[1]
