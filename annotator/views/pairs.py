"""One pair under review: where it came from, and a form to correct it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotator.forms.review import CorrectionForm
from annotator.models import Membership, NameType
from annotator.services.annotations import history, rulings
from annotator.services.datasets import mined_pairs, test_set, verdicts
from annotator.services.quality import homophones
from annotator.views import review, shown
from annotator.views.access import for_reviewers
from bootstrapping.errors import InputError


@for_reviewers
def detail(request: HttpRequest, reviewer: Membership, tab: str, row_id: int) -> HttpResponse:
    project = reviewer.project
    row: rulings.Row
    context: dict[str, object]
    if tab == review.MINED:
        proposal = mined_pairs.unchecked(project).filter(pk=row_id).first()
        is_replaced = proposal is None
        # A correction is of the pair that was shown, whatever has become of it.
        if not (proposal := proposal or shown.unpack(project, request).get(row_id)):
            messages.info(request, "That pair has since been judged, or replaced by a new run.")
            return review.back_to_list(request, reviewer, tab)
        row = proposal
        context = {
            "answers": verdicts.without_rejected(project, row.key, proposal.answers),
            "shown": shown.pack(project, [proposal]),
            "is_replaced": is_replaced,
        }
    else:
        row = pair = get_object_or_404(project.pairs, pk=row_id)
        context = {
            "steps": history.of(pair),
            "swapped_away": history.swapped_away(pair),
            "others": project.pairs.standing().filter(key=pair.key).exclude(pk=pair.pk),
            "is_ruled_on": bool(rulings.ruled_on([pair.pk])),
            "is_held_out": test_set.keys(project).filter(key=pair.key).exists(),
        }

    initial = {"native": row.native, "english": row.english}
    form = CorrectionForm(project, request.POST or None, initial=initial)
    if form.is_valid():
        try:
            review.report(request, reviewer, rulings.correct(reviewer, row, **form.cleaned_data))
            return review.back_to_list(request, reviewer, tab)
        except InputError as error:
            form.add_error(None, str(error))
    context |= {"project": project, "tab": tab, "row": row, "form": form, "types": NameType.choices}
    context["homophones"] = homophones.grouped(project, [row])[0].homophones
    context["back"] = review.list_url(request, reviewer, tab)
    return render(request, "review/detail.html", context)
