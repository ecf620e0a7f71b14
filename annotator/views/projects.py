from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.projects import ProjectForm, SettingsForm
from annotator.models import Membership, Pair, Project
from annotator.services.jobs import fair_share, workers
from annotator.services.projects import demo, project_setup
from annotator.views.access import for_accounts, for_leads
from bootstrapping.text.languages import language, languages

EVENTS_A_PAGE = 50


@require_safe
@for_accounts
def home(request: HttpRequest) -> HttpResponse:
    pairs = Pair.objects.accepted().filter(project=OuterRef("pk")).values("project")
    names = Coalesce(Subquery(pairs.annotate(n=Count("key", distinct=True)).values("n")), 0)
    own = project_setup.of(request.user.pk)
    listed = list(own.annotate(names=names).select_related("model_run").order_by("-pk"))
    context = {
        "projects": listed,
        "places": fair_share.places(listed),
        "workers": workers.status(),
        "has_demo": demo.of(request.user.pk) is not None,
    }
    return render(request, "projects/home.html", context)


@require_POST
@for_accounts
def open_demo(request: HttpRequest) -> HttpResponse:
    return redirect(demo.open_for(cast(User, request.user)))


@for_accounts
def create(request: HttpRequest) -> HttpResponse:
    chosen = language(request.POST.get("language") or request.GET.get("language", ""))
    initial = ProjectForm.proposal_for(chosen) if chosen else {}
    form = ProjectForm(request.POST or None, initial=initial)
    if form.is_valid():
        project_setup.create(form.instance, cast(User, request.user))
        return redirect(form.instance)
    by_name = sorted(languages(), key=lambda listed: listed.name)
    context = {"form": form, "languages": by_name, "chosen": chosen}
    return render(request, "projects/create.html", context)


@for_leads
def edit(request: HttpRequest, lead: Membership) -> HttpResponse:
    # A copy, since a form writes even invalid input onto its instance.
    form = SettingsForm(request.POST or None, instance=Project.objects.get(pk=lead.project_id))
    if form.is_valid():
        project_setup.update(lead, form.instance, form.changed_fields)
        messages.success(request, "The settings are saved.")
        return redirect("settings", lead.project_id)
    return render(request, "projects/settings.html", {"project": lead.project, "form": form})


@require_safe
@for_leads
def log(request: HttpRequest, lead: Membership) -> HttpResponse:
    events = lead.project.events.select_related("author", "about", "pair").order_by("-pk")
    page = Paginator(events, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "projects/log.html", {"project": lead.project, "page": page})
