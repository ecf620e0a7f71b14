from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.downloads import attachment
from annotator.forms.glossary import TermForm
from annotator.forms.uploads import FileForm
from annotator.models import GlossaryEntry, Membership, Upload
from annotator.services.quality import pair_search
from annotator.services.text import glossary
from annotator.views.access import for_leads
from annotator.views.uploads import to_preview
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH


@require_safe
@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    rows = glossary.search(lead.project, request.GET.get("q", "")[:MAX_NAME_LENGTH])
    page = Paginator(rows, pair_search.PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "glossary/index.html", {"project": lead.project, "page": page})


@for_leads
def take_in(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = FileForm(request.POST or None, request.FILES or None)
    if form.is_valid() and (response := to_preview(lead, form, Upload.Kind.GLOSSARY)):
        return response
    context = {"project": lead.project, "form": form, "max_bytes": settings.MAX_UPLOAD_BYTES}
    return render(request, "glossary/import.html", context)


@for_leads
def edit(request: HttpRequest, lead: Membership, term_id: int | None = None) -> HttpResponse:
    project = lead.project
    entry = GlossaryEntry() if term_id is None else get_object_or_404(project.glossary, pk=term_id)
    initial = glossary.draft(project, entry, searched=request.GET.get("q", ""))
    form = TermForm(project, request.POST or None, initial=initial)
    if form.is_valid():
        try:
            glossary.save(lead, entry, **form.cleaned_data)
        except InputError as error:
            form.add_error("english", str(error))
        else:
            messages.success(request, f"Saved {entry.english}.")
            return _back(request, lead)
    return render(request, "glossary/edit.html", {"project": project, "form": form, "term": entry})


@require_POST
@for_leads
def delete(request: HttpRequest, lead: Membership, term_id: int) -> HttpResponse:
    entry = get_object_or_404(lead.project.glossary, pk=term_id)
    glossary.delete(lead, entry)
    messages.success(request, f"Deleted {entry.english}.")
    return _back(request, lead)


@require_POST
@for_leads
def clear(request: HttpRequest, lead: Membership) -> HttpResponse:
    glossary.clear(lead)
    messages.success(request, "The glossary is now empty.")
    return redirect("glossary", lead.project_id)


@require_safe
@for_leads
def export(request: HttpRequest, lead: Membership) -> HttpResponse:
    return attachment(glossary.download(lead.project))


def _back(request: HttpRequest, lead: Membership) -> HttpResponse:
    return redirect(reverse("glossary", args=[lead.project_id], query=request.GET))
