from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from annotator.downloads import attachment
from annotator.forms.exports import ExportForm
from annotator.models import Membership, Project
from annotator.services.exports import export_files
from annotator.views.access import for_leads
from bootstrapping.errors import InputError


@require_safe
@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    return _page(request, lead.project, ExportForm())


@require_safe
@for_leads
def download(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = ExportForm(request.GET)
    if form.is_valid():
        make = export_files.card if "card" in request.GET else export_files.pairs
        try:
            return attachment(make(lead.project, form.order()))
        except InputError as error:
            form.add_error(None, str(error))
    # Not 200, or a script would save this page as its data.
    return _page(request, lead.project, form, status=400)


@require_safe
@for_leads
def tsv(request: HttpRequest, lead: Membership, name: str) -> HttpResponse:
    if name not in export_files.SELECTIONS:
        raise Http404
    return attachment(export_files.pairs(lead.project, export_files.Order(name)))


@require_safe
@for_leads
def model(request: HttpRequest, lead: Membership, reverse: bool = False) -> HttpResponse:
    try:
        return attachment(export_files.model(lead.project, reverse=reverse))
    except InputError as error:
        messages.error(request, str(error))
        return redirect("export", lead.project_id)


def _page(
    request: HttpRequest, project: Project, form: ExportForm, status: int = 200
) -> HttpResponse:
    sizes = export_files.sizes(project)
    context = {
        "project": project,
        "form": form,
        "sizes": sizes,
        "selections": [
            (name, each, sizes[name])
            for name, each in export_files.SELECTIONS.items()
            if sizes[name] or not each.has_borrowed
        ],
        "stem": export_files.stem(project),
    }
    return render(request, "projects/export.html", context, status=status)
