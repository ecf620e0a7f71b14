from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.models import Membership
from annotator.services.text import glossary
from annotator.views.access import for_leads


@require_POST
@for_leads
def put_first(request: HttpRequest, lead: Membership, term_id: int) -> HttpResponse:
    entry = get_object_or_404(lead.project.glossary, pk=term_id)
    glossary.put_first(lead, entry)
    messages.success(request, f"{entry.english} / {entry.native} now comes first.")
    return redirect(reverse("glossary", args=[lead.project_id], query=request.GET))
