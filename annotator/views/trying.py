"""Trying the model on any name or text, and seeing why it answers as it does."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotator.forms.review import NameForm
from annotator.forms.texts import TextForm
from annotator.models import Membership
from annotator.services import linking, marking, transliteration
from annotator.views.access import for_reviewers
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH


@require_safe
@for_reviewers
def try_model(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    form = NameForm(reviewer.project, request.GET or None)
    context: dict[str, object] = {"project": reviewer.project, "form": form}
    if form.is_valid():
        try:
            context["attempt"] = transliteration.attempt(
                reviewer.project, form.cleaned_data["name"]
            )
        except InputError as error:
            form.add_error("name", str(error))
    return render(request, "review/try.html", context)


@for_reviewers
def mark(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    form = TextForm(reviewer.project, request.POST or None)
    context: dict[str, object] = {"project": reviewer.project, "form": form}
    if form.is_valid():
        try:
            context["marked"] = marking.mark(reviewer.project, form.cleaned_data["text"])
        except InputError as error:
            form.add_error("text", str(error))
    return render(request, "review/mark.html", context)


@require_safe
@for_reviewers
def link(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    form = NameForm(project, request.GET or None)
    context = {"project": project, "form": form, "title_lists": linking.title_lists(project)}
    if form.is_valid():
        try:
            [context["links"]] = linking.link(project, [form.cleaned_data["name"]])
        except InputError as error:
            form.add_error("name", str(error))
    return render(request, "review/link.html", context)


@require_safe
@for_reviewers
def explain(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    """Fetched after its page, which then need not wait for the model to load."""
    name, spelling = (request.GET.get(key, "")[:MAX_NAME_LENGTH] for key in ("name", "spelling"))
    context: dict[str, object] = {"project": reviewer.project}
    try:
        context["words"] = transliteration.explain(reviewer.project, name, spelling)
    except InputError as error:
        context["problem"] = str(error)
    return render(request, "review/_explanation.html", context)
