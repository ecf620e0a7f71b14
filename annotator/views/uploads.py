from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.uploads import UploadForm
from annotator.models import Membership, Upload
from annotator.services.projects import uploads
from annotator.views.access import for_leads
from annotator.views.overview import activity_of
from bootstrapping.errors import InputError


@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            upload = uploads.read(lead, form.cleaned_data["kind"], file.name, file.read())
        except InputError as error:
            form.add_error("file", str(error))
        else:
            return redirect("upload", lead.project_id, upload.pk)
    context = {
        **activity_of(request, lead.project),
        "form": form,
        "uploads": lead.project.uploads.defer("packed_items", "report").order_by("-pk"),
        "max_bytes": settings.MAX_UPLOAD_BYTES,
    }
    return render(request, "uploads/index.html", context)


@require_safe
@for_leads
def report(request: HttpRequest, lead: Membership, upload_id: int) -> HttpResponse:
    context = {"project": lead.project, "upload": _upload(lead, upload_id)}
    return render(request, "uploads/report.html", context)


@require_POST
@for_leads
def confirm(request: HttpRequest, lead: Membership, upload_id: int) -> HttpResponse:
    upload = _upload(lead, upload_id)
    try:
        uploads.confirm(upload)
    except InputError as error:
        messages.error(request, str(error))
    else:
        outcome = f"{upload.taken:,} taken, {upload.skipped:,} skipped"
        messages.success(request, f"Added {upload.name}: {outcome}.")
    return redirect("uploads", lead.project_id)


@require_POST
@for_leads
def remove(request: HttpRequest, lead: Membership, upload_id: int) -> HttpResponse:
    upload = _upload(lead, upload_id)
    is_done = uploads.remove(upload, lead)
    said = f"Removed {upload.name}." if is_done else f"Removing {upload.name}. You need not wait."
    messages.success(request, said)
    return redirect("uploads", lead.project_id)


def _upload(lead: Membership, upload_id: int) -> Upload:
    return get_object_or_404(lead.project.uploads.defer("packed_items"), pk=upload_id)
