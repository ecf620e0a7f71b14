"""Questions whose answer the project already has: they measure people, not the model."""

import random

from django.db.models import F, Q
from django.db.models.functions import Mod

from annotator.models import Membership, Question
from annotator.models.pair import HUMAN
from annotator.models.question import NO_OPINION, OPEN_ENDED, STANDS
from annotator.services.datasets import test_set
from annotator.services.quality.gold import vouched_for
from annotator.services.questions import leases, suggestions
from bootstrapping.protocol.selection import SHOWN

Kind = Question.Kind

# Multiples of the golden ratio spread evenly, so any share of the ids is met closely.
GOLDEN_THOUSANDTHS = 617
# "Not a name" is seldom wrong, and asking again shows a second person an ordinary word.
SHARE_OF_NON_NAMES = 0.1


def gold(member: Membership, rng: random.Random) -> Question | None:
    project = member.project
    trusted = project.pairs.filter(is_gold=True)
    if not trusted.exists():
        trusted = vouched_for(project).filter(state__in=HUMAN)
    pair = (
        trusted.exclude(key__in=member.entries.exclude(pair=None).values("pair__key"))
        .exclude(key__in=leases.unavailable(member, Kind.VERIFY).values("subject"))
        .exclude(key__in=test_set.keys(project))
        .order_by("pk")
        .first()
    )
    if pair is None:
        return None
    [spellings] = suggestions.newest(project).spell([pair.native])
    # The model has learnt the answer and puts it first, where tapping blindly would find it.
    shown = rng.sample(spellings[:SHOWN], len(spellings[:SHOWN]))
    return Question(
        kind=Kind.VERIFY,
        subject=pair.key,
        text=pair.native,
        suggestions=shown + spellings[SHOWN:],
        is_gold=True,
    )


def second_opinion(member: Membership) -> Question | None:
    """A question that someone else has answered, just as they saw it."""
    project = member.project
    if not project.double_share or not project.questions.exclude(member=member).exists():
        return None
    says_something = ~Q(outcome__in=["", *NO_OPINION])
    doubled = Q(is_second_opinion=True) & STANDS & says_something
    taken = project.questions.filter(
        doubled | leases.held() | Q(member=member, is_superseded=False)
    )
    share = 1000 * project.double_share
    first = (
        project.questions.exclude(member=member)
        .filter(STANDS, says_something, is_gold=False, is_second_opinion=False)
        .exclude(kind__in=OPEN_ENDED)
        .alias(random_key=Mod(F("pk") * GOLDEN_THOUSANDTHS, 1000))
        .filter(random_key__lt=share)
        .exclude(outcome=Question.Outcome.NOT_A_NAME, random_key__gte=share * SHARE_OF_NON_NAMES)
        .exclude(subject__in=taken.values("subject"))
        .exclude(subject__in=test_set.keys(project))
        .order_by("pk")
        .first()
    )
    if first is None:
        return None
    return Question(
        kind=first.kind,
        subject=first.subject,
        text=first.text,
        suggestions=first.suggestions,
        suggestions_hidden=first.suggestions_hidden,
        is_second_opinion=True,
    )
