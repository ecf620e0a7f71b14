"""The informant's page. Each view gives the whole page, or to htmx the part that changes."""

import hashlib
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator import wording
from annotator.models import Membership, Question
from annotator.services import answers, coverage, questions, replies
from annotator.services.replies import Reply
from annotator.views.access import View, for_the_member, is_htmx
from bootstrapping.protocol.warnings import Concern
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.scripts import mixed_script_letters

HISTORY_PAGE = 25


def after_consent(view: View) -> View:
    @for_the_member
    @wraps(view)
    def guarded(request: HttpRequest, member: Membership, **kwargs: Any) -> HttpResponseBase:
        if not member.consented_at:
            return redirect(reverse("consent", args=[member.pk], query=request.GET))
        return view(request, member, **kwargs)

    return guarded


@require_safe
@after_consent
def ask(request: HttpRequest, member: Membership) -> HttpResponse:
    task = request.GET.get("task", "")
    if task in Question.Kind.values:
        questions.choose_task(member, Question.Kind(task))
    question = questions.next_for(member)
    task_is_empty = task and question and question.kind != task
    return _ask(request, member, question, task_is_empty=task_is_empty)


@require_POST
@after_consent
def answer(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = get_object_or_404(member.questions, pk=question_id)
    reply = Reply(
        outcome=request.POST.get("outcome", Question.Outcome.ANSWERED),
        natives=_filled(request, "native"),
        spellings=_filled(request, "english"),
        picked=request.POST.getlist("picked"),
    )
    if not question.answered_at:
        say = wording.for_project(member.project)
        if problem := replies.problem(question, reply):
            return _ask(request, member, question, reply, problem=say[problem])
        # Sending the very text that was warned about is what overrides the warning.
        fingerprint = hashlib.sha256(repr((reply.natives, reply.spellings)).encode()).hexdigest()
        found = replies.warnings(question, reply)
        if found and request.POST.get("warned") != fingerprint:
            warnings = _worded(say, found, reply)
            return _ask(request, member, question, reply, warnings=warnings, warned=fingerprint)

    is_new = answers.save(question, reply)
    if not is_htmx(request):
        return redirect("question", member.pk)
    member.project.refresh_from_db()
    saved = answers.given_by(member).filter(pk=question.pk).first()
    return _ask(request, member, questions.next_for(member), saved=saved, is_repeat=not is_new)


@require_safe
@after_consent
def correct(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = questions.reopen(get_object_or_404(member.questions, pk=question_id))
    earlier = answers.reply_to(question.corrects) if question.corrects else None
    return _ask(request, member, question, earlier)


@require_safe
@after_consent
def history(request: HttpRequest, member: Membership) -> HttpResponse:
    page = Paginator(answers.given_by(member), HISTORY_PAGE).get_page(request.GET.get("page"))
    return _render(request, member, "informant/_history.html", {"page": page})


def _filled(request: HttpRequest, field: str) -> list[str]:
    # Cut just past the limit: still refused as too long, and cheap to clean and send back.
    texts = [text[: MAX_NAME_LENGTH + 1] for text in request.POST.getlist(field)]
    return [text for text in texts if clean(text)][: replies.MAX_SPELLINGS + 1]


def _worded(say: dict[str, str], found: list[Concern], reply: Reply) -> dict[str, str]:
    """Each warning's sentence, with any letters to point at: look-alikes cannot be seen."""
    strays = " ".join(mixed_script_letters(" ".join(reply.natives + reply.spellings)))
    return {say[f"warning_{c.code}"]: strays if c.code == "mixed_script" else "" for c in found}


def _ask(
    request: HttpRequest,
    member: Membership,
    question: Question | None,
    reply: Reply | None = None,
    **notices: object,
) -> HttpResponse:
    context = {
        **notices,
        "question": question,
        "reply": reply or Reply(),
        "progress": coverage.progress(member.project),
        "is_waiting": question is None and questions.others_hold_any(member),
        "max_length": MAX_NAME_LENGTH,
        "max_spellings": replies.MAX_SPELLINGS,
    }
    return _render(request, member, "informant/_stage.html", context)


def _render(
    request: HttpRequest, member: Membership, part: str, context: dict[str, object]
) -> HttpResponse:
    project = member.project
    say = wording.for_project(project)
    tasks = [(kind, say[f"task_{kind}"]) for kind in Question.Kind.values]
    context |= {"member": member, "project": project, "say": say, "tasks": tasks}
    if is_htmx(request):
        return render(request, part, context)
    context |= {"part": part, "palette": project.alphabet or project.letters}
    return render(request, "informant/page.html", context)
