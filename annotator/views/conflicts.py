"""Pairs that need a reviewer: where people differ, and where the model doubts them."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Membership
from annotator.services.annotations import rulings
from annotator.services.quality import agreement, homophones, pair_search, suspects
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
    """Of the pairs `shown`, those that are `right` stand and the others are rejected.

    A word's id is followed by a colon and the reason why it has no spelling.
    """
    post = request.POST
    shown = review.ids_in(post.getlist("shown"))[: pair_search.PAGE_SIZE]
    ticked = [] if "none" in post else [value.partition(":") for value in post.getlist("right")]

    def make() -> rulings.Ruling:
        right = review.ids_in([pair for pair, _, _ in ticked])
        if not right and "none" not in post:
            raise InputError("Tick every answer that is right, or choose “None is right”.")
        pairs = reviewer.project.pairs.filter(pk__in=shown).order_by("pk")
        return rulings.settle(reviewer, pairs, right, {reason for *_, reason in ticked if reason})

    return review.decide(request, reviewer, review.HUMAN, make)
