"""Following a personal link, and agreeing to take part."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from annotator import wording
from annotator.models import Membership
from annotator.services import invitations
from annotator.views import access


@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The link stays good however often it is opened, by a person or a chat app's preview."""
    member = invitations.holder_of(token)
    if member is None:
        return access.dead_link(request)
    access.admit(request, member)
    return redirect("question", member.pk)


@access.for_the_member
def consent(request: HttpRequest, member: Membership) -> HttpResponse:
    terms = wording.consent(member.project)
    if request.method == "POST":
        invitations.record_consent(member, "\n".join(terms))
    elif not member.consented_at:
        say = wording.for_project(member.project)
        context = {"member": member, "project": member.project, "say": say, "terms": terms}
        return render(request, "informant/consent.html", context)
    return redirect(reverse("question", args=[member.pk], query=request.GET))
