"""The two lists under review, and rulings on their rows."""

from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Band, Membership, NameType, Pair, Proposal, Verdict
from annotator.services import browsing, homophones, ledger, rulings
from annotator.views.access import for_reviewers
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

HUMAN, MINED = "human", "mined"
# Lists with routes of their own, which a pair's page leads back to when `from` names one.
OTHER_LISTS = ("conflicts", "suspects")
SINGLE_RULINGS = {"accept": Verdict.CHECKED, "reject": Verdict.REJECTED}
BULK_RULINGS = {"accept": Verdict.BULK, "reject": Verdict.REJECTED}


@require_safe
@for_reviewers
def index(request: HttpRequest, reviewer: Membership, tab: str) -> HttpResponse:
    if tab == MINED:
        filters, orders = Band.choices, browsing.PROPOSAL_ORDERS
    else:
        filters, orders = browsing.PAIR_FILTERS, browsing.PAIR_ORDERS
    page = browsing.page_of(_rows(request, reviewer, tab), request.GET.get("page"))
    context = {
        "project": reviewer.project,
        "tab": tab,
        "page": page,
        "rows": homophones.grouped(reviewer.project, list(page)),
        "filters": filters,
        "types": NameType.choices,
        "orders": [(name, label) for name, (label, _) in orders.items()],
    }
    return render(request, "review/index.html", context)


@require_POST
@for_reviewers
def rule(request: HttpRequest, reviewer: Membership, tab: str) -> HttpResponse:
    """Posted with the list's own query string, which says what "all that match" means."""
    rows, post = _rows(request, reviewer, tab), request.POST
    if single := next((name for name in SINGLE_RULINGS if name in post), None):
        verdict, rows = SINGLE_RULINGS[single], rows.filter(pk__in=ids_in([post.get(single, "")]))
    elif post.get("bulk") in BULK_RULINGS:
        verdict = BULK_RULINGS[post.get("bulk", "")]
        if not post.get("everything"):
            rows = rows.filter(pk__in=ids_in(post.getlist("selected")))
    else:
        return HttpResponseBadRequest("Say whether to accept or reject.")

    try:
        if tab == MINED and post.get("run") != str(reviewer.project.mining_run_id):
            raise InputError("A new run has replaced these pairs, so nothing was changed.")
        ruling = rulings.rule(reviewer, list(rows[: rulings.MAX_BULK + 1]), verdict)
    except InputError as error:
        messages.error(request, str(error))
    else:
        if ruling.count:
            done = f"{verdict.label}: {ruling.count:,} pair{pluralize(ruling.count)}."
            offer_undo(request, done, ruling)
        elif not ruling.skipped:
            messages.info(request, "Nothing changed. Tick the pairs to rule on.")
        if ruling.skipped:
            left = f"{ruling.skipped:,} rejected or disputed pair{pluralize(ruling.skipped)}"
            messages.info(request, f"Skipped {left}. Such pairs can only be accepted one by one.")
    return back_to_list(request, reviewer, tab)


@require_POST
@for_reviewers
def gold(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    """Marks the ticked pairs, or with `remove` takes their mark off."""
    ticked = ids_in(request.POST.getlist("selected"))[: browsing.PAGE_SIZE]
    is_gold = "remove" not in request.POST
    pairs = list(reviewer.project.pairs.filter(pk__in=ticked))
    if count := rulings.mark_gold(reviewer, pairs, is_gold=is_gold):
        done = "Marked as gold" if is_gold else "No longer gold"
        messages.success(request, f"{done}: {count:,} pair{pluralize(count)}.")
    else:
        messages.info(request, "Nothing changed. Tick accepted pairs to mark them as gold.")
    return back_to_list(request, reviewer, HUMAN)


@require_POST
@for_reviewers
def classify(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    """Gives a type to the ticked pairs, or to all that the list's query string matches."""
    if (name_type := request.POST.get("name_type", "")) not in NameType.values:
        return HttpResponseBadRequest("Say whether they are persons, places or organisations.")
    pairs = browsing.pairs(reviewer.project, *_query(request))
    if not request.POST.get("everything"):
        pairs = reviewer.project.pairs.filter(pk__in=ids_in(request.POST.getlist("selected")))
    try:
        ruling = rulings.classify(
            reviewer, list(pairs[: rulings.MAX_BULK + 1]), NameType(name_type)
        )
    except InputError as error:
        messages.error(request, str(error))
    else:
        if ruling.count:
            done = f"Type set to {name_type}: {ruling.count:,} pair{pluralize(ruling.count)}."
            offer_undo(request, done, ruling)
        else:
            messages.info(request, "Nothing changed. Tick the pairs to give this type.")
    return back_to_list(request, reviewer, HUMAN)


@require_POST
@for_reviewers
def undo(request: HttpRequest, reviewer: Membership, tab: str, act: UUID) -> HttpResponse:
    is_ruling = reviewer.project.entries.filter(act=act, is_ruling=True).exists()
    undone = is_ruling and ledger.undo(reviewer, act)
    messages.info(request, "The ruling is undone." if undone else "There was nothing to undo.")
    return back_to_list(request, reviewer, tab)


def offer_undo(request: HttpRequest, text: str, ruling: rulings.Ruling) -> None:
    """The review page turns a message's extra tag into an Undo button."""
    messages.success(request, text, extra_tags=str(ruling.act))


def back_to_list(request: HttpRequest, reviewer: Membership, tab: str) -> HttpResponse:
    return redirect(list_url(request, reviewer, tab))


def list_url(request: HttpRequest, reviewer: Membership, tab: str) -> str:
    if (other := request.GET.get("from", "")) in OTHER_LISTS:
        return reverse(
            other, args=[reviewer.project_id], query={"page": request.GET.get("page", 1)}
        )
    return reverse("review", args=[reviewer.project_id, tab], query=request.GET)


def _rows(
    request: HttpRequest, reviewer: Membership, tab: str
) -> QuerySet[Pair] | QuerySet[Proposal]:
    find = browsing.proposals if tab == MINED else browsing.pairs
    return find(reviewer.project, *_query(request))


def _query(request: HttpRequest) -> list[str]:
    return [request.GET.get(n, "").strip()[:MAX_NAME_LENGTH] for n in ("q", "show", "sort", "type")]


def ids_in(values: list[str]) -> list[int]:
    return [int(value) for value in values if value.isdecimal() and len(value) < 18]
