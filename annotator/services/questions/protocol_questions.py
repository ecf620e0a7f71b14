"""The protocol's tasks: a name for a letter, a local name, and an English name to write."""

from django.db.models import Q

from annotator.models import Membership, Question
from annotator.models.pair import ACCEPTED
from annotator.models.question import STANDS
from annotator.services.datasets import coverage
from annotator.services.questions import leases, suggestions, word_questions
from bootstrapping.text.english import fold_english

Kind = Question.Kind
Outcome = Question.Outcome

# The answers to an English prompt that nobody else need give.
SETTLING = (Outcome.ANSWERED, Outcome.NO_SUCH_NAME, Outcome.OWN_NAME)
LOOKED_AT = 50
SKIPS_IN_A_ROW = 3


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


def local_name(member: Membership) -> Question | None:
    """Each topic in turn, until the person can think of no more of it."""
    asked = member.questions.filter(kind=Kind.LOCAL)
    spent = asked.filter(outcome=Outcome.NO_SUCH_NAME, is_superseded=False)
    used_up = set(spent.values_list("text", flat=True))
    if not (topics := [topic for topic in Question.Topic.values if topic not in used_up]):
        return None
    turn = asked.filter(corrects=None).count()
    return Question(kind=Kind.LOCAL, subject=f"{member.pk} {turn}", text=topics[turn % len(topics)])


def english(member: Membership) -> Question | None:
    """The next of the project's prompts, which come best known first."""
    project = member.project
    taken = leases.unavailable(member, Kind.ENGLISH, also=STANDS & Q(outcome__in=SETTLING))
    prompts = project.prompts.exclude(english__in=taken.values("subject")).order_by("pk")
    names = {
        fold_english(name): name for name in prompts.values_list("english", flat=True)[:LOOKED_AT]
    }
    if not names:
        return None
    pairs = project.pairs.filter(folded__in=names).values_list("folded", "state")
    known = {folded for folded, state in pairs if state in ACCEPTED}
    # A name that has been given already would be a tiresome question, but is better than none.
    name = names[min(names, key=known.__contains__)]
    question = Question(kind=Kind.ENGLISH, subject=name, text=name)
    question.suggestions = suggestions.for_prompt(project, name)
    asked = member.questions.filter(kind=Kind.ENGLISH, is_second_opinion=False, corrects=None)
    question.suggestions_hidden = bool(question.suggestions) and suggestions.hides(asked.count())
    return question


def skips_prompts(member: Membership) -> bool:
    answered = member.questions.filter(kind=Kind.ENGLISH, is_superseded=False).exclude(outcome="")
    latest = answered.order_by("-pk").values_list("outcome", flat=True)[:SKIPS_IN_A_ROW]
    return list(latest) == SKIPS_IN_A_ROW * [Outcome.SKIPPED]
