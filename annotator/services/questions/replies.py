"""What an informant sends for a question, and what may be wrong with it."""

from dataclasses import dataclass, field, replace

from annotator.models import Question
from bootstrapping.protocol.form import misshapen
from bootstrapping.protocol.letters import Slot, filled_slots
from bootstrapping.protocol.selection import SHOWN
from bootstrapping.protocol.typos import looks_mistyped
from bootstrapping.protocol.warnings import Concern, concerns
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.english import fold_english

Kind = Question.Kind
Outcome = Question.Outcome

MAX_SPELLINGS = 10
PROTOCOL_OUTCOMES = {Outcome.ANSWERED, Outcome.NO_SUCH_NAME, Outcome.SKIPPED}
OUTCOMES: dict[str, set[Outcome]] = {
    Kind.LETTER: PROTOCOL_OUTCOMES,
    Kind.LOCAL: PROTOCOL_OUTCOMES,
    Kind.ENGLISH: {*PROTOCOL_OUTCOMES, Outcome.OWN_NAME},
    Kind.VERIFY: set(Outcome) - {Outcome.NO_SUCH_NAME, Outcome.OWN_NAME},
}


@dataclass(frozen=True)
class Reply:
    """Texts are as typed. `picked` is English: of a prompt, once for each leading native name."""

    outcome: str = Outcome.ANSWERED
    natives: list[str] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    picked: list[str] = field(default_factory=list)
    seconds: float | None = None
    # The spellings that were on the screen, where typing had changed them.
    shown: list[str] = field(default_factory=list)

    @property
    def gives_names(self) -> bool:
        return self.outcome in (Outcome.ANSWERED, Outcome.NONE_RIGHT)


def from_page(question: Question, sent: Reply) -> Reply:
    """For an English prompt, what the page sends as picked are native spellings."""
    if question.kind != Kind.ENGLISH:
        return sent
    return replace(
        sent, natives=[*sent.picked, *sent.natives], picked=[question.text] * len(sent.picked)
    )


def for_page(question: Question, reply: Reply) -> Reply:
    """The inverse of `from_page`."""
    if question.kind != Kind.ENGLISH:
        return reply
    count = len(reply.picked)
    return replace(reply, natives=reply.natives[count:], picked=reply.natives[:count])


def picked_pairs(question: Question, reply: Reply) -> list[tuple[str, str]]:
    if question.kind == Kind.ENGLISH:
        return list(zip(reply.natives, reply.picked, strict=False))
    return [(n, spelling) for n in natives(question, reply)[:1] for spelling in reply.picked]


def refused(question: Question, reply: Reply) -> list[str]:
    """What "None of these" was said of. A spelling that is merely left unpicked stays unjudged."""
    if reply.outcome != Outcome.NONE_RIGHT:
        return []
    typed = {clean(spelling).casefold() for spelling in reply.spellings}
    shown = (reply.shown or question.offered)[:SHOWN]
    return [spelling for spelling in shown if spelling.casefold() not in typed]


def typed_pairs(question: Question, reply: Reply) -> list[tuple[str, str]]:
    if not reply.gives_names:
        return []
    if question.kind == Kind.ENGLISH:
        typed = for_page(question, reply).natives
        return [(native, question.text) for native in dict.fromkeys(typed)]
    return list(dict.fromkeys((n, s) for n in natives(question, reply) for s in reply.spellings))


def natives(question: Question, reply: Reply) -> list[str]:
    return reply.natives if question.kind != Kind.VERIFY else [question.text]


def offered(question: Question, reply: Reply) -> list[str]:
    """The spellings that could be picked: for a letter, those of the name that the reply gives."""
    if question.kind == Kind.LETTER:
        return next((some for word, some in question.helpers if [word] == reply.natives), [])
    return question.offered


def problem(question: Question, reply: Reply) -> str | None:
    """Why the reply cannot be saved, as a key of annotator.i18n.wording."""
    if reply.outcome not in OUTCOMES[question.kind]:
        return "error_mismatch"
    if not reply.gives_names:
        return None
    judged = {*for_page(question, reply).picked, *refused(question, reply)}
    if not judged.issubset(offered(question, reply)):
        return "error_mismatch"
    if max(len(reply.natives), len(reply.spellings)) > MAX_SPELLINGS:
        return "error_too_many"
    if any(len(text) > MAX_NAME_LENGTH for text in reply.natives + reply.spellings):
        return "error_too_long"
    if missing := _missing(question, reply):
        return missing
    key = question.project.orthography.key
    pairs = typed_pairs(question, reply)
    if not all(_has_letters(key(native)) for native, _ in pairs):
        return "error_native_letters"
    if not all(_has_letters(english) and fold_english(english) for _, english in pairs):
        return _likelier_cause(question, reply, "swapped") or "error_english_letters"
    return _misfit(question, reply) if question.kind == Kind.LETTER else None


def warnings(question: Question, reply: Reply) -> list[Concern]:
    """Doubts that the informant may override."""
    pairs = typed_pairs(question, reply)
    return list(dict.fromkeys(found for pair in pairs for found in pair_warnings(question, *pair)))


def pair_warnings(question: Question, native: str, english: str) -> list[Concern]:
    sides = {Kind.VERIFY: [english], Kind.ENGLISH: [native]}.get(Kind(question.kind))
    slips = [found for typed in sides or [native, english] for found in misshapen(clean(typed))]
    found = concerns(clean(native), clean(english), question.project.script)
    # What is not one name cannot be expected to sound like one.
    found = slips + [concern for concern in found if not slips or concern.code != "translation"]
    # A hidden prediction must not show through a warning.
    expected = question.suggestions if question.offered else []
    if question.kind != Kind.ENGLISH and looks_mistyped(clean(english), expected):
        found.append(Concern("typo", f"{english} may be mistyped."))
    if question.kind != Kind.VERIFY and _is_duplicate(question, native):
        found.append(Concern("duplicate", f"{native} has been given before."))
    return found


def _is_duplicate(question: Question, native: str) -> bool:
    """Whether the name was given for another question. A second opinion is meant to repeat."""
    project = question.project
    pairs = project.pairs.filter(key=project.orthography.key(native))
    accepted = [pair for pair in pairs if pair.is_accepted]
    if not accepted or question.is_second_opinion:
        return False
    said = project.entries.filter(pair__in=accepted, undone_by=None, undoes=None)
    return said.exclude(question__kind=question.kind, question__subject=question.subject).exists()


def _missing(question: Question, reply: Reply) -> str | None:
    if question.kind != Kind.VERIFY:
        if not reply.natives:
            return "error_no_native"
        has_english = question.kind == Kind.ENGLISH or reply.spellings or reply.picked
        return None if has_english else "error_no_english"
    if reply.outcome == Outcome.NONE_RIGHT:
        return "error_picked_and_none" if reply.picked else None
    return None if reply.picked or reply.spellings else "error_no_choice"


def _misfit(question: Question, reply: Reply) -> str | None:
    orthography = question.project.orthography
    slot = Slot(question.text, "initial" if question.position == "initial" else "inside")
    if all(slot in filled_slots(orthography, native) for native in reply.natives):
        return None
    cause = _likelier_cause(question, reply, "swapped", "wrong_script", "mixed_script")
    return cause or f"error_not_{question.position}"


def _likelier_cause(question: Question, reply: Reply, *codes: str) -> str | None:
    """A warning that explains an error makes the more helpful message."""
    found = (concern.code for concern in warnings(question, reply))
    return next((f"warning_{code}" for code in found if code in codes), None)


def _has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)
