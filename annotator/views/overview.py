"""A project's front page, which follows its jobs while they run."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

import bootstrapping
from annotator.models import Membership, Project, Upload
from annotator.services import coverage, estimates, jobs, mined, schedule, word_lists, workers
from annotator.views.access import for_leads
from bootstrapping.errors import InputError


@require_safe
@for_leads
def overview(request: HttpRequest, lead: Membership) -> HttpResponse:
    project = lead.project
    context = {
        **_activity(project),
        "lead": lead,
        "progress": coverage.progress(project),
        "bands": mined.band_sizes(project),
        "cross_validated": estimates.cross_validated(project.model_run),
        "accuracy": estimates.accuracy(project),
        "precision": estimates.precision(project),
        "has_vocabulary": word_lists.confirmed(project, Upload.Kind.VOCABULARY).exists(),
        "has_informants": project.members.filter(role=Membership.Role.INFORMANT).exists(),
        "min_names": bootstrapping.MIN_PAIRS,
        "mining_names": schedule.BOOTSTRAP_MIN_NAMES,
    }
    return render(request, "projects/overview.html", context)


@require_safe
@for_leads
def activity(request: HttpRequest, lead: Membership) -> HttpResponse:
    """Polled. The costlier figures are fetched again only when something has changed."""
    context = _activity(lead.project)
    response = render(request, "projects/_activity.html", context)
    if request.GET.get("version") != context["version"]:
        response["HX-Trigger"] = "project-changed"
    return response


@require_POST
@for_leads
def train(request: HttpRequest, lead: Membership) -> HttpResponse:
    try:
        schedule.bootstrap_now(lead.project)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(lead.project)


@require_POST
@for_leads
def cancel(request: HttpRequest, lead: Membership, job_id: int) -> HttpResponse:
    jobs.cancel(get_object_or_404(lead.project.jobs, pk=job_id))
    return redirect(lead.project)


def _activity(project: Project) -> dict[str, object]:
    last_entry = project.entries.order_by("-pk").values_list("pk", flat=True).first()
    return {
        "project": project,
        "jobs": jobs.current(project),
        "setback": jobs.last_setback(project),
        "workers": workers.status(),
        "version": f"{last_entry}-{project.model_run_id}-{project.mining_run_id}",
    }
