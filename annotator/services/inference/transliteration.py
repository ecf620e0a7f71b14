"""Spelling names with a project's model, in either direction."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from annotator.models import Project
from annotator.services.inference import served_models
from annotator.services.names import glossaries
from bootstrapping.errors import InputError
from bootstrapping.text import scripts

if TYPE_CHECKING:
    from bootstrapping.names.spelling import Spelling

TOP = 5


class Candidate(NamedTuple):
    text: str
    confidence: float
    homophones: list[str]
    sources: tuple[str, ...]


class Attempt(NamedTuple):
    answers: list[Candidate]

    @property
    def explained(self) -> str:
        """A term of the glossary may be a translation, which no letters explain."""
        return next((each.text for each in self.answers if "glossary" not in each.sources), "")


def spell_all(
    project: Project, names: Sequence[str], top: int = TOP, *, reverse: bool = False
) -> list[list[Candidate]]:
    """Each name's spellings, best first: the glossary's, people's, and then the model's."""
    from bootstrapping.names.spelling import spell_names  # loads NumPy

    model = served_models.in_use(project, reverse=reverse)
    key = model.direction.spelling_key

    def candidate(name: str, each: Spelling) -> Candidate:
        homophones = model.homophones(each.spelling)
        rejected = model.memory.rejected.get(model.key(name), ()) if homophones else ()
        allowed = [other for other in homophones if key(other) not in rejected]
        return Candidate(each.spelling, each.confidence, allowed, each.sources)

    spelt = spell_names([(name, "") for name in names], model, glossaries.current(project), top)
    return [
        [candidate(name, each) for each in spellings]
        for name, (spellings, _) in zip(names, spelt, strict=True)
    ]


def attempt(project: Project, name: str, *, reverse: bool) -> Attempt:
    [answers] = spell_all(project, [name], reverse=reverse)
    if not answers:
        script = scripts.script_name(scripts.LATIN if reverse else project.script)
        raise InputError(f"The model has no spelling for this. It reads the {script} script.")
    return Attempt(answers)
