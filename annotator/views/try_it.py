"""Trying the model on any name or text, and seeing why it answers as it does."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotator.forms.review import EitherNameForm, NameForm
from annotator.forms.texts import EnglishTextForm, TextForm
from annotator.models import Membership, Project
from annotator.services.inference import served_models, transliteration
from annotator.services.text import examples, linking, marking, recogniser, sentences, takeaways
from annotator.views.access import for_reviewers
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.pieces import pieces_of
from bootstrapping.text.scripts import is_unspaced

SPELLINGS_IN_A_TEXT = 3
Context = dict[str, Any]


@require_safe
@for_reviewers
def try_model(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    form = EitherNameForm(project, request.GET or None)
    context = _opening(project, form) | {"english_examples": examples.ENGLISH_NAMES}
    if form.is_valid():
        name, is_reverse = form.cleaned_data["name"], form.is_reverse
        try:
            attempt = transliteration.attempt(project, name, reverse=is_reverse)
        except InputError as error:
            form.add_error("name", str(error))
        else:
            taken = takeaways.of_spellings(name, attempt.answers)
            context |= {"is_reverse": is_reverse, "attempt": attempt, "takeaways": taken}
    return render(request, "review/try.html", context)


@for_reviewers
def english_text(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    example = {"text": examples.ENGLISH_TEXT} if "example" in request.GET else None
    form = EnglishTextForm(project, request.POST or example)
    context = _opening(project, form, reverse=True)
    if not context["obstacle"]:
        context |= _waiting(request, form, recogniser.for_english())
    if _can_answer(form, context):
        try:
            [found] = sentences.render(project, [form.cleaned_data["text"]], SPELLINGS_IN_A_TEXT)
        except InputError as error:
            context["failure"] = str(error)
        else:
            context |= {
                "rendering": found,
                "names": list({(name.text, name.type): name for name in found.names}.values()),
                "takeaways": takeaways.of_rendering(found),
            }
    return render(request, "review/sentences.html", context)


@for_reviewers
def mark(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    example = {"text": examples.native_text(project)} if "example" in request.GET else None
    form = TextForm(project, request.POST or example)
    context = _opening(project, form)
    if loading := recogniser.for_native(project):
        context |= _waiting(request, form, loading)
    elif is_unspaced(project.script):
        context["obstacle"] = (
            f"Names cannot be marked in {project.language_name}, which has no spaces between "
            "words, until whoever runs this server gives it a recogniser for the language."
        )
    if _can_answer(form, context):
        try:
            context |= _marked(project, form.cleaned_data["text"])
        except InputError as error:
            context["failure"] = str(error)
        context["could_learn"] = not (loading or marking.has_learnt(project))
    return render(request, "review/mark.html", context)


@require_safe
@for_reviewers
def link(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    project = reviewer.project
    form = NameForm(project, request.GET or None)
    context = _opening(project, form) | {"title_lists": linking.title_lists(project)}
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            [links] = marking.link(project, [name])
        except InputError as error:
            form.add_error("name", str(error))
        else:
            context |= {"links": links, "takeaways": takeaways.of_titles(name, links)}
    return render(request, "review/link.html", context)


@require_safe
@for_reviewers
def explain(request: HttpRequest, reviewer: Membership) -> HttpResponse:
    """Fetched after its page, which then need not wait for the model to load."""
    name, spelling = (request.GET.get(key, "")[:MAX_NAME_LENGTH] for key in ("name", "spelling"))
    is_reverse = "reverse" in request.GET
    context: Context = {"project": reviewer.project, "is_reverse": is_reverse}
    try:
        model = served_models.in_use(reviewer.project, reverse=is_reverse)
        context["words"] = model.explain(name, spelling)
    except InputError as error:
        context["problem"] = str(error)
    return render(request, "review/_explanation.html", context)


def _opening(project: Project, form: NameForm | TextForm, *, reverse: bool = False) -> Context:
    """What a page shows before anything is typed."""
    obstacle = served_models.why_none(project, reverse=reverse)
    offered = [] if obstacle else examples.native_names(project)
    return {"project": project, "form": form, "obstacle": obstacle, "examples": offered}


def _waiting(request: HttpRequest, form: TextForm, loading: recogniser.Loading) -> Context:
    """The page asks again by itself while it shows progress, and those requests do not wait."""
    if form.is_valid() and "HX-Request" not in request.headers:
        loading.wait()
    return {"progress": loading.progress, "failure": loading.failure}


def _can_answer(form: TextForm, context: Context) -> bool:
    return form.is_valid() and not any(map(context.get, ("obstacle", "progress", "failure")))


def _marked(project: Project, text: str) -> Context:
    has_titles, is_indexing = linking.title_lists(project).exists(), False
    try:
        [names] = marking.mark(project, [text], titles=int(has_titles))
    except linking.NotIndexed:
        [names], has_titles, is_indexing = marking.mark(project, [text]), False, True
    return {
        "pieces": list(pieces_of(text, names)),
        "names": list({(name.base, name.type): name for name in names}.values()),
        "has_titles": has_titles,
        "is_indexing": is_indexing,
        "takeaways": takeaways.of_marks(names, has_titles=has_titles),
    }
