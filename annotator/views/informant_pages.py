"""What all of an informant's pages share: their language, their words and the consent."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import translation
from django_htmx.http import HttpResponseClientRefresh

from annotator.i18n import wording
from annotator.models import Membership
from annotator.services.projects import customising
from annotator.services.questions import replies
from annotator.views.access import View, for_the_member, is_htmx
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

# On the fragments that the page's script asks for, which tells them from a Wi-Fi sign-in page.
FRAGMENT_HEADER = "Onoma-Fragment"


class Pages:
    """Renders for one member: in their language, else the project's, else their browser's."""

    def __init__(self, request: HttpRequest, member: Membership) -> None:
        self.request, self.member = request, member
        self.customisation = customising.of(member.project)
        self.locale = member.locale or self.customisation.locale or translation.get_language()
        with translation.override(self.locale):
            self.say = wording.for_project(member.project, self.customisation.sentences)

    def render(self, template: str, status: int = 200, **context: object) -> HttpResponse:
        context |= {
            "member": self.member,
            "project": self.member.project,
            "customisation": self.customisation,
            "say": self.say,
            "max_length": MAX_NAME_LENGTH,
            "max_spellings": replies.MAX_SPELLINGS,
        }
        with translation.override(self.locale):
            response = render(self.request, f"informant/{template}.html", context, status=status)
        if template.startswith("_"):
            response[FRAGMENT_HEADER] = "true"
        return response


def after_consent(view: View) -> View:
    @for_the_member
    @wraps(view)
    def guarded(request: HttpRequest, member: Membership, **kwargs: Any) -> HttpResponseBase:
        if not member.consented_at:
            # A restored backup may be from before they agreed, while their page is still open.
            is_open = is_htmx(request)
            return HttpResponseClientRefresh() if is_open else redirect("consent", member.pk)
        return view(request, member, **kwargs)

    return guarded
