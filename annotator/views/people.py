from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.forms.people import InvitationForm
from annotator.launch.network import is_loopback
from annotator.models import Membership
from annotator.services import invitations
from annotator.views.access import for_leads


@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        member, token = invitations.invite(lead.project, form.cleaned_data["name"])
        return _show_link(request, lead, member, token)
    return _page(request, lead, {"form": form})


@require_POST
@for_leads
def reissue(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    member = _invited(lead, member_id)
    return _show_link(request, lead, member, invitations.reissue(member))


@require_POST
@for_leads
def revoke(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    member = _invited(lead, member_id)
    invitations.revoke(member)
    messages.success(request, f"The link for {member.name} no longer works. Their answers stay.")
    return redirect("people", lead.project_id)


def _invited(lead: Membership, member_id: int) -> Membership:
    return get_object_or_404(lead.project.members, pk=member_id, user=None)


def _show_link(
    request: HttpRequest, lead: Membership, member: Membership, token: str
) -> HttpResponse:
    """Straight from the post, since a redirect would have to store the token on the way."""
    path = reverse("join", args=[token])
    link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    is_local = is_loopback(urlsplit(link).hostname or "")
    context = {"form": InvitationForm(), "invited": member, "link": link, "is_local": is_local}
    return _page(request, lead, context)


def _page(request: HttpRequest, lead: Membership, context: dict[str, object]) -> HttpResponse:
    answered = Q(questions__answered_at__isnull=False, questions__is_superseded=False)
    members = lead.project.members.annotate(
        answers=Count("questions", filter=answered), last_answer=Max("questions__answered_at")
    ).order_by("pk")
    context = {**context, "project": lead.project, "members": members}
    return render(request, "projects/people.html", context)
