"""Pairs that need a reviewer: where people differ, and where the model doubts them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Membership
from annotator.services import agreement, browsing, homophones, rulings, suspects
from annotator.views import review
from annotator.views.access import for_reviewers
from bootstrapping.errors import InputError

CONFLICTS_A_PAGE = 20


@require_safe
@for_reviewers
def conflicts(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    compared = agreement.comparisons(project)
    waiting = Paginator(agreement.unsettled(project, compared), CONFLICTS_A_PAGE)
    page = waiting.get_page(request.GET.get("page"))
    described = agreement.describe(project, list(page))
    context = {
        "project": project,
        "tab": "conflicts",
        "page": page,
        "conflicts": described,
        "grouped": [(each, homophones.in_conflict(project, each)) for each in described],
        "agreed": agreement.overall(compared),
    }
    return render(request, "review/conflicts.html", context)


@require_safe
@for_reviewers
def doubtful(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    rows = suspects.with_authors(suspects.waiting(project))
    context = {"project": project, "tab": "suspects", "rows": rows}
    return render(request, "review/suspects.html", context)


@require_POST
@for_reviewers
def settle(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    """Of the pairs `shown`, those that are `right` stand and the others are rejected."""
    shown = review.ids_in(request.POST.getlist("shown"))[: browsing.PAGE_SIZE]
    pairs = list(reviewer.project.pairs.filter(pk__in=shown).order_by("pk"))
    right = set() if "none" in request.POST else set(review.ids_in(request.POST.getlist("right")))
    try:
        if not pairs or not (right or "none" in request.POST):
            raise InputError("Tick every answer that is right, or choose “None is right”.")
        ruling = rulings.settle(reviewer, pairs, right)
    except InputError as error:
        messages.error(request, str(error))
    else:
        kept = sum(pair.pk in right for pair in pairs)
        review.offer_undo(request, f"Kept {kept}, rejected {len(pairs) - kept}.", ruling)
    return review.back_to_list(request, reviewer, review.HUMAN)
