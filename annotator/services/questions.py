"""Which question a person gets next."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.models import Band, Membership, Question
from annotator.services import coverage, mined, rejections

Kind = Question.Kind

# For this long, a question that one person has open is put to nobody else.
HOLD = timedelta(minutes=10)
RANDOM_EVERY = 5
MAX_SUGGESTIONS = 5


@transaction.atomic
def next_for(member: Membership) -> Question | None:
    """The question that they left open, or else a new one, from the first task that has any."""
    for kind in _tasks(member):
        if question := _resume(member, kind) or DRAFTERS[kind](member):
            question.project, question.member, question.kind = member.project, member, kind
            question.shown_at = timezone.now()
            question.save()
            return question
    return None


def choose_task(member: Membership, kind: Kind) -> None:
    member.task = kind
    member.save(update_fields=["task"])


def others_hold_any(member: Membership) -> bool:
    return member.project.questions.filter(_held()).exclude(member=member).exists()


@transaction.atomic
def reopen(question: Question) -> Question:
    """The same question afresh, so that its answer can be corrected."""
    while question.answered_at:
        copied = ["project_id", "member_id", "kind", "subject", "text", "position"]
        copied += ["suggestions", "run_id", "band", "is_random"]
        question, _ = Question.objects.get_or_create(
            corrects=question, defaults={name: getattr(question, name) for name in copied}
        )
    return question


def _tasks(member: Membership) -> list[Kind]:
    """The protocol's order, after any task that the person has turned to."""
    project = member.project
    protocol = [Kind.LETTER, Kind.ENGLISH, Kind.VERIFY]
    if project.pairs.count_names() >= project.target:
        protocol.remove(Kind.ENGLISH)
    return list(dict.fromkeys([Kind(member.task), *protocol])) if member.task else protocol


def _resume(member: Membership, kind: Kind) -> Question | None:
    question = member.questions.filter(
        kind=kind, answered_at=None, corrects=None, is_superseded=False
    ).first()
    if question and _is_outdated(question):
        # Kept, since its answer may still arrive from a page that is open somewhere.
        member.questions.filter(pk=question.pk).update(is_superseded=True)
        return None
    return question


def _is_outdated(question: Question) -> bool:
    project = question.project
    if question.kind == Kind.LETTER:
        return question.subject not in map(coverage.subject_of, coverage.open_slots(project))
    if question.kind == Kind.ENGLISH:
        return False
    allowed = rejections.without_rejected(project, question.subject, question.suggestions)
    is_open = mined.unchecked(project).filter(key=question.subject).exists()
    return not is_open or len(allowed) < len(question.suggestions)


def _held() -> Q:
    return Q(answered_at=None, is_superseded=False, shown_at__gte=timezone.now() - HOLD)


def _unavailable(member: Membership, kind: Kind, *, also: Q | None = None) -> QuerySet[Question]:
    """What this person has already dealt with, and what others have open."""
    dealt_with = Q(member=member, answered_at__isnull=False, is_superseded=False)
    if kind == Kind.LETTER:
        # A slot that is open although they answered it has lost its name to a rejection.
        dealt_with &= Q(outcome=Question.Outcome.SKIPPED)
    return member.project.questions.filter(dealt_with | _held() | (also or Q()), kind=kind)


def _draft_letter(member: Membership) -> Question | None:
    unavailable = set(_unavailable(member, Kind.LETTER).values_list("subject", flat=True))
    for slot in coverage.open_slots(member.project):
        if (subject := coverage.subject_of(slot)) not in unavailable:
            return Question(subject=subject, text=slot.letter, position=slot.position)
    return None


def _draft_english(member: Membership) -> Question | None:
    outcomes = [Question.Outcome.ANSWERED, Question.Outcome.NO_SUCH_NAME]
    settled = Q(outcome__in=outcomes, is_superseded=False)
    unavailable = _unavailable(member, Kind.ENGLISH, also=settled).values("subject")
    prompt = member.project.prompts.exclude(english__in=unavailable).order_by("pk").first()
    return Question(subject=prompt.english, text=prompt.english) if prompt else None


def _draft_verification(member: Membership) -> Question | None:
    project = member.project
    unavailable = _unavailable(member, Kind.VERIFY).values("subject")
    available = mined.unchecked(project).exclude(key__in=unavailable)
    # By the band's name: given its bounds, SQLite sorts the band instead of walking the priorities.
    proposal = available.filter(Q(band=Band.UNCERTAIN)).order_by("-priority").first()
    if proposal is None:
        return None
    asked = project.questions.filter(kind=Kind.VERIFY, corrects=None).count()
    is_random = asked % RANDOM_EVERY == RANDOM_EVERY - 1
    if is_random:
        # From every band, so that these answers measure the model without bias.
        proposal = available.order_by("lot").first() or proposal
    suggestions = rejections.without_rejected(project, proposal.key, proposal.answers)
    return Question(
        subject=proposal.key,
        text=proposal.native,
        suggestions=suggestions[:MAX_SUGGESTIONS],
        run_id=proposal.run_id,
        band=mined.band_of(proposal),
        is_random=is_random,
    )


DRAFTERS: dict[Kind, Callable[[Membership], Question | None]] = {
    Kind.LETTER: _draft_letter,
    Kind.ENGLISH: _draft_english,
    Kind.VERIFY: _draft_verification,
}
