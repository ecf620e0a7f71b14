"""Marking answers to gold questions.

They are marked afresh each time, so that a spelling which a reviewer accepts later counts as right.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from annotator.models import Entry, Membership, Pair, Project, Question, State
from annotator.models.pair import ACCEPTED, PairQuerySet
from annotator.services.quality import agreement


def passed(project: Project) -> set[int]:
    """The gold questions whose answer has a trusted spelling, and no rejected one."""
    rows = list(_given(project).values_list("question", _is_trusted(project), "pair__state"))
    right = {question for question, is_trusted, _ in rows if is_trusted}
    return right - {question for question, _, state in rows if state == State.REJECTED}


def missed_by(member: Membership, most: int) -> list[tuple[Question, str]]:
    """Newest first, each with its entries and its known answer."""
    project, right = member.project, passed(member.project)
    asked = agreement.counted_answers(project).filter(member=member, is_gold=True).order_by("-pk")
    ids = [pk for pk in asked.values_list("pk", flat=True) if pk not in right][:most]
    missed = asked.filter(pk__in=ids).prefetch_related("entries")
    known = known_answers(project, [question.subject for question in missed])
    return [(question, known.get(question.subject, "")) for question in missed]


def stray_pairs(project: Project, most: int) -> list[Pair]:
    """Other spellings that gold questions brought in. They train, like any answer."""
    strays = _given(project).filter(~_is_trusted(project)).select_related("pair").order_by("-pk")
    pairs = (entry.pair for entry in strays)
    return list(dict.fromkeys(pair for pair in pairs if pair and pair.is_accepted))[:most]


def known_answers(project: Project, keys: Collection[str]) -> dict[str, str]:
    spellings = defaultdict(list)
    for pair in vouched_for(project).filter(key__in=keys):
        if pair.is_accepted:
            spellings[pair.key].append(pair.english)
    return {key: ", ".join(some) for key, some in spellings.items()}


def _given(project: Project) -> QuerySet[Entry]:
    asked = project.questions.filter(is_gold=True)
    return Entry.objects.filter(question__in=asked, verdict__in=ACCEPTED, undone_by=None)


def _is_trusted(project: Project) -> Exists:
    """Of an entry's spelling."""
    same = Q(key=OuterRef("pair__key"), folded=OuterRef("pair__folded"))
    return Exists(vouched_for(project).filter(same, state__in=ACCEPTED))


def vouched_for(project: Project) -> PairQuerySet:
    """The pairs that are marked as gold, or that a reviewer accepted or a lead uploaded."""
    # An entry that answers no question is a ruling or an upload.
    vouching = Entry.objects.filter(
        pair=OuterRef("pk"), verdict__in=ACCEPTED, undone_by=None, author__set_aside_at=None
    ).alias(asked=Coalesce("question", 0, output_field=IntegerField()))
    # As an expression, or the database would look among all the entries that have no question.
    return project.pairs.filter(Q(is_gold=True) | Exists(vouching.filter(asked=0)))
