from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotator.forms.uploads import FileForm, ReadingForm, UploadForm
from annotator.models import Membership, Upload
from annotator.services.projects import uploads
from annotator.views.access import for_leads
from annotator.views.overview import activity_of
from bootstrapping.errors import InputError

PREVIEW_FOLLOWS = "Nothing is added yet. This preview follows your changes."
PREVIEW_CHANGED = "This preview has changed since you opened it. Choose again."


@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid() and (response := to_preview(lead, form, form.cleaned_data["kind"])):
        return response
    context = {
        **activity_of(request, lead.project),
        "form": form,
        "uploads": lead.project.uploads.defer("packed_items", "report").order_by("-pk"),
        "max_bytes": settings.MAX_UPLOAD_BYTES,
    }
    return render(request, "uploads/index.html", context)


def to_preview(lead: Membership, form: FileForm, kind: str) -> HttpResponse | None:
    """None if the file is of no use; the form then says why."""
    file = form.cleaned_data["file"]
    try:
        upload = uploads.read(lead, kind, file.name, file.read())
    except InputError as error:
        form.add_error("file", str(error))
        return None
    return redirect("upload", lead.project_id, upload.pk)


@for_leads
def report(request: HttpRequest, lead: Membership, upload_id: int) -> HttpResponse:
    upload = _upload(lead, upload_id)
    file = uploads.preview_file(upload)
    if request.method == "POST":
        if file:
            _read_again(request, upload, ReadingForm(upload, file, request.POST))
        return redirect("upload", lead.project_id, upload.pk)
    context: dict[str, object] = {"project": lead.project, "upload": upload}
    if file:
        context |= {"table": file.table, "form": ReadingForm(upload, file)}
    return render(request, "uploads/report.html", context)


@require_POST
@for_leads
def confirm(request: HttpRequest, lead: Membership, upload_id: int) -> HttpResponse:
    upload = _upload(lead, upload_id)
    file = uploads.preview_file(upload)
    if file and (form := ReadingForm(upload, file, request.POST)).changes():
        _read_again(request, upload, form)
        messages.warning(request, PREVIEW_FOLLOWS)
        return redirect("upload", lead.project_id, upload.pk)
    try:
        if upload.kind == Upload.Kind.GLOSSARY:
            new = uploads.add_to_glossary(upload, lead, replaces="replaces" in request.POST)
            done = f"{new:,} new term{pluralize(new)}, of {upload.taken:,} read."
            messages.success(request, f"{upload.name}: {done}")
            return redirect("glossary", lead.project_id)
        uploads.confirm(upload)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("upload", lead.project_id, upload.pk)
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


def _read_again(request: HttpRequest, upload: Upload, form: ReadingForm) -> None:
    if form.is_valid():
        uploads.read_again(upload, *form.chosen())
    else:
        messages.error(request, PREVIEW_CHANGED)


def _upload(lead: Membership, upload_id: int) -> Upload:
    return get_object_or_404(lead.project.uploads.defer("packed_items"), pk=upload_id)
