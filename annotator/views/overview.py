"""A project's front page, which follows its jobs while they run."""

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Membership, Project, Upload
from annotator.services.datasets import borrowed, sheet_names, word_lists
from annotator.services.inference import served_models
from annotator.services.jobs import fair_share, job_queue, workers
from annotator.services.projects import project_setup
from annotator.services.quality import next_steps
from annotator.services.quality.dashboard import Dashboard
from annotator.services.training import runs, schedule
from annotator.views.access import for_leads, for_reviewers


@require_safe
@for_reviewers
def overview(request: HttpRequest, member: Membership) -> HttpResponse:
    project, figures = member.project, Dashboard(member.project)
    context = {
        **activity_of(request, project),
        "member": member,
        "figures": figures,
        "steps": next_steps.for_member(member, figures),
        "has_vocabulary": sheet_names.has_words(project)
        or word_lists.confirmed(project, Upload.Kind.VOCABULARY).exists(),
        "sources": borrowed.sources(project),
    }
    return render(request, "projects/overview.html", context)


@require_safe
@for_reviewers
def activity(request: HttpRequest, member: Membership) -> HttpResponse:
    """Polled. The costlier figures are fetched again only when something has changed."""
    context = activity_of(request, member.project)
    response = render(request, "projects/_activity.html", context)
    if request.GET.get("version") != context["version"]:
        response["HX-Trigger"] = "project-changed"
    return response


@require_POST
@for_leads
def train(request: HttpRequest, lead: Membership) -> HttpResponse:
    schedule.bootstrap_now(lead.project)
    return redirect(lead.project)


@require_POST
@for_leads
def cancel(request: HttpRequest, lead: Membership, job_id: int) -> HttpResponse:
    job_queue.cancel(get_object_or_404(lead.project.jobs, pk=job_id))
    return redirect(lead.project)


def activity_of(request: HttpRequest, project: Project) -> dict[str, object]:
    logs = (project.entries.all(), project.events.all(), runs.published(project))
    newest = [log.order_by("-pk").values_list("pk", flat=True).first() for log in logs]
    state = [*newest, project.model_run_id, project.mining_run_id, project.uploads.count()]
    filled_at = project.sheets.aggregate(last=Max("result__made_at"))["last"]
    state.append(filled_at and filled_at.timestamp())
    return {
        "project": project,
        "places": fair_share.places([project]),
        "projects": project_setup.of(request.user.pk),
        "put_off": job_queue.put_off(project),
        "setback": job_queue.last_setback(project),
        "reverse_failure": served_models.reverse_failure(project),
        "workers": workers.status(),
        "version": "-".join(map(str, state)),
    }
