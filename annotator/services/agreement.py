"""Where two people answered the same question: how often they agree, and what is left to settle."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from django.db.models import Count, QuerySet

from annotator.models import Entry, Pair, Project, Question, State, Verdict
from annotator.models.pair import SETTLED
from annotator.models.question import NO_OPINION
from annotator.services import rulings
from annotator.services.estimates import Share

Outcome = Question.Outcome

# More appear as these are settled.
MAX_DISPUTED = 500


@dataclass
class Opinion:
    member_id: int
    outcome: str
    # The pairs that they stand for, by id, each as its key and folded English.
    pairs: dict[int, tuple[str, str]] = field(default_factory=dict)

    def agrees_with(self, other: "Opinion") -> bool:
        """One spelling in common is enough, since a name can have several."""
        if self.pairs or other.pairs:
            return not set(self.pairs.values()).isdisjoint(other.pairs.values())
        return self.outcome == other.outcome


@dataclass
class Comparison:
    """The opinions on one word or English name."""

    opinions: list[Opinion]

    @property
    def is_agreed(self) -> bool:
        return all(a.agrees_with(b) for a, b in combinations(self.opinions, 2))

    @property
    def pair_ids(self) -> list[int]:
        return sorted({pair for opinion in self.opinions for pair in opinion.pairs})


@dataclass(frozen=True)
class Option:
    pair: Pair
    backers: list[str]
    objectors: list[str]


@dataclass(frozen=True)
class Conflict:
    options: list[Option]
    # What was said that is about no pair, as (name, outcome).
    remarks: list[tuple[str, str]]

    @property
    def native(self) -> str:
        """The word in question; empty where it is the native spelling that people differ on."""
        first = self.options[0].pair
        return first.native if all(o.pair.key == first.key for o in self.options) else ""


def counted_answers(project: Project) -> QuerySet[Question]:
    """Answers that stand and that say something."""
    answered = project.questions.filter(answered_at__isnull=False, is_superseded=False)
    return answered.exclude(outcome__in=NO_OPINION)


def comparisons(project: Project) -> list[Comparison]:
    # Any name may answer a letter's question, so two answers to one cannot be compared.
    answers = counted_answers(project).filter(is_gold=False, member__set_aside_at=None)
    answers = answers.exclude(kind=Question.Kind.LETTER)
    shared = answers.values("subject").alias(people=Count("member", distinct=True))
    answers = answers.filter(subject__in=shared.filter(people__gt=1).values("subject"))

    by_question: dict[int, Opinion] = {}
    by_subject: dict[tuple[str, str], dict[int, Opinion]] = defaultdict(dict)
    rows = answers.order_by("answered_at").values_list("pk", "kind", "subject", "member", "outcome")
    for pk, kind, subject, member, outcome in rows:
        by_subject[kind, subject][member] = by_question[pk] = Opinion(member, outcome)
    said = Entry.objects.filter(question__in=answers, verdict__in=SETTLED, undone_by=None)
    for question, pair, *spelling in said.values_list(
        "question", "pair", "pair__key", "pair__folded"
    ):
        if opinion := by_question.get(question):
            opinion.pairs[pair] = (spelling[0], spelling[1])
    return [Comparison(list(found.values())) for found in by_subject.values() if len(found) > 1]


def overall(compared: Sequence[Comparison]) -> Share | None:
    return share_of(comparison.is_agreed for comparison in compared)


def by_member(compared: Sequence[Comparison]) -> dict[int, Share | None]:
    results = defaultdict(list)
    for comparison in compared:
        for one, other in combinations(comparison.opinions, 2):
            for opinion in (one, other):
                results[opinion.member_id].append(one.agrees_with(other))
    return {member: share_of(agreed) for member, agreed in results.items()}


def share_of(results: Iterable[bool]) -> Share | None:
    listed = list(results)
    return Share(sum(listed) / len(listed), len(listed)) if listed else None


def unsettled(project: Project, compared: Sequence[Comparison]) -> list[Comparison]:
    """Differing answers that no reviewer has ruled on, and then other disputed pairs."""
    differing = [c for c in compared if c.pair_ids and not c.is_agreed]
    ruled_on = rulings.ruled_on([pair for c in differing for pair in c.pair_ids])
    waiting = [c for c in differing if ruled_on.isdisjoint(c.pair_ids)]
    listed = {pair for comparison in waiting for pair in comparison.pair_ids}
    disputed = project.pairs.filter(state=State.DISPUTED).order_by("key")
    return waiting + [
        Comparison([Opinion(0, Outcome.ANSWERED, {pair: (key, "")})])
        for pair, key in disputed.values_list("pk", "key")[:MAX_DISPUTED]
        if pair not in listed
    ]


def describe(project: Project, some: Sequence[Comparison]) -> list[Conflict]:
    ids = [pair for comparison in some for pair in comparison.pair_ids]
    pairs = Pair.objects.in_bulk(ids)
    names = dict(project.members.values_list("pk", "name"))
    last_words: dict[int, dict[int, bool]] = defaultdict(dict)
    said = Entry.objects.filter(pair__in=ids, undone_by=None, author__set_aside_at=None).exclude(
        verdict__in=[Verdict.UNDO, Verdict.UNCHECKED, Verdict.CLASSIFIED]
    )
    for pair, author, verdict in said.order_by("pk").values_list("pair", "author", "verdict"):
        last_words[pair][author] = verdict in SETTLED

    def option(pair: int) -> Option:
        sides = last_words[pair].items()
        backers = [names[author] for author, is_for in sides if is_for]
        return Option(
            pairs[pair], backers, [names[author] for author, is_for in sides if not is_for]
        )

    return [
        Conflict(
            [option(pair) for pair in comparison.pair_ids],
            [(names[o.member_id], o.outcome) for o in comparison.opinions if not o.pairs],
        )
        for comparison in some
    ]
