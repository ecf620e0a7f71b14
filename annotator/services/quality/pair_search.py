"""Searching, filtering and sorting pairs for review. See models/listing.py for why it is quick."""

from __future__ import annotations

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import F, Q, QuerySet, TextField
from django.db.models.expressions import OrderBy
from django.db.models.functions import Cast

from annotator.models import Band, NameType, Pair, Project, Proposal, State
from annotator.services.datasets import mined_pairs
from bootstrapping.text.english import fold_english

PAGE_SIZE = 50
Orders = dict[str, tuple[str, OrderBy]]

SHARED_ORDERS: Orders = {
    "confident": ("Most confident first", F("confidence").desc(nulls_last=True)),
    "doubtful": ("Least confident first", F("confidence").asc(nulls_last=True)),
    "native": ("By native spelling", F("key").asc()),
    "english": ("By English spelling", F("folded").asc()),
}
# The first of each is its default.
PAIR_ORDERS: Orders = {"newest": ("Newest first", F("changed_at").desc()), **SHARED_ORDERS}
PROPOSAL_ORDERS: Orders = {
    **SHARED_ORDERS,
    # These have no nulls, and saying where nulls go would keep PostgreSQL off the index.
    "confident": (SHARED_ORDERS["confident"][0], F("confidence").desc()),
    "common": ("Commonest first", F("count").desc()),
}
MARKS = {
    "flagged": ("Saved despite a warning", ~Q(flags="")),
    "gold": ("Gold answers", Q(is_gold=True)),
}
PAIR_FILTERS = [*State.choices, *((name, label) for name, (label, _) in MARKS.items())]


def pairs(
    project: Project, search: str, show: str, sort: str, name_type: str = ""
) -> QuerySet[Pair]:
    rows: QuerySet[Pair] = project.pairs.standing()
    if show in MARKS:
        rows = rows.filter(MARKS[show][1])
    elif show in State.values:
        # The cast keeps the database from taking the index of states and sorting all it finds.
        rows = project.pairs.alias(shown=Cast("state", TextField())).filter(shown=show)
    if name_type in NameType.values:
        rows = rows.filter(Q(name_type=name_type) | Q(name_type="", suggested_type=name_type))
    return _sorted(rows.filter(_matching(project, search)), PAIR_ORDERS, sort)


def proposals(
    project: Project, search: str, show: str, sort: str, name_type: str = ""
) -> QuerySet[Proposal]:
    rows = mined_pairs.unchecked(project)
    if show in Band.values:
        # By its name and not its bounds, for the same reason.
        rows = rows.filter(Q(band=show))
    if name_type in NameType.values:
        rows = rows.filter(suggested_type=name_type)
    return _sorted(rows.filter(_matching(project, search)), PROPOSAL_ORDERS, sort)


def page_of(rows: QuerySet[Any], number: str | None) -> Page[Any]:
    """Finds the page's ids in an index, and only then reads its rows."""
    page: Page[Any] = Paginator(rows.values_list("pk", flat=True), PAGE_SIZE).get_page(number)
    ids = list(page.object_list)
    # Without the list's conditions, which would have the database walk the index again.
    found = rows.model.objects.annotate(**rows.query.annotation_select).in_bulk(ids)
    page.object_list = [found[pk] for pk in ids if pk in found]
    return page


def _matching(project: Project, search: str) -> Q:
    """Either side, however it is cased, pointed or accented."""
    if not search:
        return Q()
    found = Q(pk__in=[])
    if key := project.orthography.key(search):
        found |= Q(key__contains=key)
    # Folding romanises, and a native query should not match English by accident.
    is_latin = all(ord(character) < 0x250 for character in search.replace("’", "'"))
    if is_latin and (folded := fold_english(search)):
        found |= Q(folded__contains=folded)
    return found


def _sorted(rows: QuerySet[Any], orders: Orders, sort: str) -> QuerySet[Any]:
    _, order = orders.get(sort, next(iter(orders.values())))
    return rows.order_by(order, "-pk" if order.descending else "pk")
