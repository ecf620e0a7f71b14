"""The lead's page for rewording, instructions and the font, and serving that font."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from annotator.forms.informants import WordingForm
from annotator.models import Membership
from annotator.services.common import audit_log
from annotator.services.projects import customising
from annotator.views.access import for_leads


@for_leads
def edit(request: HttpRequest, lead: Membership) -> HttpResponse:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = WordingForm(*posted, instance=customising.of(lead.project))
    if form.is_valid():
        form.save()
        audit_log.note(lead, "Changed the informants’ wording or font")
        messages.success(request, "Saved. Informants see it when they next open their page.")
        return redirect("wording", lead.project_id)
    context = {"project": lead.project, "lead": lead, "form": form}
    return render(request, "informant/wording.html", context)


@require_safe
def font_sheet(request: HttpRequest, member: Membership) -> HttpResponse:
    """A style sheet of its own, since the content security policy allows none in the page."""
    context = {"digest": customising.of(member.project).font_digest}
    return render(request, "informant/font.css", context, content_type="text/css")


@require_safe
def font(request: HttpRequest, member: Membership, digest: str) -> HttpResponse:
    customisation = customising.of(member.project)
    if digest != customisation.font_digest:
        raise Http404
    for_good = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(customisation.font), customisation.font_type, headers=for_good)
