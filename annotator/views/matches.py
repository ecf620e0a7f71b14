"""Bringing two tables to match, and taking them away joined."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.downloads import attachment
from annotator.forms.matches import ListsForm
from annotator.forms.uploads import ReadingForm
from annotator.models import Membership, Sheet
from annotator.services.exports import sheet_files
from annotator.services.projects import erasure, sheet_uploads
from annotator.services.sheets import match_decisions, matches, stored
from annotator.views.access import for_leads, for_reviewers
from annotator.views.overview import activity_of
from annotator.views.sheets import read_again
from annotator.views.uploads import PREVIEW_FOLLOWS
from bootstrapping.errors import InputError


@require_safe
@for_reviewers
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    return _list(request, member, ListsForm(member.project))


@for_leads
def bring(request: HttpRequest, lead: Membership) -> HttpResponse:
    if request.method != "POST":
        return redirect("lists", lead.project_id)
    form = ListsForm(lead.project, request.POST, request.FILES)
    if form.is_valid():
        left, native, english = (form.cleaned_data[name] for name in ("sheet", "native", "file"))
        try:
            left = left or sheet_uploads.read(lead, native.name, native.read(), Sheet.Kind.NATIVE)
            listed = sheet_uploads.read(lead, english.name, english.read(), Sheet.Kind.LIST, left)
            return redirect(listed)
        except InputError as error:
            form.add_error("file" if left else "native", str(error))
            if left and native:
                erasure.remove_sheet(left, lead, keeps_answers=False)
    return _list(request, lead, form)


@for_leads
def preview(request: HttpRequest, lead: Membership, list_id: int) -> HttpResponse:
    sheet = get_object_or_404(lead.project.sheets.exclude(left=None), pk=list_id)
    left = get_object_or_404(Sheet, pk=sheet.left_id)
    if sheet.confirmed_at or not left.confirmed_at:
        return redirect(sheet if sheet.confirmed_at else left)
    columns = stored.names_of(left).columns
    if request.method != "POST":
        context = {"project": lead.project, "sheet": sheet, "table": sheet.table}
        context |= {"form": ReadingForm(sheet, sheet), "columns": columns}
        return render(request, "matches/preview.html", context)
    if columns[1:]:
        ticked = request.POST.getlist("sought")
        sheet_uploads.seek(sheet, [c.index for c in columns if str(c.index) in ticked])
    form = ReadingForm(sheet, sheet, request.POST)
    if "confirm" not in request.POST or form.changes():
        if "confirm" in request.POST:
            messages.warning(request, PREVIEW_FOLLOWS)
        return read_again(request, sheet, form)
    try:
        sheet_uploads.confirm(sheet, lead)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(sheet)


@require_POST
@for_leads
def choose(request: HttpRequest, lead: Membership, list_id: int) -> HttpResponse:
    sheet, post = confirmed(lead, list_id), request.POST
    try:
        match_decisions.choose(
            lead, sheet, teaches="teaches" in post, shows_columns="shows_columns" in post
        )
        messages.success(request, "Saved.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(sheet)


@require_POST
@for_leads
def start(request: HttpRequest, lead: Membership, list_id: int) -> HttpResponse:
    sheet = confirmed(lead, list_id)
    sheet_uploads.start_matching(lead.project)
    return redirect(sheet)


@require_safe
@for_leads
def download(request: HttpRequest, lead: Membership, list_id: int) -> HttpResponse:
    sheet, ending = confirmed(lead, list_id), request.GET.get("format", "")
    if ending not in ("", *sheet_files.CONTENT_TYPES):
        return HttpResponseBadRequest("The formats are csv, tsv and xlsx.")
    try:
        return attachment(sheet_files.joined(sheet, ending))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(sheet)


def confirmed(member: Membership, list_id: int) -> Sheet:
    return get_object_or_404(matches.lists_of(member.project).select_related("left"), pk=list_id)


def _list(request: HttpRequest, member: Membership, form: ListsForm) -> HttpResponse:
    project = member.project
    lists = project.sheets.exclude(left=None) if member.leads else matches.lists_of(project)
    context = {
        **activity_of(request, project),
        "form": form,
        "lists": lists.select_related("left").defer("table", "left__table").order_by("-pk"),
        "max_bytes": settings.MAX_UPLOAD_BYTES,
    }
    return render(request, "matches/index.html", context)
