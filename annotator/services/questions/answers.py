"""Saving an informant's reply as entries, and reading it back."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from annotator.models import Entry, Membership, Origin, Question, Verdict
from annotator.models.entry import Manner
from annotator.models.question import NO_OPINION
from annotator.services.annotations import ledger
from annotator.services.common import locks
from annotator.services.questions import replies, stream
from annotator.services.questions.replies import Kind, Outcome, Reply
from bootstrapping.text.english import english_as_written

ORIGINS: dict[str, Origin] = {
    Kind.LETTER: Origin.LETTER,
    Kind.LOCAL: Origin.LOCAL,
    Kind.ENGLISH: Origin.ENGLISH,
    Kind.VERIFY: Origin.VERIFICATION,
}
MANNERS: dict[str, str] = {Verdict.TYPED: Manner.TYPED, Verdict.CHECKED: Manner.PICKED}


@transaction.atomic(savepoint=False)
def save(question: Question, reply: Reply) -> bool:
    """Store a reply that has no problem. False if the question already had its answer."""
    locks.hold(question.project_id)
    is_first = Question.objects.filter(pk=question.pk, answered_at=None).update(
        answered_at=timezone.now(),
        outcome=reply.outcome,
        seconds=reply.seconds,
        prediction_was_right=_was_right(question, reply, "".join(question.spellings[:1])),
        mined_was_right=_was_right(question, reply, question.mined_spelling),
        is_superseded=False,
    )
    if not is_first:
        return False
    entries = _entries(question, reply)
    for entry in entries:
        entry.question, entry.origin = question, ORIGINS[question.kind]
        entry.manner = MANNERS.get(entry.verdict, "")
        if entry.verdict == Verdict.TYPED:
            found = replies.pair_warnings(question, entry.native, entry.english)
            entry.flags = " ".join(dict.fromkeys(concern.code for concern in found))
    ledger.record(question.member, question.act, entries)
    if question.corrects:
        _withdraw(question.corrects)
    return True


class AnsweredElsewhere(Exception):
    """The reply would replace an answer that its sender has not seen."""


@transaction.atomic
def save_or_correct(question: Question, reply: Reply, seen: Question | None = None) -> Question:
    """For a reply that may have been sent before. Returns the question that holds the answer.

    It replaces only the answer that the question was opened to correct, or the one `seen`.
    """
    locks.hold(question.project_id)
    if _last_answer(question):  # Seldom, and everyone else is waiting for the lock.
        if saved := earlier_copy(question, reply):
            return saved
        if (other := rival(question, reply)) and other != seen:
            raise AnsweredElsewhere
    question = stream.reopen(question)
    if reply.outcome == Outcome.SKIPPED and (earlier := question.standing_answer):
        return earlier
    save(question, reply)
    return question


@transaction.atomic
def undo(question: Question, reply: Reply | None = None) -> Question:
    """Take back an answer, restoring any that it corrected. Returns its question, open again.

    Given the `reply` to take back, it leaves any other answer alone.
    """
    locks.hold(question.project_id)
    answer = _last_answer(question)
    # An undo may follow a reply that was not stored, and may be sent twice.
    if not answer or (reply and not answer.is_superseded and not _says(answer, reply)):
        return question
    reopened = stream.reopen(answer)
    if answer.is_superseded or _is_restored(answer):
        return reopened
    if earlier := _replaced_by(answer):
        return _restore(earlier, reopened)
    _withdraw(answer)
    return reopened


def earlier_copy(question: Question, reply: Reply) -> Question | None:
    """The question, or a correction of it, whose answer is this very reply and still stands."""
    answer = _last_answer(question)
    return answer if answer and not answer.is_superseded and _says(answer, reply) else None


def rival(question: Question, reply: Reply) -> Question | None:
    """What was last said to the question since it was opened, in another tab or on another device.

    A skip replaces nothing, and nothing is lost by replacing one.
    """
    answer = _last_answer(question)
    return answer if answer and Outcome.SKIPPED not in (answer.outcome, reply.outcome) else None


def given_by(member: Membership) -> QuerySet[Question]:
    """A person's answers as they now stand, newest first."""
    standing = member.questions.filter(answered_at__isnull=False, is_superseded=False)
    return with_spellings(standing.order_by("-answered_at"))


