"""The two lists under review, rulings on their rows, and the list of those rulings."""

from collections.abc import Callable, Iterator
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Band, Membership, NameType, Pair, Proposal, Verdict
from annotator.services.annotations import history, rulings
from annotator.services.datasets import mined_pairs
from annotator.services.quality import homophones, pair_search
from annotator.views import shown
from annotator.views.access import for_reviewers
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

HUMAN, MINED = "human", "mined"
# Lists with routes of their own, which a pair's page leads back to when `from` names one.
OTHER_LISTS = ("conflicts", "suspects", "rulings")
SINGLE_RULINGS = {"accept": Verdict.CHECKED, "reject": Verdict.REJECTED}
BULK_RULINGS = {"accept": Verdict.BULK, "reject": Verdict.REJECTED}
RULINGS_A_PAGE = 20


@require_safe
@for_reviewers
def index(request: HttpRequest, reviewer: Membership, tab: str) -> HttpResponse:
    if tab == MINED:
        filters, orders = Band.choices, pair_search.PROPOSAL_ORDERS
    else:
        filters, orders = pair_search.PAIR_FILTERS, pair_search.PAIR_ORDERS
    page = pair_search.page_of(_rows(request, reviewer, tab), request.GET.get("page"))
    context = {
        "project": reviewer.project,
        "tab": tab,
        "page": page,
        "rows": homophones.grouped(reviewer.project, list(page)),
        "shown": shown.pack(reviewer.project, page) if tab == MINED else "",
        "filters": filters,
        "types": NameType.choices,
        "orders": [(name, label) for name, (label, _) in orders.items()],
    }
    return render(request, "review/index.html", context)


@require_safe
@for_reviewers
def past_rulings(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    page = Paginator(history.rulings(project), RULINGS_A_PAGE).get_page(request.GET.get("page"))
    acts = history.describe(project.pk, list(page)).values()
    context = {"project": project, "tab": "rulings", "page": page, "acts": acts}
    return render(request, "review/rulings.html", context)


@require_POST
@for_reviewers
def rule(request: HttpRequest, reviewer: Membership, tab: str) -> HttpResponse:
    post = request.POST
    if single := next((name for name in SINGLE_RULINGS if name in post), None):
        verdict = SINGLE_RULINGS[single]
        rows = _by_id(request, reviewer, tab, ids_in([post.get(single, "")]))
    elif post.get("bulk") in BULK_RULINGS:
        verdict, rows = BULK_RULINGS[post.get("bulk", "")], _ticked(request, reviewer, tab)
    else:
        return HttpResponseBadRequest("Say whether to accept or reject.")
    return decide(request, reviewer, tab, lambda: rulings.rule(reviewer, rows, verdict))


@require_POST
@for_reviewers
def gold(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    """Marks the ticked pairs, or with `remove` takes their mark off."""
    pairs, is_gold = _ticked(request, reviewer, HUMAN), "remove" not in request.POST
    return decide(
        request, reviewer, HUMAN, lambda: rulings.mark_gold(reviewer, pairs, is_gold=is_gold)
    )


@require_POST
@for_reviewers
def classify(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    if (name_type := request.POST.get("name_type", "")) not in NameType.values:
        return HttpResponseBadRequest("Say whether they are persons, places or organisations.")
    pairs = _ticked(request, reviewer, HUMAN)
    return decide(
        request, reviewer, HUMAN, lambda: rulings.classify(reviewer, pairs, NameType(name_type))
    )


@require_POST
@for_reviewers
def undo(request: HttpRequest, reviewer: Membership, tab: str, act: UUID) -> HttpResponse:
    """Leads back to the page of the `pair` that is posted, if one is."""
    try:
        if rulings.undo(reviewer, act):
            messages.info(request, _describe(reviewer, act, is_undone=True))
        else:
            messages.info(request, "That ruling has already been undone.")
    except InputError as error:
        messages.error(request, str(error))
    for pair in ids_in(request.POST.getlist("pair")):
        return redirect(reverse("pair", args=[reviewer.project_id, HUMAN, pair], query=request.GET))
    return back_to_list(request, reviewer, tab)


def decide(
    request: HttpRequest, reviewer: Membership, tab: str, make: Callable[[], rulings.Ruling]
) -> HttpResponse:
    """Make a ruling, and go back to the list with what came of it."""
    try:
        report(request, reviewer, make())
    except InputError as error:
        messages.error(request, str(error))
    return back_to_list(request, reviewer, tab)


def report(request: HttpRequest, reviewer: Membership, ruling: rulings.Ruling) -> None:
    """The review page turns a message's extra tag into an Undo button."""
    if ruling.count:
        messages.success(request, _describe(reviewer, ruling.act), extra_tags=str(ruling.act))
    for reason, (row, *others) in ruling.skipped.items():
        context = {"project": reviewer.project, "row": row, "others": len(others), "reason": reason}
        messages.info(request, render_to_string("review/_skipped.html", context))
    if not ruling.count and not ruling.skipped:
        messages.info(request, "Nothing was changed: those pairs have left this list.")


def back_to_list(request: HttpRequest, reviewer: Membership, tab: str) -> HttpResponse:
    return redirect(list_url(request, reviewer, tab))


def list_url(request: HttpRequest, reviewer: Membership, tab: str) -> str:
    if (other := request.GET.get("from", "")) in OTHER_LISTS:
        return reverse(
            other, args=[reviewer.project_id], query={"page": request.GET.get("page", 1)}
        )
    return reverse("review", args=[reviewer.project_id, tab], query=request.GET)


def ids_in(values: list[str]) -> list[int]:
    return [int(value) for value in values if value.isdecimal() and len(value) < 18]


def _describe(reviewer: Membership, act: UUID, *, is_undone: bool = False) -> str:
    [described] = history.describe(reviewer.project_id, [act]).values()
    context = {"project": reviewer.project, "act": described, "is_undone": is_undone}
    return render_to_string("review/_act.html", context)


def _ticked(request: HttpRequest, reviewer: Membership, tab: str) -> Iterator[Any]:
    """Read only once the ruling has its turn. "All" means all that the query string matches."""
    post = request.POST
    if post.get("everything"):
        if tab == MINED and post.get("run") != str(reviewer.project.mining_run_id):
            raise InputError("A new run has replaced these pairs, so nothing was changed.")
        yield from _rows(request, reviewer, tab)[: rulings.MAX_BULK + 1]
    elif ids := ids_in(post.getlist("selected")):
        yield from _by_id(request, reviewer, tab, ids)
    else:
        raise InputError("Nothing was changed. Tick the pairs first.")


def _by_id(request: HttpRequest, reviewer: Membership, tab: str, ids: list[int]) -> Iterator[Any]:
    """Whether or not the list's filters still match them."""
    project = reviewer.project
    rows: dict[int, Any]
    if tab == MINED:
        rows = shown.unpack(project, request) | mined_pairs.unchecked(project).in_bulk(ids)
    else:
        rows = project.pairs.in_bulk(ids)
    yield from (rows[pk] for pk in dict.fromkeys(ids) if pk in rows)


def _rows(
    request: HttpRequest, reviewer: Membership, tab: str
) -> QuerySet[Pair] | QuerySet[Proposal]:
    query = [
        request.GET.get(n, "").strip()[:MAX_NAME_LENGTH] for n in ("q", "show", "sort", "type")
    ]
    return (pair_search.proposals if tab == MINED else pair_search.pairs)(reviewer.project, *query)
