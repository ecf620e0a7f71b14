"""Bringing a spreadsheet, and taking it away again."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.downloads import attachment
from annotator.forms.sheets import SheetForm
from annotator.forms.uploads import ReadingForm
from annotator.models import Membership, Sheet
from annotator.services.datasets import sheet_names
from annotator.services.exports import sheet_files
from annotator.services.projects import erasure, sheet_uploads
from annotator.views.access import for_leads, for_reviewers
from annotator.views.overview import activity_of
from annotator.views.uploads import PREVIEW_CHANGED, PREVIEW_FOLLOWS
from bootstrapping.errors import InputError


@require_safe
@for_reviewers
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    return _list(request, member, SheetForm())


@for_leads
def bring(request: HttpRequest, lead: Membership) -> HttpResponse:
    if request.method != "POST":
        return redirect("sheets", lead.project_id)
    form = SheetForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            return redirect(sheet_uploads.read(lead, *form.table()))
        except InputError as error:
            form.add_error("file", str(error))
    return _list(request, lead, form)


@for_leads
def preview(request: HttpRequest, lead: Membership, sheet_id: int) -> HttpResponse:
    sheet = _sheet(lead, sheet_id)
    if sheet.confirmed_at or sheet.is_list:
        return redirect(sheet)
    if request.method == "POST":
        return read_again(request, sheet, ReadingForm(sheet, sheet, request.POST))
    context = {"project": lead.project, "sheet": sheet, "table": sheet.table}
    return render(request, "sheets/preview.html", context | {"form": ReadingForm(sheet, sheet)})


@require_POST
@for_leads
def confirm(request: HttpRequest, lead: Membership, sheet_id: int) -> HttpResponse:
    sheet = _sheet(lead, sheet_id)
    if not sheet.confirmed_at and (form := ReadingForm(sheet, sheet, request.POST)).changes():
        messages.warning(request, PREVIEW_FOLLOWS)
        return read_again(request, sheet, form)
    try:
        sheet_uploads.confirm(sheet, lead)
    except InputError as error:
        messages.error(request, str(error))
    # An English list that came with it is previewed next.
    return redirect(sheet.lists.filter(confirmed_at=None).first() or sheet)


@require_POST
@for_leads
def choose(request: HttpRequest, lead: Membership, sheet_id: int) -> HttpResponse:
    sheet, post = confirmed(lead, sheet_id), request.POST
    sheet_uploads.choose(sheet, lead, is_shared="is_shared" in post, is_asked="is_asked" in post)
    messages.success(request, "Saved.")
    return redirect(sheet)


@require_POST
@for_leads
def fill(request: HttpRequest, lead: Membership, sheet_id: int) -> HttpResponse:
    sheet = confirmed(lead, sheet_id)
    sheet_uploads.start_filling(lead.project)
    return redirect(sheet)


@require_safe
@for_leads
def download(request: HttpRequest, lead: Membership, sheet_id: int) -> HttpResponse:
    """Not for reviewers, who see the names but never the other columns."""
    sheet, ending = confirmed(lead, sheet_id), request.GET.get("format", "")
    if ending not in ("", *sheet_files.CONTENT_TYPES):
        return HttpResponseBadRequest("The formats are csv, tsv and xlsx.")
    try:
        return attachment(sheet_files.filled_in(sheet, ending))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(sheet)


@for_leads
def remove(request: HttpRequest, lead: Membership, sheet_id: int) -> HttpResponse:
    sheet = _sheet(lead, sheet_id)
    # A preview's Discard button may be pressed in an old tab, after the sheet was added.
    if request.method == "POST" and ("understood" in request.POST or not sheet.confirmed_at):
        erasure.remove_sheet(sheet, lead, keeps_answers="keeps_answers" in request.POST)
        messages.success(request, f"Removed {sheet.name}.")
        return redirect("lists" if sheet.is_list else "sheets", lead.project_id)
    pairs = lead.project.pairs.accepted().filter(sheet_names.about(sheet.names.all()))
    context = {"project": lead.project, "sheet": sheet, "pairs": pairs.count()}
    return render(request, f"{'matches' if sheet.is_list else 'sheets'}/remove.html", context)


def confirmed(member: Membership, sheet_id: int) -> Sheet:
    return get_object_or_404(sheet_names.to_fill(member.project), pk=sheet_id)


def _sheet(lead: Membership, sheet_id: int) -> Sheet:
    return get_object_or_404(lead.project.sheets, pk=sheet_id)


def _list(request: HttpRequest, member: Membership, form: SheetForm) -> HttpResponse:
    project = member.project
    sheets = project.sheets.filter(left=None) if member.leads else sheet_names.to_fill(project)
    context = {
        **activity_of(request, project),
        "form": form,
        "sheets": sheets.defer("table").order_by("-pk"),
        "max_bytes": settings.MAX_UPLOAD_BYTES,
    }
    return render(request, "sheets/index.html", context)


def read_again(request: HttpRequest, sheet: Sheet, form: ReadingForm) -> HttpResponse:
    try:
        if not form.is_valid():
            raise InputError(PREVIEW_CHANGED)
        sheet_uploads.read_again(sheet, *form.chosen())
    except InputError as error:
        messages.error(request, str(error))
    return redirect(sheet)
