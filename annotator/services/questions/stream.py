"""One stream of questions: which comes next for a person, and which they have open."""

import math
import random
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone

from annotator.models import Membership, Question
from annotator.services.common import locks
from annotator.services.datasets import coverage, test_set, verdicts
from annotator.services.names import rankings
from annotator.services.questions import (
    leases,
    protocol_questions,
    quality_questions,
    sheet_questions,
    suggestions,
    word_questions,
)

Kind = Question.Kind

# Of all questions.
ENGLISH_EVERY = 5
# For someone who skips them, and so seems not to know these names.
RARE_ENGLISH_EVERY = 25
# The places in each five that go to letters, and then to local names if there is no word list.
LETTER_PLACES = (0, 2)
# Of the questions about a word. The two never fall on the same one.
RANDOM_EVERY = 5
# How often a draft may be lost to someone who asked at the same moment.
RETRIES = 3
RENEW_AFTER = leases.HOLD / 10


def next_for(member: Membership) -> Question | None:
    return next(iter(upcoming(member, 1)), None)


def upcoming(member: Membership, count: int) -> list[Question]:
    """What they have open, oldest first, topped up to `count`. Asking renews their holds."""
    found = _resume(member)
    for _ in range(count + RETRIES):
        if len(found) >= count or (draft := next(filter(None, _drafts(member)), None)) is None:
            break
        if draft.kind == Kind.VERIFY:
            draft.sentence = rankings.sentence_with(member.project, draft.text)
        if leases.take(member, draft):
            found.append(draft)
    return found


@transaction.atomic(savepoint=False)
def reopen(question: Question) -> Question:
    """The same question afresh, so that its answer can be corrected."""
    locks.hold(question.project_id)
    while question.answered_at:
        question, _ = Question.objects.get_or_create(
            corrects=question, defaults={name: getattr(question, name) for name in Question.ASKED}
        )
    return question


def _drafts(member: Membership) -> Iterator[Question | None]:
    """The kind of question whose turn it is, then each of the others in case it has run out."""
    project = member.project
    counted = member.questions.filter(~Q(answered_at=None, is_superseded=True), corrects=None)
    fresh_word = Q(kind=Kind.VERIFY, is_gold=False, is_second_opinion=False)
    counts = counted.aggregate(turn=Count("pk"), words=Count("pk", filter=fresh_word))
    turn, words = counts["turn"], counts["words"]
    rng = random.Random(f"{member.pk} {turn}")
    place = turn % ENGLISH_EVERY

    # A sheet goes before all but the questions that measure people.
    if about_a_sheet := sheet_questions.next_for(member, turn):
        if _is_due(turn, project.gold_share):
            yield quality_questions.gold(member, rng)
        if turn % 2:
            yield quality_questions.second_opinion(member)
        yield about_a_sheet
    if place == ENGLISH_EVERY - 1:
        if turn % RARE_ENGLISH_EVERY == place or not protocol_questions.skips_prompts(member):
            yield protocol_questions.english(member)
    elif _is_due(turn - turn // ENGLISH_EVERY, project.gold_share / (1 - 1 / ENGLISH_EVERY)):
        yield quality_questions.gold(member, rng)
    # Thinking of a name is hard work, so questions that take one tap come in between.
    if place in LETTER_PLACES or not project.model_run_id:
        yield protocol_questions.letter(member)
    # Every other turn at most, so that a newcomer does not spend the day on a backlog.
    if turn % 2:
        yield quality_questions.second_opinion(member)

    if words % RANDOM_EVERY == RANDOM_EVERY - 1:
        yield word_questions.drawn(member, rng)
    yield _at_times_hidden(word_questions.chosen(member, rng), words)

    # The project has no word of its own to ask about.
    wants_names = project.pairs.count_names() < project.target
    if wants_names and place not in LETTER_PLACES and project.model_run_id:
        yield _at_times_hidden(word_questions.built_in(member, rng), words)
        yield protocol_questions.english(member)
    yield protocol_questions.letter(member)
    yield quality_questions.second_opinion(member)
    if wants_names:
        yield protocol_questions.local_name(member)
        yield word_questions.built_in(member, rng)
        yield protocol_questions.english(member)


def _at_times_hidden(question: Question | None, words: int) -> Question | None:
    if question:
        question.suggestions_hidden = suggestions.hides(words) and bool(question.suggestions)
    return question


def _is_due(turn: int, share: float) -> bool:
    """True on that share of the turns, evenly spread."""
    return math.floor((turn + 1) * share) > math.floor(turn * share)


def _resume(member: Membership) -> list[Question]:
    # An undone answer leaves its question open again, ahead of the rest.
    is_open = Q(corrects=None) | Q(corrects__is_superseded=True)
    waiting = member.questions.filter(is_open, answered_at=None, is_superseded=False)
    found = list(waiting.order_by(F("corrects").desc(nulls_last=True), "pk"))
    if not found:
        return []
    for question in found:
        question.project = member.project
    # With no join, so that PostgreSQL tests the condition again if an answer gets there first.
    unanswered = Question.objects.filter(answered_at=None)
    if outdated := _outdated(member, found):
        # Kept, since their answers may still arrive from a page that is open somewhere.
        unanswered.filter(pk__in=outdated).update(is_superseded=True)
    found = [question for question in found if question.pk not in outdated]
    # Most requests then write nothing here, and so need not queue for SQLite's lock.
    if aging := [q.pk for q in found if q.shown_at < timezone.now() - RENEW_AFTER]:
        unanswered.filter(pk__in=aging).update(shown_at=timezone.now())
    return found


def _outdated(member: Membership, waiting: list[Question]) -> set[int]:
    """Those that have been settled, or have gone to someone else since the hold ran out."""
    project = member.project
    fresh = [q for q in waiting if not (q.is_gold or q.is_second_opinion or q.corrects_id)]
    closed: set[str] = set()
    if letters := {q.subject for q in fresh if q.kind == Kind.LETTER}:
        closed |= letters - set(map(coverage.subject_of, coverage.open_slots(project)))
    if words := [q for q in fresh if q.kind == Kind.VERIFY]:
        keys = [q.subject for q in words]
        # A spot check stays, or only the words that a reviewer passed over would be scored.
        chosen = [q.subject for q in words if not q.is_random]
        closed |= word_questions.settled_among(project, chosen)
        closed.update(test_set.keys(project).filter(key__in=keys))
        allowed = verdicts.all_without_rejected(project, keys, [q.suggestions for q in words])
        closed.update(
            q.subject
            for q, left in zip(words, allowed, strict=True)
            if len(left) < len(q.spellings)
        )
    outdated = {q.pk for q in fresh if q.subject in closed}
    for question in waiting:
        if question.shown_at < timezone.now() - leases.HOLD and not question.corrects_id:
            since = project.questions.filter(
                kind=question.kind, subject=question.subject, shown_at__gt=question.shown_at
            )
            if since.exclude(member=member).exists():
                outdated.add(question.pk)
    return outdated
