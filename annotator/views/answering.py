"""The informant's page. Its script posts answers from an outbox and fetches questions ahead."""

import hashlib
import math

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotator.models import Membership, Question
from annotator.services import answers, coverage, holds, questions, replies
from annotator.services.replies import Reply
from annotator.views.access import is_htmx
from annotator.views.cards import Card
from annotator.views.informant_pages import Pages, after_consent
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.scripts import mixed_script_letters

# The question on the page and those behind it, enough to work through a short outage.
OPEN_AT_ONCE = 6
HISTORY_PAGE = 25
# Longer than this, the person was doing something else.
MAX_SECONDS = 600
NEEDS_ANOTHER_LOOK = 422


@require_safe
@after_consent
def ask(request: HttpRequest, member: Membership) -> HttpResponse:
    question = questions.next_for(member)
    return _page(Pages(request, member), Card.of(question) if question else None)


@require_safe
@after_consent
def ahead(request: HttpRequest, member: Membership) -> HttpResponse:
    """Says which questions are open, and sends those that the page does not have yet."""
    had = request.GET.get("have", "").split(",")
    # Two more at most, so that no request is slow; the page asks again until it has them all.
    wanted = min(OPEN_AT_ONCE, len(list(filter(None, had))) + 2)
    upcoming = questions.upcoming(member, wanted)
    return Pages(request, member).render(
        "_ahead",
        upcoming=upcoming,
        cards=[Card.of(question) for question in upcoming if str(question.pk) not in had],
        has_more=wanted <= len(upcoming) < OPEN_AT_ONCE,
        is_waiting=not upcoming and holds.others_hold_any(member),
        progress=coverage.progress(member.project),
    )


@require_POST
@after_consent
def answer(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    """The same reply again changes nothing; a different one corrects the first."""
    question = get_object_or_404(member.questions, pk=question_id)
    pages, reply = Pages(request, member), replies.from_page(question, _reply(request))
    saved = answers.earlier_copy(question, reply)
    if saved is None:
        if card := _objection(pages, question, reply):
            if is_htmx(request):
                return pages.render("_question", NEEDS_ANOTHER_LOOK, card=card, warned=card.warned)
            return _page(pages, card)
        saved = answers.save_or_correct(question, reply)
    if not is_htmx(request):
        return redirect("question", member.pk)
    said = answers.with_spellings(member.questions.all()).get(pk=saved.pk)
    return pages.render("_saved", said=said)


@require_POST
@after_consent
def undo(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = answers.undo(get_object_or_404(member.questions, pk=question_id))
    return Pages(request, member).render("_question", card=Card.of(question))


@require_safe
@after_consent
def correct(request: HttpRequest, member: Membership, question_id: int) -> HttpResponse:
    question = questions.reopen(get_object_or_404(member.questions, pk=question_id))
    return _page(Pages(request, member), Card.of(question))


@require_safe
@after_consent
def history(request: HttpRequest, member: Membership) -> HttpResponse:
    page = Paginator(answers.given_by(member), HISTORY_PAGE).get_page(request.GET.get("page"))
    return Pages(request, member).render("history", page=page)


@require_safe
@after_consent
def service_worker(request: HttpRequest, member: Membership) -> HttpResponse:
    """Served from here, since a service worker reaches only the pages below its own address."""
    return render(request, "informant/offline.js", content_type="text/javascript")


def _reply(request: HttpRequest) -> Reply:
    try:
        seconds = float(request.POST.get("seconds", ""))
    except ValueError:
        seconds = math.nan
    return Reply(
        outcome=request.POST.get("outcome", Question.Outcome.ANSWERED),
        natives=_filled(request, "native"),
        spellings=_filled(request, "english"),
        picked=request.POST.getlist("picked"),
        seconds=seconds if 0 <= seconds <= MAX_SECONDS else None,
    )


def _filled(request: HttpRequest, field: str) -> list[str]:
    # Cut just past the limit: still refused as too long, and cheap to clean and send back.
    texts = [text[: MAX_NAME_LENGTH + 1] for text in request.POST.getlist(field)]
    return [text for text in texts if clean(text)][: replies.MAX_SPELLINGS + 1]


def _objection(pages: Pages, question: Question, reply: Reply) -> Card | None:
    """The question again, with what is wrong or doubtful about the reply."""
    if problem := replies.problem(question, reply):
        return Card(question, reply, problem=pages.say[problem])
    found = replies.warnings(question, reply)
    # Sending the very text that was warned about is what overrides the warning.
    fingerprint = _fingerprint((reply.natives, reply.spellings))
    if not found or pages.request.POST.get("warned") == fingerprint:
        return None
    # Look-alike letters cannot be seen, so they are pointed out.
    strays = " ".join(mixed_script_letters(" ".join(reply.natives + reply.spellings)))
    warnings = {
        pages.say[f"warning_{each.code}"]: strays if each.code == "mixed_script" else ""
        for each in found
    }
    return Card(question, reply, warnings=warnings, warned=fingerprint)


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
        is_waiting=card is None and holds.others_hold_any(member),
        progress=coverage.progress(project),
        kinds_met=set(answered.values_list("kind", flat=True).distinct()),
        examples={kind: pages.say[f"example_{kind}"] for kind in Question.Kind.values},
        words=_fingerprint(pages.say),
        palette=project.alphabet or project.letters,
    )
