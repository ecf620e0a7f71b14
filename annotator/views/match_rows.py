"""A sheet's rows with their matches in an English list, and a reviewer's word on each."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.matches import DecisionForm
from annotator.models import MatchDecision, Membership
from annotator.services.sheets import match_decisions, match_teaching, matches
from annotator.views.access import for_reviewers
from annotator.views.matches import confirmed
from annotator.views.overview import activity_of
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

A_PAGE = 50
FILTERS = {
    "all": "All rows",
    "doubtful": "Doubtful",
    "matched": "Matched",
    "unmatched": "No match",
    "decided": "Decided by a person",
}
DONE = {
    MatchDecision.Verdict.CONFIRMED: "Confirmed the match of row {}.",
    MatchDecision.Verdict.REFUSED: "Row {} has no match.",
    MatchDecision.Verdict.UNDONE: "Row {} is undecided again.",
}


@require_safe
@for_reviewers
def index(request: HttpRequest, reviewer: Membership, list_id: int) -> HttpResponse:
    sheet = confirmed(reviewer, list_id)
    # First, so that a job which ends meanwhile makes the page ask again.
    context = {**activity_of(request, reviewer.project), "sheet": sheet}
    if now := matches.of(sheet):
        show = request.GET.get("show", "")
        rows = matches.FILTERS[show if show in FILTERS else "all"](now)
        if text := request.GET.get("q", "").strip()[:MAX_NAME_LENGTH]:
            rows = now.search(rows, text)
        page = Paginator(rows, A_PAGE).get_page(request.GET.get("page"))
        context |= {
            "counts": now.counts(),
            "page": page,
            "rows": [now.row(number) for number in page],
            "filters": FILTERS,
            "sees_columns": reviewer.leads or sheet.shows_columns,
            "taught": len(match_teaching.taught(sheet)) if sheet.teaches else 0,
            "doubtful": matches.DOUBTFUL,
        }
    return render(request, "matches/matches.html", context)


@require_POST
@for_reviewers
def decide(request: HttpRequest, reviewer: Membership, list_id: int) -> HttpResponse:
    sheet, form = confirmed(reviewer, list_id), DecisionForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("Say which row, and confirm an English row or refuse all.")
    said = match_decisions.Said(**form.cleaned_data)
    try:
        match_decisions.decide(reviewer, sheet, [said])
        # The page turns a message's extra tag into an Undo button.
        undone = "" if said.verdict == MatchDecision.Verdict.UNDONE else str(said.row)
        messages.success(request, DONE[said.verdict].format(said.row), extra_tags=undone)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(reverse("matches", args=[sheet.project_id, sheet.pk], query=request.GET))
