"""Borrowing the pairs of a related language."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Membership
from annotator.services.datasets import borrowed
from annotator.services.projects import loans
from annotator.views.access import for_leads
from bootstrapping.errors import InputError


@require_safe
@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    context = {
        "project": lead.project,
        "sources": borrowed.with_sizes(borrowed.sources(lead.project)),
        "offers": borrowed.with_sizes(loans.on_offer(lead)),
    }
    return render(request, "projects/loans.html", context)


@require_POST
@for_leads
def start(request: HttpRequest, lead: Membership, source_id: int) -> HttpResponse:
    try:
        loans.start(lead, source_id)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, "Borrowed. The next model learns from these pairs too.")
    return redirect("loans", lead.project_id)


@require_POST
@for_leads
def stop(request: HttpRequest, lead: Membership, source_id: int) -> HttpResponse:
    loans.stop(lead, get_object_or_404(borrowed.sources(lead.project), pk=source_id))
    messages.success(request, "Stopped. No model that learnt these pairs is in use any more.")
    return redirect("loans", lead.project_id)
