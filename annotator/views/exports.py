from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from annotator.models import Membership, Project
from annotator.services import exports, transliteration
from annotator.views.access import for_leads
from bootstrapping.errors import InputError


@require_safe
@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    project = lead.project
    context = {"project": project, "sizes": exports.sizes(project), "stem": _stem(project)}
    return render(request, "projects/export.html", context)


@require_safe
@for_leads
def tsv(request: HttpRequest, lead: Membership, name: str) -> HttpResponse:
    if name not in exports.EXPORTS:
        raise Http404
    text = exports.tsv(lead.project, exports.EXPORTS[name])
    filename = f"{_stem(lead.project)}-{name}.tsv"
    return _attachment(text.encode(), filename, "text/tab-separated-values; charset=utf-8")


@require_safe
@for_leads
def model(request: HttpRequest, lead: Membership) -> HttpResponse:
    try:
        data = transliteration.model_file(lead.project)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("export", lead.project_id)
    return _attachment(data, f"{_stem(lead.project)}.onoma", "application/octet-stream")


def _stem(project: Project) -> str:
    return slugify(project.name) or slugify(project.language_name) or "names"


def _attachment(data: bytes, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
