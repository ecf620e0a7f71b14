"""The informant's page. Its script posts answers from an outbox and fetches questions ahead."""

import hashlib
import math
from contextlib import suppress

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotator.forms.informants import AskedForm
from annotator.models import Membership, Question
from annotator.services.datasets import coverage
from annotator.services.questions import answers, leases, lost_questions, replies, stream
from annotator.services.questions.replies import Reply
from annotator.views.access import is_htmx
from annotator.views.cards import Card
from annotator.views.informant_pages import Pages, after_consent
from bootstrapping.protocol.palette import palette
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean

# The question on the page and those behind it, enough to work through a short outage.
OPEN_AT_ONCE = 6
HISTORY_PAGE = 25
# Longer than this, the person was doing something else.
MAX_SECONDS = 600
NEEDS_ANOTHER_LOOK = 422


@require_safe
@after_consent
def ask(request: HttpRequest, member: Membership) -> HttpResponse:
    question = stream.next_for(member)
    return _page(Pages(request, member), Card.of(question) if question else None)


@require_safe
@after_consent
def ahead(request: HttpRequest, member: Membership) -> HttpResponse:
    """Says which questions are open, and sends those that the page does not have yet."""
    had = request.GET.get("have", "").split(",")
    # Two more at most, so that no request is slow; the page asks again until it has them all.
    wanted = min(OPEN_AT_ONCE, len(list(filter(None, had))) + 2)
    upcoming = stream.upcoming(member, wanted)
    return Pages(request, member).render(
        "_ahead",
        upcoming=upcoming,
        cards=[Card.of(question) for question in upcoming if str(question.pk) not in had],
        has_more=wanted <= len(upcoming) < OPEN_AT_ONCE,
        is_waiting=not upcoming and leases.others_hold_any(member),
        progress=coverage.progress(member.project),
    )


@require_POST
@after_consent
def answer(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    """The same reply again changes nothing; a different one corrects the first, once confirmed."""
    question = _question(request, member, question_id)
    pages, reply = Pages(request, member), _reply(request, question)
    while not (saved := answers.earlier_copy(question, reply)):
        rival = answers.rival(question, reply)
        if card := _objection(pages, question, reply, rival):
            if is_htmx(request):
                return pages.render("_question", NEEDS_ANOTHER_LOOK, card=card, warned=card.warned)
            return _page(pages, card)
        with suppress(answers.AnsweredElsewhere):  # in the last instant, so look again
            saved = answers.save_or_correct(question, reply, seen=rival)
            break
    if not is_htmx(request):
        return redirect("question", member.pk)
    said = answers.with_spellings(member.questions.all()).get(pk=saved.pk)
    return pages.render("_saved", said=said, was_skipped=reply.outcome == Question.Outcome.SKIPPED)


@require_POST
@after_consent
def undo(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    """The page posts the reply again, to say which answer it means."""
    question = _question(request, member, question_id)
    reply = _reply(request, question) if "outcome" in request.POST else None
    return Pages(request, member).render("_question", card=Card.of(answers.undo(question, reply)))


@require_safe
@after_consent
def correct(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = stream.reopen(get_object_or_404(member.questions, pk=question_id))
    return _page(Pages(request, member), Card.of(question))


@require_safe
@after_consent
def history(request: HttpRequest, member: Membership) -> HttpResponse:
    page = Paginator(answers.given_by(member), HISTORY_PAGE).get_page(request.GET.get("page"))
    return Pages(request, member).render("history", page=page)


@require_safe
@after_consent
def service_worker(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {"links": _links_path()}
    response = render(request, "informant/offline.js", context, content_type="text/javascript")
    # It also serves the personal links, which are not below its own address.
    response["Service-Worker-Allowed"] = "/"
    return response


def _links_path() -> str:
    """What every personal link starts with."""
    return reverse("join", args=["token"]).removesuffix("token/")


def _question(request: HttpRequest, member: Membership, question_id: int) -> Question:
    """A restored backup lacks the questions put since, so the page also says what it showed."""
    if question := member.questions.filter(pk=question_id).first():
        return question
    form = AskedForm(request.POST, prefix="asked")
    if form.is_valid() and (question := lost_questions.put_back(member, **form.cleaned_data)):
        return question
    raise Http404


def _reply(request: HttpRequest, question: Question) -> Reply:
    try:
        seconds = float(request.POST.get("seconds", ""))
    except ValueError:
        seconds = math.nan
    sent = Reply(
        outcome=request.POST.get("outcome", Question.Outcome.ANSWERED),
        natives=_filled(request, "native"),
        spellings=_filled(request, "english"),
        picked=list(dict.fromkeys(request.POST.getlist("picked"))),
        seconds=seconds if 0 <= seconds <= MAX_SECONDS else None,
        shown=list(dict.fromkeys(request.POST.getlist("shown"))),
    )
    return replies.from_page(question, sent)


def _filled(request: HttpRequest, field: str) -> list[str]:
    # Cut just past the limit: still refused as too long, and cheap to clean and send back.
    texts = [text[: MAX_NAME_LENGTH + 1] for text in request.POST.getlist(field)]
    return [text for text in texts if clean(text)][: replies.MAX_SPELLINGS + 1]


def _objection(
    pages: Pages, question: Question, reply: Reply, rival: Question | None
) -> Card | None:
    """The question again, with what is wrong or doubtful about the reply."""
    earlier = rival or question.corrects
    if problem := replies.problem(question, reply):
        return Card(question, reply, earlier, problem=problem)
    warnings = {"answered_elsewhere": ""} if rival else {}
    warnings |= {each.code: each.letters for each in replies.warnings(question, reply)}
    # Sending the very text that was warned about is what overrides the warning.
    fingerprint = _fingerprint((reply.natives, reply.spellings, rival and rival.pk))
    if not warnings or pages.request.POST.get("warned") == fingerprint:
        return None
    return Card(question, reply, earlier, warnings=warnings, warned=fingerprint)


def _fingerprint(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _page(pages: Pages, card: Card | None) -> HttpResponse:
    member = pages.member
    project = member.project
    answered = member.questions.exclude(outcome__in=["", Question.Outcome.SKIPPED])
    return pages.render(
        "page",
        card=card,
        question=card.question if card else None,
        is_waiting=card is None and leases.others_hold_any(member),
        progress=coverage.progress(project),
        kinds_met=set(answered.values_list("kind", flat=True).distinct()),
        examples={kind: pages.say[f"example_{kind}"] for kind in Question.Kind.values},
        links=_links_path(),
        words=_fingerprint(pages.say),
        palette=palette(project.orthography, project.script, coverage.letters_met(project)),
    )
