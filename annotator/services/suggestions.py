"""The spellings that a question offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import bootstrapping
from annotator.models import Project
from annotator.services import borrowed, reverse_spelling, schedule, transliteration
from bootstrapping.protocol.selection import SHOWN

# Five are shown; the others come up as the person types.
SENT = 20
# Of the questions of a kind, those that keep their suggestions hidden.
HIDDEN_EVERY, HIDDEN_TURN = 25, 12

Spellings = list[tuple[str, float]]


@dataclass(frozen=True)
class Suggester:
    project: Project
    model: "bootstrapping.Model | None"

    @property
    def names_known(self) -> int:
        return len(self.model.knowledge.given) if self.model else 0

    @cached_property
    def is_ready(self) -> bool:
        missing = schedule.SUGGEST_FROM_NAMES - self.names_known
        return missing <= 0 or bool(
            self.model and borrowed.pairs(self.project)[missing - 1 :].exists()
        )

    def confidences(self, natives: Sequence[str]) -> list[list[float]]:
        """Of the spellings that would be shown. Cheaper than `spell`, for comparing words."""
        if not (self.model and self.is_ready):
            return [[] for _ in natives]
        answers = self.model.transliterate_all(natives, SHOWN)
        return [[confidence for _, confidence in some] for some in answers]

    def spell(self, natives: Sequence[str]) -> list[Spellings]:
        if not self.is_ready:
            return [[] for _ in natives]
        answers = transliteration.transliterate_all(self.project, natives, SENT, self.model)
        return [[(text, round(score, 4)) for text, score in some] for some in answers]


def newest(project: Project) -> Suggester:
    """Knows the latest answers, so it is the best judge of what is still in doubt."""
    return Suggester(project, transliteration.latest_model(project))


def for_prompt(project: Project, english: str) -> Spellings:
    """Native spellings of an English name, by the newest reverse model."""
    model = reverse_spelling.latest_model(project)
    if not (model and Suggester(project, model).is_ready):
        return []
    answers = reverse_spelling.informed(project, model, [english]).transliterate(english, SENT)
    return [(text, round(score, 4)) for text, score in answers]


def hides(turn: int) -> bool:
    return turn % HIDDEN_EVERY == HIDDEN_TURN


def in_use(project: Project) -> Suggester:
    """The model that the lead downloads, which is the one to measure."""
    try:
        return Suggester(project, transliteration.current_model(project))
    except bootstrapping.InputError:
        return newest(project)
