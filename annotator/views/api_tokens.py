from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.forms.api_tokens import TokenForm
from annotator.models import ApiToken, Membership
from annotator.services.access import api_tokens
from annotator.views import once
from annotator.views.access import for_leads
from bootstrapping.errors import InputError


@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if form.is_valid():
        try:
            return once.send(
                request, request.path, secret=api_tokens.make(lead, **form.cleaned_data)
            )
        except InputError as error:
            form.add_error("name", str(error))
    context = {
        "project": lead.project,
        "form": form,
        "secret": once.received(request).get("secret"),
        "tokens": api_tokens.of(lead.project).select_related("maker").order_by("-pk"),
        "site": settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/"),
    }
    return once.forget(request, render(request, "sharing/tokens.html", context))


@require_POST
@for_leads
def revoke(request: HttpRequest, lead: Membership, token_id: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, maker__project=lead.project, pk=token_id)
    api_tokens.revoke(lead, token)
    messages.success(
        request, f"The token “{token.name}” no longer works. Pairs that it added stay."
    )
    return redirect("api-tokens", lead.project_id)
