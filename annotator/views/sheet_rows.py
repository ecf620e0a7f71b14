"""A sheet's names with their spellings, how far it is, and corrections in place."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.sheets import CorrectionForm
from annotator.models import Membership, Sheet
from annotator.services.annotations import rulings
from annotator.services.sheets import corrections, filled, progress
from annotator.views.access import for_reviewers
from annotator.views.overview import activity_of
from annotator.views.sheets import confirmed
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

A_PAGE = 50


@require_safe
@for_reviewers
def index(request: HttpRequest, reviewer: Membership, sheet_id: int) -> HttpResponse:
    sheet = confirmed(reviewer, sheet_id)
    # First, so that a filling which ends meanwhile makes the page ask again.
    context = {**activity_of(request, reviewer.project), "sheet": sheet}
    if now := filled.of(sheet):
        places = now.having(request.GET.get("show", ""))
        if text := request.GET.get("q", "").strip()[:MAX_NAME_LENGTH]:
            places = now.search(places, text)
        page = Paginator(places, A_PAGE).get_page(request.GET.get("page"))
        headings = {c.index: c.heading or f"column {c.index + 1}" for c in now.names.columns}
        cells = [now.cell(place) for place in page]
        context |= {
            "progress": progress.of(sheet, now),
            "page": page,
            "cells": [(cell, headings[cell.column] * (len(headings) > 1)) for cell in cells],
            "unit": "rows" if len(now.names.places) == sheet.rows else "names",
            "filters": filled.FILTERS,
            "doubtful_under": filled.DOUBTFUL_UNDER,
            "has_speakers": reviewer.project.members.filter(
                role=Membership.Role.INFORMANT, revoked_at=None
            ).exists(),
        }
    return render(request, "sheets/sheet.html", context)


@require_POST
@for_reviewers
def correct(request: HttpRequest, reviewer: Membership, sheet_id: int) -> HttpResponse:
    sheet, form = confirmed(reviewer, sheet_id), CorrectionForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("Say which cell to correct, and where the spelling holds.")
    row, column, spelling, scope = (form.cleaned_data[name] for name in form.fields)
    try:
        if scope == "back":
            corrections.in_one_cell(reviewer, sheet, row, column, "")
            messages.info(request, f"Took back the correction of row {row}.")
        elif not spelling:
            messages.error(request, "Nothing was changed. Type a spelling first.")
        elif scope == "row":
            corrections.in_one_cell(reviewer, sheet, row, column, spelling)
            messages.success(request, f"Saved {spelling} for row {row}.")
        else:
            # The page turns a message's extra tag into an Undo button.
            act = corrections.everywhere(reviewer, sheet, row, column, spelling)
            messages.success(request, f"Saved {spelling} everywhere.", extra_tags=str(act or ""))
    except InputError as error:
        messages.error(request, str(error))
    return _back(request, sheet)


@require_POST
@for_reviewers
def undo(request: HttpRequest, reviewer: Membership, sheet_id: int, act: UUID) -> HttpResponse:
    sheet = confirmed(reviewer, sheet_id)
    try:
        is_undone = rulings.undo(reviewer, act)
        messages.info(request, "Undone." if is_undone else "That has already been undone.")
    except InputError as error:
        messages.error(request, str(error))
    return _back(request, sheet)


def _back(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    return redirect(reverse("sheet", args=[sheet.project_id, sheet.pk], query=request.GET))
