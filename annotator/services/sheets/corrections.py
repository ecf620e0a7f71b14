"""A reviewer's spelling for a cell of a sheet: for that cell alone, or as a ruling for all."""

from __future__ import annotations

import uuid
from collections.abc import Iterator

import bootstrapping
from annotator.models import Entry, Membership, Origin, Sheet, Verdict
from annotator.services.annotations import ledger, rulings
from annotator.services.common import locks
from annotator.services.datasets import sheet_names
from annotator.services.inference import served_models
from annotator.services.sheets import filled, stored
from bootstrapping.errors import InputError
from bootstrapping.files.cells import written_in
from bootstrapping.symbols.direction import turned
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.parts import INSIDE
from bootstrapping.text.scripts import script_name


def in_one_cell(reviewer: Membership, sheet: Sheet, row: int, column: int, spelling: str) -> None:
    """It teaches nothing. An empty spelling takes a correction back."""
    stored.names_of(sheet).place_of(row, column)
    spelling = _checked(spelling)
    with locks.project_lock(sheet.project_id):
        ledger.check_counts(reviewer)
        _note(reviewer, sheet, row, column, spelling)


def everywhere(
    reviewer: Membership, sheet: Sheet, row: int, column: int, spelling: str
) -> uuid.UUID | None:
    """A ruling on the name, and on each word that it changes. None if it says nothing new."""
    spelling, now = _checked(spelling), filled.require(sheet)
    at, number = now.names.place_of(row, column)
    cell, is_given = now.cell((at, number)), bool(now.names.columns[number].given[at])
    model = served_models.in_use(sheet.project, reverse=sheet.is_reverse)
    if not written_in(spelling, model.target_script):
        raise InputError(f"Write the spelling in the {script_name(model.target_script)} script.")
    if not model.reads(cell.name) or len(cell.name) > MAX_NAME_LENGTH:
        raise InputError("The model cannot learn this name. Save it for this row alone.")
    said = [(cell.name, spelling), *_changed_words(model, cell.name, cell.spelling, spelling)]
    with locks.project_lock(sheet.project_id):
        ledger.check_counts(reviewer)
        entries = [entry for pair in dict.fromkeys(said) for entry in _ruling(sheet, *pair)]
        # Neither of these is spelt by the model, so a ruling alone would not reach it.
        is_held_out = sheet.project.held_out_pairs.filter(key=model.key(cell.name)).exists()
        _note(reviewer, sheet, row, column, spelling if is_given or is_held_out else "")
        if not entries:
            return None
        return rulings.record(reviewer, entries).act


def _checked(spelling: str) -> str:
    if len(spelling) > MAX_NAME_LENGTH:
        raise InputError(f"A spelling has at most {MAX_NAME_LENGTH} characters.")
    return clean(spelling)


def _note(reviewer: Membership, sheet: Sheet, row: int, column: int, spelling: str) -> None:
    if not Sheet.objects.filter(pk=sheet.pk).exists():
        raise InputError(stored.GONE)
    if filled.corrections_of(sheet).get((row, column), "") != spelling:
        sheet.corrections.create(author=reviewer, row=row, column=column, spelling=spelling)


def _changed_words(
    model: bootstrapping.Model, name: str, old: str, new: str
) -> Iterator[tuple[str, str]]:
    """Those that stand alone on both sides, and sound alike: not a translation, nor a slip."""
    key = model.direction.spelling_key
    before = {key(part.text) for part in model.direction.parsers[1].parse(old).parts}
    [(source, target, links)] = model.memory.align(model.direction, [(name, new)])
    for at, to, is_spelt in links if source.parts[1:] else ():
        around = (*source.separators[at : at + 2], *target.separators[to : to + 2])
        word, spelt = source.parts[at], target.parts[to].text
        is_word = is_spelt and word.is_spelt and not word.dot and INSIDE not in around
        if is_word and key(spelt) not in before:
            yield word.text, spelt


def _ruling(sheet: Sheet, name: str, spelling: str) -> list[Entry]:
    """The spelling takes the place of any that were accepted."""
    side = "folded" if sheet.is_reverse else "key"
    accepted = list(
        sheet.project.pairs.accepted().filter(**{side: sheet_names.key_of(sheet, name)})
    )
    [(native, english)] = turned([(name, spelling)], sheet.is_reverse)
    others = [p for p in accepted if (p.native if sheet.is_reverse else p.english) != spelling]
    if accepted and not others:
        return []
    said = [(Verdict.REJECTED, pair.native, pair.english) for pair in others]
    # Last, so that it prevails where the two differ only in case.
    return [
        Entry(verdict=verdict, native=native, english=english, origin=Origin.REVIEW)
        for verdict, native, english in [*said, (Verdict.TYPED, native, english)]
    ]
