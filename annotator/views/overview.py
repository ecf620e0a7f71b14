"""A project's front page, which follows its jobs while they run."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

import bootstrapping
from annotator.models import Membership, Project, Upload
from annotator.services import borrowed, jobs, learning, runs, schedule, word_lists, workers
from annotator.services.dashboard import Dashboard
from annotator.views.access import for_leads, for_reviewers
from bootstrapping.errors import InputError


@require_safe
@for_reviewers
def overview(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    context = {
        **activity_of(project),
        "member": member,
        "figures": Dashboard(project),
        "has_vocabulary": word_lists.confirmed(project, Upload.Kind.VOCABULARY).exists(),
        "has_informants": project.members.filter(role=Membership.Role.INFORMANT).exists(),
        "sources": borrowed.sources(project),
        "min_names": bootstrapping.MIN_PAIRS,
        "mining_names": schedule.BOOTSTRAP_MIN_NAMES,
        "trend_names": learning.MIN_NAMES_FOR_A_TREND,
    }
    return render(request, "projects/overview.html", context)


@require_safe
@for_reviewers
def activity(request: HttpRequest, member: Membership) -> HttpResponse:
    """Polled. The costlier figures are fetched again only when something has changed."""
    context = activity_of(member.project)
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


def activity_of(project: Project) -> dict[str, object]:
    logs = (project.entries.all(), project.events.all(), runs.published(project))
    newest = [log.order_by("-pk").values_list("pk", flat=True).first() for log in logs]
    return {
        "project": project,
        "jobs": jobs.current(project),
        "setback": jobs.last_setback(project),
        "workers": workers.status(),
        "version": "-".join(map(str, [*newest, project.mining_run_id])),
    }
