"""Questions that a restored backup lacks, put back when their answers arrive from a phone."""

from collections.abc import Sequence

from django.db import transaction

from annotator.models import Membership, Question
from annotator.services.common import locks
from bootstrapping.text.cleaning import clean

Kind = Question.Kind

# A restore leaves twice as many ids unused. No other missing id is so far behind the next one,
# so on a site that was never restored a page cannot make up its own questions.
LEFT_BEHIND = 5_000_000


@transaction.atomic
def put_back(
    member: Membership,
    number: int,
    kind: str,
    text: str,
    position: str,
    name: str,
    offered: Sequence[str],
) -> Question | None:
    """Under the id that it first had, so that a repeat, an undo or a correction finds it.

    Only what the page showed is known, so it is no longer a random draw or a gold question.
    """
    locks.hold(member.project_id)
    if known := Question.objects.filter(pk=number).first():
        return known if known.member_id == member.pk else None
    text, project = clean(text), member.project
    question = Question(project=project, member=member, kind=kind, text=text, subject=text)
    if kind == Kind.LETTER:
        question.position, question.subject = position, f"{position} {text}"
        question.helpers = [[name, list(offered)]] if offered else []
    else:
        question.suggestions = [[spelling, 0] for spelling in offered]
    if kind == Kind.VERIFY:
        question.subject = project.orthography.key(text)
    question.save()
    is_whole = question.subject and (position or kind != Kind.LETTER)
    is_whole = is_whole and (kind != Kind.LOCAL or text in Question.Topic.values)
    if not is_whole or question.pk - number < LEFT_BEHIND:
        transaction.set_rollback(True)
        return None
    Question.objects.filter(pk=question.pk).update(id=number)
    return member.questions.get(pk=number)
