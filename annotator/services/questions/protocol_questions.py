"""The two tasks of the annotation protocol: a name for a letter, and an English name to write."""

import random

from django.db.models import Q

from annotator.models import Membership, Question
from annotator.models.pair import ACCEPTED
from annotator.models.question import STANDS
from annotator.services.datasets import coverage
from annotator.services.questions import leases, suggestions, word_questions
from bootstrapping.protocol.selection import CoverageSampler, VocabularyWord, count_patterns
from bootstrapping.text.english import fold_english

Kind = Question.Kind
Outcome = Question.Outcome

BEST_KNOWN, SAMPLED = 200, 12


def letter(member: Membership) -> Question | None:
    slots = coverage.open_slots(member.project)
    if not slots:
        return None
    taken = set(leases.unavailable(member, Kind.LETTER).values_list("subject", flat=True))
    for slot in slots:
        if (subject := coverage.subject_of(slot)) not in taken:
            return Question(
                kind=Kind.LETTER,
                subject=subject,
                text=slot.letter,
                position=slot.position,
                helpers=word_questions.helpers(member, slot),
            )
    return None


def english(member: Membership, rng: random.Random) -> Question | None:
    """Of the best-known names not yet asked, a short one with letter groups that are new."""
    project = member.project
    settled = STANDS & Q(outcome__in=[Outcome.ANSWERED, Outcome.NO_SUCH_NAME])
    taken = leases.unavailable(member, Kind.ENGLISH, also=settled).values("subject")
    prompts = project.prompts.exclude(english__in=taken).order_by("pk")
    names = prompts.values_list("english", flat=True)[:BEST_KNOWN]
    words = [VocabularyWord(fold_english(name), name) for name in names]
    pairs = project.pairs.order_by("-changed_at").values_list("folded", "state")
    known = {folded for folded, state in pairs[: word_questions.REMEMBERED] if state in ACCEPTED}
    # A name that they have just given would be a tiresome question, but is better than none.
    words = [word for word in words if word.key not in known] or words
    if not words:
        return None
    sampler = CoverageSampler.of(count_patterns(word.key for word in words), list(known))
    some = rng.sample(words, min(SAMPLED, len(words)))
    name = max(some, key=lambda word: sampler.worth(word) / len(word.key)).native
    question = Question(kind=Kind.ENGLISH, subject=name, text=name)
    question.suggestions = suggestions.for_prompt(project, name)
    asked = member.questions.filter(kind=Kind.ENGLISH, is_second_opinion=False, corrects=None)
    question.suggestions_hidden = bool(question.suggestions) and suggestions.hides(asked.count())
    return question