def with_spellings(asked: QuerySet[Question]) -> QuerySet[Question]:
    """Each comes with `accepted`, the entries of the spellings given."""
    said = Entry.objects.filter(verdict__in=MANNERS).select_related("pair").order_by("pk")
    return asked.prefetch_related(Prefetch("entries", said, to_attr="accepted"))


def reply_to(question: Question) -> Reply:
    entries = list(question.entries.order_by("pk"))
    typed = [entry for entry in entries if entry.verdict == Verdict.TYPED]
    given = [entry for entry in entries if entry.verdict in MANNERS]
    return Reply(
        outcome=question.outcome,
        natives=list(dict.fromkeys(entry.native for entry in given)),
        spellings=list(dict.fromkeys(entry.english for entry in typed)),
        picked=[entry.english for entry in entries if entry.verdict == Verdict.CHECKED],
        shown=[entry.english for entry in entries if entry.verdict == Verdict.REJECTED],
    )


def _last_answer(question: Question) -> Question | None:
    """To the question or a correction of it, as the database now has it. It may be undone."""
    answered = Question.objects.exclude(answered_at=None)
    answer = answered.filter(pk=question.pk).first()
    while answer and (correction := answered.filter(corrects=answer).first()):
        answer = correction
    return answer


def _says(answer: Question, reply: Reply) -> bool:
    said = {(entry.verdict, entry.native, entry.english) for entry in _entries(answer, reply)}
    stored = set(answer.entries.values_list("verdict", "native", "english"))
    return (answer.outcome, stored) == (reply.outcome, said)


def _replaced_by(answer: Question) -> Question | None:
    """The answer that stood until this one was given, unlike one that had been undone before."""
    earlier = answer.corrects
    if earlier and earlier.entries.filter(undone_by__created_at__lt=answer.answered_at).exists():
        return None
    return earlier


def _restore(earlier: Question, reopened: Question) -> Question:
    """Entries are only appended, so the earlier answer is given again, under its own date."""
    save(reopened, replace(reply_to(earlier), seconds=earlier.seconds))
    Question.objects.filter(pk=reopened.pk).update(answered_at=earlier.answered_at)
    reopened.refresh_from_db()
    return stream.reopen(reopened)


def _is_restored(answer: Question) -> bool:
    """Only a restored answer is older than the one that it follows."""
    followed = Question.objects.filter(correction=answer, answered_at__gt=answer.answered_at)
    return followed.exists()


def _withdraw(question: Question) -> None:
    ledger.undo(question.member, question.act)
    question.is_superseded = True
    question.save(update_fields=["is_superseded"])


def _entries(question: Question, reply: Reply) -> list[Entry]:
    if reply.outcome in (Outcome.NOT_A_NAME, Outcome.OTHER_NAME):
        return [Entry(verdict=reply.outcome, native=question.text)]
    if not reply.gives_names:
        return [Entry(verdict=reply.outcome)]

    judged = [(Verdict.CHECKED, *pair) for pair in replies.picked_pairs(question, reply)]
    # A gold question measures the person, so a miss must not dispute its known answer.
    if not question.is_gold:
        judged += [(Verdict.REJECTED, question.text, s) for s in replies.refused(question, reply)]
    confidences = {spelling: score for spelling, score in question.suggestions if score}
    entries = [
        Entry(verdict=verdict, native=native, english=english, confidence=confidences.get(english))
        for verdict, native, english in judged
    ]
    for native, english in replies.typed_pairs(question, reply):
        entries.append(Entry(verdict=Verdict.TYPED, native=native, english=english))
    return entries


def _was_right(question: Question, reply: Reply, predicted: str) -> bool | None:
    """None where the answer says nothing about a model: gold spellings are shuffled."""
    if question.kind != Kind.VERIFY or reply.outcome in NO_OPINION:
        return None
    if question.is_gold or not (predicted or question.is_random):
        return None
    right = {english_as_written(spelling) for spelling in reply.picked + reply.spellings}
    return reply.gives_names and english_as_written(predicted) in right
