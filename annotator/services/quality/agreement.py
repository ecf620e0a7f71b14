"""Where two people answered the same question: how often they agree, and what is left to settle."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from django.db.models import Count, Exists, OuterRef, QuerySet

from annotator.models import Entry, Pair, Project, Question, State, Verdict
from annotator.models.pair import ABOUT_THE_WORD, ACCEPTED, SETTLED
from annotator.models.question import NO_OPINION, OPEN_ENDED
from annotator.services.annotations import rulings
from annotator.services.training.estimates import Proportion

Outcome = Question.Outcome

# More appear as these are settled.
MAX_DISPUTED = 500


@dataclass
class Opinion:
    member_id: int
    outcome: str
    # The pairs that they stand for, by id, each as its key and its folded English. For a word
    # with no spelling, the reason takes the place of the English.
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

    def is_open(self, ruled_on: Mapping[int, str]) -> bool:
        """Whether those who are not overruled still differ, over a pair that has no ruling."""
        left = Comparison(
            [
                opinion
                for opinion in self.opinions
                if {ruled_on.get(pair) for pair in opinion.pairs} != {Verdict.REJECTED}
            ]
        )
        return not left.is_agreed and any(pair not in ruled_on for pair in left.pair_ids)


@dataclass(frozen=True)
class Option:
    """One thing to tick: a spelling, or a reason why the word has none."""

    pair: Pair
    reason: State | None
    backers: list[str]
    objectors: list[str]
    # A reviewer has ruled it right already.
    is_upheld: bool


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
    answers = counted_answers(project).filter(is_gold=False, member__set_aside_at=None)
    answers = answers.exclude(kind__in=OPEN_ENDED)
    shared = answers.values("subject").alias(people=Count("member", distinct=True))
    answers = answers.filter(subject__in=shared.filter(people__gt=1).values("subject"))

    by_question: dict[int, Opinion] = {}
    by_subject: dict[tuple[str, str], dict[int, Opinion]] = defaultdict(dict)
    rows = answers.order_by("answered_at").values_list("pk", "kind", "subject", "member", "outcome")
    for pk, kind, subject, member, outcome in rows:
        by_subject[kind, subject][member] = by_question[pk] = Opinion(member, outcome)
    said = Entry.objects.filter(question__in=answers, verdict__in=SETTLED, undone_by=None)
    for question, verdict, pair, key, folded in said.values_list(
        "question", "verdict", "pair", "pair__key", "pair__folded"
    ):
        if opinion := by_question.get(question):
            opinion.pairs[pair] = (key, verdict if verdict in ABOUT_THE_WORD else folded)
    return [Comparison(list(found.values())) for found in by_subject.values() if len(found) > 1]


def overall(compared: Sequence[Comparison]) -> Proportion | None:
    return share_of(comparison.is_agreed for comparison in compared)


def by_member(compared: Sequence[Comparison]) -> dict[int, Proportion | None]:
    results = defaultdict(list)
    for comparison in compared:
        for one, other in combinations(comparison.opinions, 2):
            for opinion in (one, other):
                results[opinion.member_id].append(one.agrees_with(other))
    return {member: share_of(agreed) for member, agreed in results.items()}


def share_of(results: Iterable[bool]) -> Proportion | None:
    listed = list(results)
    return Proportion(sum(listed) / len(listed), len(listed)) if listed else None


def unsettled(project: Project, compared: Sequence[Comparison]) -> list[Comparison]:
    """Differing answers that reviewers have not settled, and then whatever else is at odds."""
    differing = [c for c in compared if c.pair_ids and not c.is_agreed]
    contradictions = _contradictions(project)
    ruled_on = rulings.ruled_on([pair for c in differing + contradictions for pair in c.pair_ids])
    waiting = [c for c in differing if c.is_open(ruled_on)]
    listed = {pair for comparison in waiting for pair in comparison.pair_ids}
    disputed = project.pairs.filter(state=State.DISPUTED).order_by("key")
    others = [c for c in contradictions if c.is_open(ruled_on)] + [
        Comparison([Opinion(0, Outcome.ANSWERED, {pair: (key, "")})])
        for pair, key in disputed.values_list("pk", "key")[:MAX_DISPUTED]
    ]
    return waiting + [c for c in others if listed.isdisjoint(c.pair_ids)]


def describe(project: Project, some: Sequence[Comparison]) -> list[Conflict]:
    ids = [pair for comparison in some for pair in comparison.pair_ids]
    pairs, ruled_on = Pair.objects.in_bulk(ids), rulings.ruled_on(ids)
    names = dict(project.members.values_list("pk", "name"))
    last_words: dict[int, dict[int, str]] = defaultdict(dict)
    said = Entry.objects.filter(pair__in=ids, undone_by=None, author__set_aside_at=None).exclude(
        verdict__in=[Verdict.UNDO, Verdict.UNCHECKED, Verdict.CLASSIFIED]
    )
    for pair, author, verdict in said.order_by("pk").values_list("pair", "author", "verdict"):
        last_words[pair][author] = verdict

    def option(pair: int, reason: State | None) -> Option:
        sides, in_favour = last_words[pair].items(), [reason] if reason else ACCEPTED
        return Option(
            pairs[pair],
            reason,
            backers=[names[author] for author, verdict in sides if verdict in in_favour],
            objectors=[names[author] for author, verdict in sides if verdict not in SETTLED],
            is_upheld=ruled_on.get(pair) in in_favour,
        )

    def options(pair: int) -> list[Option]:
        if pairs[pair].english:
            return [option(pair, None)]
        given = [reason for reason in ABOUT_THE_WORD if reason in last_words[pair].values()]
        return [option(pair, reason) for reason in given or ABOUT_THE_WORD]

    return [
        Conflict(
            [each for pair in comparison.pair_ids for each in options(pair)],
            [(names[o.member_id], o.outcome) for o in comparison.opinions if not o.pairs],
        )
        for comparison in some
    ]


def _contradictions(project: Project) -> list[Comparison]:
    """Words that have a spelling, say from an upload, and are also said to have none."""
    spelt = project.pairs.accepted().filter(key=OuterRef("key"))
    # In the order of the index of states, or the database would walk every pair.
    words = project.pairs.filter(Exists(spelt), state__in=ABOUT_THE_WORD).order_by("state", "key")
    found = {
        key: Comparison([Opinion(0, state, {pair: (key, state)}), Opinion(0, Outcome.ANSWERED)])
        for pair, key, state in words.values_list("pk", "key", "state")[:MAX_DISPUTED]
    }
    # Sifted here, since a condition on the state would have the database walk every accepted pair.
    for spelling in project.pairs.filter(key__in=found):
        if spelling.is_accepted:
            found[spelling.key].opinions[1].pairs[spelling.pk] = (spelling.key, spelling.folded)
    return list(found.values())
