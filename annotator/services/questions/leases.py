"""What may be put to a person: not what they have dealt with, nor what anyone has open."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.models import Membership, Question
from annotator.services.common import locks

# For this long, a question that one person has open is put to nobody else.
HOLD = timedelta(minutes=10)


def held() -> Q:
    return Q(answered_at=None, is_superseded=False, shown_at__gte=timezone.now() - HOLD)


def unavailable(member: Membership, kind: str, *, also: Q | None = None) -> QuerySet[Question]:
    dealt_with = Q(member=member, answered_at__isnull=False, is_superseded=False)
    if kind == Question.Kind.LETTER:
        # A slot that is open although they answered it has lost its name to a rejection.
        dealt_with &= Q(outcome=Question.Outcome.SKIPPED)
    return member.project.questions.filter(dealt_with | held() | (also or Q()), kind=kind)


def take(member: Membership, draft: Question) -> bool:
    """Save the question as theirs, unless someone took it while it was being drafted."""
    same = member.project.questions.filter(held(), kind=draft.kind, subject=draft.subject)
    with locks.project_lock(member.project_id):
        if same.exists():
            return False
        draft.project, draft.member = member.project, member
        draft.save()
    return True


def others_hold_any(member: Membership) -> bool:
    return member.project.questions.filter(held()).exclude(member=member).exists()
