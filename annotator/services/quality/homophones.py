"""Chinese spellings of one English name that sound the same, tones included, belong together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from annotator.models import Pair, Project, Proposal
from annotator.services.datasets import mined_pairs
from annotator.services.quality.agreement import Conflict, Option
from bootstrapping.text import readings

HAN_SCRIPTS = ("Hani", "Hans", "Hant")

Row = TypeVar("Row", bound=Pair | Proposal)


class Grouped(NamedTuple, Generic[Row]):
    row: Row
    # Wherever they are in the lists.
    homophones: list[Pair | Proposal]
    # Whether the row above is one of them.
    continues: bool


def grouped(project: Project, rows: Sequence[Row]) -> list[Grouped[Row]]:
    """The rows in their order, except that each is followed by its homophones among them."""
    if project.script not in HAN_SCRIPTS:
        return [Grouped(row, [], False) for row in rows]
    spellings = _spellings(project, {row.folded for row in rows} - {""})
    return [
        Grouped(row, [o for o in spellings[row.folded] if _alike(project, row, o)], place > 0)
        for group in _groups(project, rows)
        for place, row in enumerate(group)
    ]


def in_conflict(project: Project, conflict: Conflict) -> list[list[Option]]:
    options = conflict.options
    groups = _groups(project, dict.fromkeys(option.pair for option in options))
    return [[option for option in options if option.pair in group] for group in groups]


def _groups(project: Project, rows: Iterable[Row]) -> list[list[Row]]:
    found: list[list[Row]] = []
    for row in rows:
        if group := next((some for some in found if _alike(project, some[0], row)), None):
            group.append(row)
        else:
            found.append([row])
    return found


def _spellings(project: Project, names: set[str]) -> dict[str, list[Pair | Proposal]]:
    found: dict[str, list[Pair | Proposal]] = defaultdict(list)
    for rows in (project.pairs.standing(), mined_pairs.unchecked(project)):
        for row in rows.filter(folded__in=names).order_by("pk"):
            found[row.folded].append(row)
    return found


def _alike(project: Project, one: Pair | Proposal, other: Pair | Proposal) -> bool:
    if project.script not in HAN_SCRIPTS or one.key == other.key:
        return False
    dialect = readings.dialect_of(project.language_code)
    is_one_name = bool(one.folded) and one.folded == other.folded
    return is_one_name and readings.sound_alike(one.native, other.native, dialect)
