"""Who is in a project, how they work, and their links."""

from collections.abc import Callable
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.people import InvitationForm
from annotator.models import Membership
from annotator.server.network import is_loopback
from annotator.services.projects import team
from annotator.services.quality import agreement, gold, reliability
from annotator.views import once
from annotator.views.access import for_leads
from bootstrapping.errors import InputError

Role = Membership.Role

SHOWN_ANSWERS = 20


@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        return _send_link(request, lead, lambda: team.invite(lead, **form.cleaned_data))
    project = lead.project
    stats = reliability.by_member(project)
    agreed = agreement.by_member(agreement.comparisons(project))
    members = project.members.select_related("account_invitation").order_by("pk")
    members = members.annotate(last_answer=Max("questions__answered_at"))
    rows = [(member, stats[member.pk], agreed.get(member.pk)) for member in members]
    context = {"project": project, "form": form, "rows": rows, **_new_link(request, lead)}
    return once.forget(request, render(request, "people/index.html", context))


@require_safe
@for_leads
def person(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    project, member = lead.project, _member(lead, member_id)
    latest = member.entries.exclude(native="").select_related("pair", "undone_by").order_by("-pk")
    context = {
        "project": project,
        "member": member,
        "is_self": member == lead,
        "stats": reliability.by_member(project)[member.pk],
        "agreed": agreement.by_member(agreement.comparisons(project)).get(member.pk),
        "missed": gold.missed_by(member, SHOWN_ANSWERS),
        "latest": latest[:SHOWN_ANSWERS],
    }
    return render(request, "people/person.html", context)


@require_POST
@for_leads
def reissue(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    member = _member(lead, member_id, user=None)
    return _send_link(request, lead, lambda: (member, team.reissue(lead, member)))


@require_POST
@for_leads
def revoke(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    member = _member(lead, member_id)
    try:
        team.revoke(lead, member)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"{member.name} can no longer get in. Their answers stay.")
    return redirect("people", lead.project_id)


@require_POST
@for_leads
def change_role(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    member, role = _member(lead, member_id, user__isnull=False), request.POST.get("role", "")
    if role not in (Role.LEAD, Role.REVIEWER):
        return HttpResponseBadRequest("Someone with an account is a lead or a reviewer.")
    try:
        team.set_role(lead, member, role)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"{member.name} is now a {role}.")
    return redirect("person", lead.project_id, member.pk)


@require_POST
@for_leads
def set_aside(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    team.set_aside(lead, _member(lead, member_id))
    messages.success(request, "Their work is set aside. The next models are trained without it.")
    return redirect("person", lead.project_id, member_id)


@require_POST
@for_leads
def restore_work(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    team.restore_work(lead, _member(lead, member_id))
    messages.success(request, "Their work counts again.")
    return redirect("person", lead.project_id, member_id)


def _member(lead: Membership, member_id: int, **conditions: object) -> Membership:
    return get_object_or_404(lead.project.members, pk=member_id, **conditions)


def _send_link(
    request: HttpRequest, lead: Membership, make: Callable[[], tuple[Membership, str]]
) -> HttpResponse:
    people = reverse("people", args=[lead.project_id])
    try:
        member, token = make()
    except InputError as error:
        messages.error(request, str(error))
        return redirect(people)
    return once.send(request, people, member=member.pk, token=token)


def _new_link(request: HttpRequest, lead: Membership) -> dict[str, object]:
    """What the page shows of a link that has just been made."""
    made = once.received(request)
    if not made or not (member := lead.project.members.filter(pk=made["member"]).first()):
        return {}
    path = reverse("join" if member.role == Role.INFORMANT else "join-team", args=[made["token"]])
    link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    # Black on white in dark mode too: not every camera reads an inverted code.
    code = segno.make_qr(link).svg_inline(
        omitsize=True, light="#fff", title="The link as a QR code"
    )
    return {
        "invited": member,
        "link": link,
        "qr_code": mark_safe(code),
        "is_local": is_loopback(urlsplit(link).hostname or ""),
        "days": team.INVITATION_LIFE.days,
    }
