"""Spelling names with a project's model, in either direction."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from annotator.models import Project
from annotator.services.inference import served_models
from bootstrapping.errors import InputError
from bootstrapping.text import scripts
from bootstrapping.text.english import fold_english

TOP = 5


class Candidate(NamedTuple):
    text: str
    confidence: float
    homophones: list[str]


@dataclass(frozen=True)
class Attempt:
    answers: list[Candidate]
    # What people have accepted for the same name.
    known: list[str]


def spell_all(
    project: Project, names: Sequence[str], top: int = TOP, *, reverse: bool = False
) -> list[list[Candidate]]:
    """Each name's spellings by the model in use, best first."""
    model = served_models.in_use(project, reverse=reverse)
    key = model.direction.spelling_key

    def spelling(name: str, text: str, confidence: float) -> Candidate:
        homophones = model.homophones(text)
        rejected = model.memory.rejected.get(model.key(name), ()) if homophones else ()
        return Candidate(
            text, confidence, [each for each in homophones if key(each) not in rejected]
        )

    return [
        [spelling(name, *answer) for answer in answers]
        for name, answers in zip(names, model.transliterate_all(names, top), strict=True)
    ]


def attempt(project: Project, name: str, *, reverse: bool) -> Attempt:
    [answers] = spell_all(project, [name], reverse=reverse)
    if not answers:
        script = scripts.script_name(scripts.LATIN if reverse else project.script)
        raise InputError(f"The model has no spelling for this. It reads the {script} script.")
    accepted = project.pairs.accepted().order_by("pk")
    known = (
        accepted.filter(folded=fold_english(name)).values_list("native", flat=True)
        if reverse
        else accepted.filter(key=project.orthography.key(name)).values_list("english", flat=True)
    )
    return Attempt(answers, list(dict.fromkeys(known)))
