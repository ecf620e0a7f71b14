"""Views get their project through these, which fetch it and check the right to it at once."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render, resolve_url
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from annotator.i18n import wording
from annotator.models import Customisation, Membership, Project
from annotator.services.common import rate_limits
from annotator.services.projects import customising

View = Callable[..., HttpResponseBase]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def for_accounts(view: View) -> View:
    """For anyone who is signed in."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        return _too_fast(request, f"account {request.user.pk}") or view(request)

    return guarded


def for_leads(view: View) -> View:
    """Calls view(request, lead, ...). To anyone outside it the project does not exist."""
    return _for_roles(view, [Membership.Role.LEAD])


def for_reviewers(view: View) -> View:
    """As `for_leads`, for reviewers too."""
    return _for_roles(view, [Membership.Role.LEAD, Membership.Role.REVIEWER])


def _for_roles(view: View, roles: list[Membership.Role]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, project_id: int, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            if is_htmx(request):
                return HttpResponseClientRedirect(resolve_url("sign-in"))
            return redirect_to_login(request.get_full_path())
        member = get_object_or_404(
            Membership.objects.select_related("project"), project=project_id, user=request.user
        )
        if member.revoked_at:
            return render(request, "accounts/revoked.html", status=404)
        # For the navigation, which offers only what the person may do.
        vars(request)["is_lead"] = member.role == Membership.Role.LEAD
        vars(request)["is_set_aside"] = bool(member.set_aside_at)
        if member.role not in roles:
            context = {"project": member.project}
            return render(request, "projects/leads_only.html", context, status=403)
        return _too_fast(request, f"account {member.user_id}") or view(request, member, **kwargs)

    return guarded


def for_the_member(view: View) -> View:
    """Calls view(request, member, ...) for the member themselves, by their link or account."""

    @wraps(view)
    def guarded(request: HttpRequest, member_id: int, **kwargs: Any) -> HttpResponseBase:
        members = Membership.objects.select_related("project")
        member = members.filter(pk=member_id, revoked_at=None).first()
        if member is None or not _is_member(request, member):
            return dead_link(request, request.session.get(f"link-{member_id}", ""))
        return _too_fast(request, f"member {member.pk}") or view(request, member, **kwargs)

    return guarded


def admit(request: HttpRequest, member: Membership) -> None:
    """Let this browser answer as the member, until their link is revoked or reissued."""
    request.session.cycle_key()
    request.session[f"link-{member.pk}"] = member.token_hash


def dead_link(request: HttpRequest, token_hash: str) -> HttpResponse:
    """In the project's own words, to someone who once held a link to it."""
    if is_htmx(request):
        return HttpResponseClientRefresh()
    project = Project.objects.filter(issued_links__token_hash=token_hash).first()
    own = customising.of(project) if project else Customisation()
    with translation.override(own.locale or translation.get_language()):
        # Not the font, whose address needs a working link.
        look = {"direction": own.direction}
        context = {"say": wording.for_project(project, own.sentences), "customisation": look}
        return render(request, "informant/dead_link.html", context, status=404)


def _too_fast(request: HttpRequest, who: str) -> HttpResponse | None:
    """Counts a post, and refuses it if they have used up their minute."""
    wait = request.method == "POST" and rate_limits.count(who, settings.POSTS_A_MINUTE, time.time())
    if not wait:
        return None
    response = render(request, "accounts/too_fast.html", {"wait": wait}, status=429)
    response["Retry-After"] = wait
    return response


def _is_member(request: HttpRequest, member: Membership) -> bool:
    if member.user_id:
        return member.user_id == request.user.pk
    held = request.session.get(f"link-{member.pk}", "")
    return bool(held) and constant_time_compare(held, member.token_hash)
