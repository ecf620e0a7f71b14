"""Trying the model on any name or text, and seeing why it answers as it does."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotator.forms.review import EitherNameForm, NameForm
from annotator.forms.texts import EnglishTextForm, TextForm
from annotator.models import Membership
from annotator.services.inference import served_models, transliteration
from annotator.services.text import linking, marking, recogniser, sentences
from annotator.views.access import for_reviewers
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

SPELLINGS_IN_A_TEXT = 3


@require_safe
@for_reviewers
def try_model(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    form = EitherNameForm(reviewer.project, request.GET or None)
    context: dict[str, object] = {"project": reviewer.project, "form": form}
    if form.is_valid():
        context["is_reverse"] = form.is_reverse
        try:
            context["attempt"] = transliteration.attempt(
                reviewer.project, form.cleaned_data["name"], reverse=form.is_reverse
            )
        except InputError as error:
            form.add_error("name", str(error))
    return render(request, "review/try.html", context)


@for_reviewers
def english_text(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    form = EnglishTextForm(project, request.POST or None)
    context: dict[str, object] = {"project": project, "form": form}
    notice = ""
    if served_models.has_reverse(project):
        loading = recogniser.prepare()  # while they type
        # The page asks again by itself while it shows progress, and those requests do not wait.
        if form.is_valid() and "HX-Request" not in request.headers:
            loading.wait()
        context |= {"progress": (progress := loading.progress), "failure": loading.failure}
        notice = progress or loading.failure
    if form.is_valid() and not notice:
        try:
            [found] = sentences.render(project, [form.cleaned_data["text"]], SPELLINGS_IN_A_TEXT)
        except InputError as error:
            context["failure"] = str(error)
        else:
            distinct = {(name.text, name.type): name for name in found.names}
            context |= {"rendering": found, "names": list(distinct.values())}
    return render(request, "review/sentences.html", context)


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
    is_reverse = "reverse" in request.GET
    context: dict[str, object] = {"project": reviewer.project, "is_reverse": is_reverse}
    try:
        model = served_models.in_use(reviewer.project, reverse=is_reverse)
        context["words"] = model.explain(name, spelling)
    except InputError as error:
        context["problem"] = str(error)
    return render(request, "review/_explanation.html", context)
