"""The two lists under review, and rulings on their rows."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Band, Membership, Pair, Proposal, State, Verdict
from annotator.services import browsing, ledger, rulings
from annotator.views.access import for_leads
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

PAGE_SIZE = 50
MINED = "mined"
SINGLE_RULINGS = {"accept": Verdict.CHECKED, "reject": Verdict.REJECTED}
BULK_RULINGS = {"accept": Verdict.BULK, "reject": Verdict.REJECTED}


@require_safe
@for_leads
def index(request: HttpRequest, lead: Membership, tab: str) -> HttpResponse:
    if tab == MINED:
        filters, orders = Band.choices, browsing.PROPOSAL_ORDERS
    else:
        filters = [*State.choices, (browsing.FLAGGED, "Saved despite a warning")]
        orders = browsing.PAIR_ORDERS
    context = {
        "project": lead.project,
        "tab": tab,
        "page": Paginator(_rows(request, lead, tab), PAGE_SIZE).get_page(request.GET.get("page")),
        "filters": filters,
        "orders": [(name, label) for name, (label, _) in orders.items()],
    }
    return render(request, "review/index.html", context)


@require_POST
@for_leads
def rule(request: HttpRequest, lead: Membership, tab: str) -> HttpResponse:
    """Posted with the list's own query string, which says what "all that match" means."""
    rows, post = _rows(request, lead, tab), request.POST
    if single := next((name for name in SINGLE_RULINGS if name in post), None):
        verdict, rows = SINGLE_RULINGS[single], rows.filter(pk__in=_ids([post.get(single, "")]))
    elif post.get("bulk") in BULK_RULINGS:
        verdict = BULK_RULINGS[post.get("bulk", "")]
        if not post.get("everything"):
            rows = rows.filter(pk__in=_ids(post.getlist("selected")))
    else:
        return HttpResponseBadRequest("Say whether to accept or reject.")

    try:
        if tab == MINED and post.get("run") != str(lead.project.mining_run_id):
            raise InputError("A new run has replaced these pairs, so nothing was changed.")
        ruling = rulings.rule(lead, list(rows[: rulings.MAX_BULK + 1]), verdict)
    except InputError as error:
        messages.error(request, str(error))
    else:
        if ruling.count:
            done = f"{verdict.label}: {ruling.count:,} pair{pluralize(ruling.count)}."
            offer_undo(request, done, ruling)
        else:
            messages.info(request, "Nothing changed. Tick the pairs to rule on.")
    return back_to_list(request, lead, tab)


@require_POST
@for_leads
def undo(request: HttpRequest, lead: Membership, tab: str, act: UUID) -> HttpResponse:
    is_ruling = lead.project.entries.filter(act=act, is_ruling=True).exists()
    undone = is_ruling and ledger.undo(lead, act)
    messages.info(request, "The ruling is undone." if undone else "There was nothing to undo.")
    return back_to_list(request, lead, tab)


def offer_undo(request: HttpRequest, text: str, ruling: rulings.Ruling) -> None:
    """The review page turns a message's extra tag into an Undo button."""
    messages.success(request, text, extra_tags=str(ruling.act))


def back_to_list(request: HttpRequest, lead: Membership, tab: str) -> HttpResponse:
    return redirect(reverse("review", args=[lead.project_id, tab], query=request.GET))


def _rows(request: HttpRequest, lead: Membership, tab: str) -> QuerySet[Pair] | QuerySet[Proposal]:
    search = request.GET.get("q", "").strip()[:MAX_NAME_LENGTH]
    find = browsing.proposals if tab == MINED else browsing.pairs
    return find(lead.project, search, request.GET.get("show", ""), request.GET.get("sort", ""))


def _ids(values: list[str]) -> list[int]:
    return [int(value) for value in values if value.isdecimal() and len(value) < 18]
