from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotator.forms.swaps import SwapForm
from annotator.models import Membership
from annotator.services.annotations import swaps
from annotator.views.access import for_leads
from bootstrapping.errors import InputError

SHOWN_CHANGES = 50


@for_leads
def index(request: HttpRequest, lead: Membership) -> HttpResponse:
    """A query previews a swap, and a post applies it."""
    project = lead.project
    form = SwapForm(lead, request.POST or request.GET or None)
    made = project.swaps.select_related("author", "member").order_by("-pk")
    context: dict[str, object] = {"project": project, "form": form, "swaps": made}
    if form.is_valid():
        swap = form.swap()
        try:
            if request.method == "POST":
                swaps.apply(swap)
                messages.success(request, f"Changed {swap.pairs:,} pair{pluralize(swap.pairs)}.")
                return redirect("swaps", project.pk)
            changes = swaps.preview(swap)
            context |= {"swap": swap, "count": len(changes), "changes": changes[:SHOWN_CHANGES]}
        except InputError as error:
            form.add_error("rules", str(error))
    return render(request, "projects/swaps.html", context)


@require_POST
@for_leads
def reverse(request: HttpRequest, lead: Membership, swap_id: int) -> HttpResponse:
    swaps.reverse(lead, get_object_or_404(lead.project.swaps, pk=swap_id))
    messages.success(request, "The swap is reversed. Its pairs are as they would be without it.")
    return redirect("swaps", lead.project_id)
