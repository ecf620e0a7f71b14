"""Past runs: comparing them, changing what the next may mine, and restoring a model."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.projects import MiningForm
from annotator.models import Membership, ModelFile, Project, Run
from annotator.services.datasets import test_set
from annotator.services.projects import project_setup
from annotator.services.training import estimates, learning_curve, run_comparison, runs, schedule
from annotator.services.training.estimates import Proportion
from annotator.views.access import for_leads
from annotator.views.overview import activity_of
from annotator.views.review import ids_in
from bootstrapping.errors import InputError

RUNS_A_PAGE = 20


@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    project = lead.project
    # A copy, since a form writes even invalid input onto its instance.
    form = MiningForm(request.POST or None, instance=Project.objects.get(pk=project.pk))
    if form.is_valid():
        project_setup.update(lead, form.instance, form.changed_fields)
        schedule.bootstrap_now(form.instance)
        messages.success(request, "Saved. A run with these constraints is queued.")
        return redirect("runs", project.pk)
    listed = _runs(project)
    if not request.GET.get("all"):
        listed = listed.exclude(is_bootstrap=False, file=None)
    page = Paginator(listed, RUNS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "project": project,
        "form": form,
        "page": page,
        "rows": _scored(project, list(page)),
        "kept": runs.KEPT_MODELS,
        **activity_of(request, project),
    }
    return render(request, "runs/index.html", context)


@require_safe
@for_leads
def compare(request: HttpRequest, lead: Membership) -> HttpResponse:
    chosen = _chosen(request, lead)
    if len(chosen) != 2:
        messages.info(request, "Tick two runs to compare.")
        return redirect("runs", lead.project_id)
    context = {"project": lead.project, "rows": _scored(lead.project, chosen)}
    return render(request, "runs/compare.html", context)


@require_safe
@for_leads
def differences(request: HttpRequest, lead: Membership) -> HttpResponse:
    """Fetched after its page, which then need not wait for two models to load."""
    chosen = _chosen(request, lead)
    context: dict[str, object] = {"project": lead.project, "runs": chosen}
    if len(chosen) == 2 and ModelFile.objects.filter(run__in=chosen).count() == 2:
        with suppress(InputError):  # One of the models has gone this very moment.
            context["differences"] = run_comparison.differences(lead.project, chosen)
    return render(request, "runs/_differences.html", context)


@require_POST
@for_leads
def restore(request: HttpRequest, lead: Membership, run_id: int) -> HttpResponse:
    try:
        runs.restore(lead, get_object_or_404(runs.published(lead.project), pk=run_id))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("runs", lead.project_id)


@require_POST
@for_leads
def follow_newest(request: HttpRequest, lead: Membership) -> HttpResponse:
    runs.follow_newest(lead)
    messages.success(request, "The newest model is in use again.")
    return redirect("runs", lead.project_id)


def _runs(project: Project) -> QuerySet[Run]:
    return runs.published(project).annotate(
        is_kept=Exists(ModelFile.objects.filter(run=OuterRef("pk"))),
        reverse_failure=F("file__reverse__failure"),
    )


def _chosen(request: HttpRequest, lead: Membership) -> list[Run]:
    """Oldest first."""
    return list(_runs(lead.project).filter(pk__in=ids_in(request.GET.getlist("run"))).reverse())


def _scored(
    project: Project, some: list[Run]
) -> list[tuple[Run, Proportion | None, Proportion | None]]:
    edition = test_set.edition(project)
    return [
        (run, estimates.cross_validated(run), learning_curve.on_test_set(run, edition))
        for run in some
    ]
