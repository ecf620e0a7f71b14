"""Following a personal link, agreeing to take part, and saying who you are."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from annotator.forms.informants import ProfileForm
from annotator.i18n import wording
from annotator.models import Membership
from annotator.services.access import invitations
from annotator.services.common import tokens
from annotator.views import access
from annotator.views.informant_pages import Pages, after_consent

TYPED, ABOUT = "typed-before-consent", ("dialect", "wants_credit")


@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The link stays good however often it is opened, by a person or a chat app's preview."""
    member = invitations.holder_of(token)
    if member is None:
        return access.dead_link(request, tokens.hashed(token))
    if member.token_hash in request.session.values():
        # Renewed under the same key: on a slow connection their page has opened already.
        request.session.modified = True
    else:
        access.admit(request, member)
    return redirect("question", member.pk)


@access.for_the_member
def consent(request: HttpRequest, member: Membership) -> HttpResponse:
    if member.consented_at:
        return redirect("question", member.pk)
    if "switch_to" in request.POST:
        invitations.choose_locale(member, request.POST["switch_to"])
        # Kept only until the page comes back, since they have not agreed to anything yet.
        request.session[TYPED] = {name: request.POST.get(name) for name in ABOUT}
        return redirect("consent", member.pk)
    pages = Pages(request, member)
    terms = [pages.say[key] for key in wording.CONSENT]
    form = _profile_form(request, member)
    form.initial.update(request.session.pop(TYPED, {}))
    if not form.is_valid():
        return pages.render("consent", terms=terms, form=form)
    invitations.describe(member)
    invitations.record_consent(member, "\n".join(terms))
    return redirect("question", member.pk)


@after_consent
def profile(request: HttpRequest, member: Membership) -> HttpResponse:
    pages, form = Pages(request, member), _profile_form(request, member)
    if not form.is_valid():
        return pages.render("profile", form=form)
    invitations.describe(member)
    return redirect("question", member.pk)


def _profile_form(request: HttpRequest, member: Membership) -> ProfileForm:
    return ProfileForm(request.POST if request.method == "POST" else None, instance=member)
