"""The spellings that a question offers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from annotator.models import Project, Run
from annotator.services.inference import served_models
from bootstrapping.errors import InputError
from bootstrapping.protocol.selection import SHOWN

# Five are shown; the others come up as the person types.
SENT = 20
# Of the questions of a kind, those that keep their suggestions hidden.
HIDDEN_EVERY, HIDDEN_TURN = 25, 12

Spellings = list[tuple[str, float]]


@dataclass(frozen=True)
class Suggester:
    project: Project
    run: Run | None

    @property
    def names_known(self) -> int:
        return self.run.names if self.run else 0

    def confidences(self, natives: Sequence[str]) -> list[list[float]]:
        """Of the spellings that would be shown. Cheaper than `spell`, for comparing words."""
        return [[confidence for _, confidence in some] for some in self.spell(natives, SHOWN)]

    def spell(
        self, names: Sequence[str], top: int = SENT, *, reverse: bool = False
    ) -> list[Spellings]:
        if self.run:
            # Its model may have failed, or have been replaced this very moment.
            with suppress(InputError):
                model = served_models.served(self.project, self.run, reverse=reverse)
                answers = model.transliterate_all(names, top)
                return [[(text, round(score, 4)) for text, score in some] for some in answers]
        return [[] for _ in names]


def newest(project: Project) -> Suggester:
    """Knows the latest answers, so it is the best judge of what is still in doubt."""
    return Suggester(project, served_models.newest_run(project))


def for_prompt(project: Project, english: str) -> Spellings:
    """Native spellings of an English name, by the newest reverse model."""
    return newest(project).spell([english], reverse=True)[0]


def hides(turn: int) -> bool:
    return turn % HIDDEN_EVERY == HIDDEN_TURN


def in_use(project: Project) -> Suggester:
    """The model that the lead downloads, which is the one to measure."""
    return Suggester(project, project.model_run) if project.model_run else newest(project)
