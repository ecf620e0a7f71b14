"""Saving an informant's reply as entries, and reading it back."""

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from annotator.models import Entry, Membership, Origin, Question, Verdict
from annotator.models.entry import Manner
from annotator.services import ledger, replies
from annotator.services.replies import Kind, Outcome, Reply
from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import fold_english

ORIGINS: dict[str, Origin] = {
    Kind.LETTER: Origin.LETTER,
    Kind.ENGLISH: Origin.ENGLISH,
    Kind.VERIFY: Origin.VERIFICATION,
}
MANNERS: dict[str, str] = {Verdict.TYPED: Manner.TYPED, Verdict.CHECKED: Manner.PICKED}


@transaction.atomic
def save(question: Question, reply: Reply) -> bool:
    """Store a reply that has no problem. False if the question already had its answer."""
    is_first = Question.objects.filter(pk=question.pk, answered_at=None).update(
        answered_at=timezone.now(),
        outcome=reply.outcome,
        prediction_was_right=_prediction_was_right(question, reply),
        is_superseded=False,
    )
    if not is_first:
        return False
    entries = _entries(question, reply)
    for entry in entries:
        entry.question, entry.origin = question, ORIGINS[question.kind]
        entry.manner = MANNERS.get(entry.verdict, "")
    ledger.record(question.member, question.act, entries)
    if question.corrects:
        ledger.undo(question.member, question.corrects.act)
        Question.objects.filter(pk=question.corrects.pk).update(is_superseded=True)
    return True


def given_by(member: Membership) -> QuerySet[Question]:
    """A person's answers as they now stand, newest first."""
    said = Entry.objects.filter(verdict__in=[Verdict.TYPED, Verdict.CHECKED]).order_by("pk")
    return (
        member.questions.filter(answered_at__isnull=False, is_superseded=False)
        .order_by("-answered_at")
        .prefetch_related(Prefetch("entries", said.select_related("pair"), to_attr="accepted"))
    )


def reply_to(question: Question) -> Reply:
    entries = list(question.entries.order_by("pk"))
    typed = [entry for entry in entries if entry.verdict == Verdict.TYPED]
    return Reply(
        outcome=question.outcome,
        natives=list(dict.fromkeys(entry.native for entry in typed)),
        spellings=list(dict.fromkeys(entry.english for entry in typed)),
        picked=[entry.english for entry in entries if entry.verdict == Verdict.CHECKED],
    )


def _entries(question: Question, reply: Reply) -> list[Entry]:
    if reply.outcome in (Outcome.NOT_A_NAME, Outcome.OTHER_NAME):
        return [Entry(verdict=reply.outcome, native=question.text)]
    if not reply.gives_names:
        return [Entry(verdict=reply.outcome)]

    entries = []
    typed = {clean(spelling).casefold() for spelling in reply.spellings}
    for spelling, confidence in question.suggestions:
        # A spelling that is merely left unpicked stays unjudged.
        if spelling in reply.picked:
            verdict = Verdict.CHECKED
        elif reply.outcome == Outcome.NONE_RIGHT and spelling.casefold() not in typed:
            verdict = Verdict.REJECTED
        else:
            continue
        entries.append(
            Entry(verdict=verdict, native=question.text, english=spelling, confidence=confidence)
        )
    for native, english in replies.typed_pairs(question, reply):
        flags = " ".join(found.code for found in replies.pair_warnings(question, native, english))
        entries.append(Entry(verdict=Verdict.TYPED, native=native, english=english, flags=flags))
    return entries


def _prediction_was_right(question: Question, reply: Reply) -> bool | None:
    if question.kind != Kind.VERIFY or reply.outcome in (Outcome.UNKNOWN, Outcome.SKIPPED):
        return None
    right = {fold_english(spelling) for spelling in reply.picked + reply.spellings}
    return reply.gives_names and any(fold_english(top) in right for top in question.spellings[:1])
