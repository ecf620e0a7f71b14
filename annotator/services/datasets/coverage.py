"""Which letters have a name that starts with them, and one that has them elsewhere."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from annotator.models import Project, Question
from annotator.models.question import STANDS
from bootstrapping.protocol import letters
from bootstrapping.protocol.letters import Slot

BATCH = 500


@dataclass(frozen=True)
class LetterCoverage:
    label: str
    slots: int
    done: int

    @property
    def level(self) -> str:
        return "full" if self.done == self.slots else "half" if self.done else "none"


@dataclass(frozen=True)
class Coverage:
    names: int
    target: int
    letters: list[LetterCoverage]

    @property
    def letters_covered(self) -> int:
        return sum(letter.level == "full" for letter in self.letters)


def subject_of(slot: Slot) -> str:
    return f"{slot.position} {slot.letter}"


def add(project: Project, names: Iterable[str]) -> None:
    """A name fills every slot that it fits, whichever question it answered."""
    orthography = project.orthography
    slots = {slot for name in names for slot in letters.filled_slots(orthography, name)}
    project.filled_slots = sorted({*project.filled_slots, *map(subject_of, slots)})
    project.save(update_fields=["filled_slots"])


def remove(project: Project, lost: Iterable[str]) -> None:
    """Empty the slots that these names filled, and read others only until those are full again."""
    orthography = project.orthography
    emptied = {subject_of(s) for name in lost for s in letters.filled_slots(orthography, name)}
    project.filled_slots = sorted(set(project.filled_slots) - emptied)
    # Not in the order of the alphabet, which would put some initials last.
    names = project.pairs.accepted().order_by("changed_at").values_list("native", flat=True)
    unread = names.iterator(BATCH)
    while True:
        add(project, some := list(islice(unread, BATCH)))
        if not some or emptied.issubset(project.filled_slots):
            return


def recount(project: Project) -> None:
    project.filled_slots = []
    add(project, project.pairs.accepted().values_list("native", flat=True).distinct())


def letters_met(project: Project) -> list[str]:
    """Those to cover, and any others that accepted names hold."""
    return [*project.letters, *(subject.partition(" ")[2] for subject in project.filled_slots)]


def open_slots(project: Project) -> list[Slot]:
    """In the order in which they are asked."""
    done = _done(project)
    return [slot for slot in _slots(project) if subject_of(slot) not in done]


def progress(project: Project) -> Coverage:
    done = _done(project)
    by_letter: dict[str, list[bool]] = {letter: [] for letter in project.letters}
    for slot in _slots(project):
        by_letter[slot.letter].append(subject_of(slot) in done)
    return Coverage(
        names=project.pairs.count_names(),
        target=project.target,
        letters=[
            LetterCoverage(letters.letter_label(letter), len(slots), sum(slots))
            for letter, slots in by_letter.items()
            if slots
        ],
    )


def _slots(project: Project) -> list[Slot]:
    every = {subject_of(slot): slot for slot in letters.slots(project.orthography, project.letters)}
    return [every[subject] for subject in project.slots or every if subject in every]


def _done(project: Project) -> set[str]:
    impossible = project.questions.filter(
        STANDS, kind=Question.Kind.LETTER, outcome=Question.Outcome.NO_SUCH_NAME
    )
    return {*project.filled_slots, *impossible.values_list("subject", flat=True)}
