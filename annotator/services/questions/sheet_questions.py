"""Questions about a sheet's names and words. A speaker is shown those alone, never their rows."""

from collections.abc import Sequence

from django.db.models import Q

from annotator.models import Membership, Question, Sheet
from annotator.models.pair import SETTLED
from annotator.models.question import STANDS
from annotator.services.datasets import sheet_names, test_set
from annotator.services.questions import leases, suggestions
from annotator.services.sheets import agendas
from bootstrapping.runtime.parallel import batched
from bootstrapping.text.cleaning import clean

Kind = Question.Kind
Outcome = Question.Outcome

# Of a person's questions. The estimate needs its spot checks early, and fewer later on.
RANDOM_EVERY, RANDOM_LATER, LATER_FROM = 5, 10, 200
BATCH = 40
# With no pair to show for them, these answers would not keep a name from being asked again.
NOTHING_TO_GIVE = STANDS & Q(outcome__in=[Outcome.NONE_RIGHT, Outcome.NO_SUCH_NAME])


def next_for(member: Membership, turn: int) -> Question | None:
    """The sheets that are being asked about take turns, until each has run out."""
    sheets = list(sheet_names.to_fill(member.project).filter(is_asked=True).defer("table"))
    own_turn, first = divmod(turn, len(sheets) or 1)
    every = RANDOM_EVERY if own_turn < LATER_FROM else RANDOM_LATER
    for sheet in sheets[first:] + sheets[:first]:
        agenda = agendas.of(sheet)
        if own_turn % every == every - 1 and (name := _first_open(member, sheet, agenda.drawn)):
            return _question(sheet, name, is_random=True)
        if text := _first_open(member, sheet, [text for text, _ in agenda.chosen]):
            return _question(sheet, text, is_random=False)
    return None


def _question(sheet: Sheet, text: str, *, is_random: bool) -> Question:
    # The model that fills the sheet, since the answer also scores it.
    suggester = suggestions.in_use(sheet.project)
    return Question(
        kind=_kind(sheet),
        subject=_subject(sheet, text),
        text=text,
        suggestions=suggester.spell([text], reverse=sheet.is_reverse)[0],
        names_known=suggester.names_known,
        is_random=is_random,
    )


def _kind(sheet: Sheet) -> str:
    return Kind.ENGLISH if sheet.is_reverse else Kind.VERIFY


def _subject(sheet: Sheet, text: str) -> str:
    return clean(text) if sheet.is_reverse else sheet_names.key_of(sheet, text)


def _first_open(member: Membership, sheet: Sheet, texts: Sequence[str]) -> str | None:
    project, side = sheet.project, "folded" if sheet.is_reverse else "key"
    asked = leases.unavailable(member, _kind(sheet), also=NOTHING_TO_GIVE)
    for batch in batched(texts, BATCH):
        subjects = [_subject(sheet, text) for text in batch]
        taken = set(asked.filter(subject__in=subjects).values_list("subject", flat=True))
        keys = {t: sheet_names.key_of(sheet, t) for t in batch if _subject(sheet, t) not in taken}
        # The states are sifted here, or SQLite would walk every accepted pair instead of the keys.
        pairs = project.pairs.filter(**{f"{side}__in": keys.values()}).values_list(side, "state")
        closed = {key for key, state in pairs if state in SETTLED}
        closed.update(test_set.keys(project).filter(key__in=keys.values()))
        if found := next((text for text, key in keys.items() if key not in closed), None):
            return found
    return None
