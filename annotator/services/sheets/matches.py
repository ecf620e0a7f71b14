"""A sheet's matches in an English list as they now stand: the last job's, and the decisions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

from annotator.models import MatchDecision, Project, Sheet, SheetResult
from annotator.services.sheets import stored
from bootstrapping.errors import InputError
from bootstrapping.sheets.joining import Joint

# Between these, the best candidate is neither surely right nor surely wrong.
DOUBTFUL = 0.1, 0.9

Details = list[tuple[str, str]]  # a row's other cells, each after its heading


class Candidate(NamedTuple):
    name: str  # the name or alias that fits
    probability: float
    rows: Sequence[int]  # of the English list, by their numbers; several are namesakes


class Decision(NamedTuple):
    verdict: str
    english_row: int | None
    english: str
    author_id: int


class Offer(NamedTuple):
    """An English row that may be confirmed."""

    english_row: int
    name: str
    alias: str  # that fits, if its name does not
    probability: float
    details: Details


class Row(NamedTuple):
    number: int
    name: str
    details: Details
    joint: Joint
    is_doubtful: bool
    offers: list[Offer]


class Side(NamedTuple):
    """What a page shows of a table beside the names."""

    headings: list[str]
    cells: Mapping[int, str]  # by row number, parted by tabs

    def of(self, row: int) -> Details:
        cells = zip(self.headings, self.cells.get(row, "").split("\t"), strict=False)
        return [(heading, cell) for heading, cell in cells if cell]


@dataclass(frozen=True, eq=False)
class Found:
    """What the job found. All go by row number."""

    names: Mapping[int, str]
    candidates: Mapping[int, Sequence[Candidate]]  # best first
    english: Mapping[int, str]  # the first name of each English row that is a candidate
    left: Side
    right: Side

    def joint(self, row: int) -> Joint:
        best = next(iter(self.candidates[row]), Candidate("", 0.0, ()))
        if best.probability <= 0.5:
            return Joint("", best.probability, ())
        return Joint(self.english[best.rows[0]], best.probability, best.rows)

    @cached_property
    def matched(self) -> set[int]:
        return {row for row in self.names if self.joint(row).rows}

    @cached_property
    def doubtful(self) -> list[int]:
        """The likeliest matches first."""
        joints = {row: self.joint(row) for row, some in self.candidates.items() if some}
        rows = (row for row, joint in joints.items() if _is_doubtful(joint))
        return sorted(rows, key=lambda row: -joints[row].probability)


@dataclass(frozen=True, eq=False)
class Matches:
    found: Found
    decisions: Mapping[int, Decision]  # the latest last

    def joint(self, row: int) -> Joint:
        """A person's word goes before the model's."""
        if not (said := self.decisions.get(row)):
            return self.found.joint(row)
        if said.english_row is None:
            return Joint("", 0.0, (), said.verdict)
        name = self.found.english.get(said.english_row, said.english)
        return Joint(name, 1.0, [said.english_row], said.verdict)

    def row(self, number: int) -> Row:
        found, joint = self.found, self.joint(number)
        fitting = {at: each for each in found.candidates[number] for at in each.rows}
        # A newer model may not offer what was confirmed.
        if (said := self.decisions.get(number)) and said.english_row:
            fitting.setdefault(said.english_row, Candidate(said.english, 0.0, ()))
        offers = [
            Offer(at, name, each.name * (each.name != name), each.probability, found.right.of(at))
            for at, each in fitting.items()
            for name in [found.english.get(at, each.name)]
        ]
        details = found.left.of(number)
        return Row(number, found.names[number], details, joint, _is_doubtful(joint), offers)

    def counts(self) -> dict[str, int]:
        return {name: len(rows(self)) for name, rows in FILTERS.items()}

    def is_matched(self, row: int) -> bool:
        said = self.decisions.get(row)
        return said.english_row is not None if said else row in self.found.matched

    def search(self, rows: Sequence[int], text: str) -> list[int]:
        """Those whose name or candidates have the text, in any case."""
        wanted, found = text.casefold(), self.found

        def texts(row: int) -> str:
            some = found.candidates[row]
            firsts = (found.english[each.rows[0]] for each in some)
            return "\n".join([found.names[row], *(each.name for each in some), *firsts])

        return [row for row in rows if wanted in texts(row).casefold()]


FILTERS: dict[str, Callable[[Matches], list[int]]] = {
    "all": lambda now: list(now.found.names),
    "doubtful": lambda now: [row for row in now.found.doubtful if row not in now.decisions],
    "matched": lambda now: [row for row in now.found.names if now.is_matched(row)],
    "unmatched": lambda now: [row for row in now.found.names if not now.is_matched(row)],
    "decided": lambda now: list(now.decisions)[::-1],
}


def lists_of(project: Project) -> QuerySet[Sheet]:
    return project.sheets.exclude(left=None).exclude(confirmed_at=None).order_by("pk")


def of(sheet: Sheet) -> Matches | None:
    """None until the job has run."""
    made_at = SheetResult.objects.filter(sheet=sheet).values_list("made_at", flat=True).first()
    try:
        return Matches(_found(sheet, made_at), decisions_of(sheet)) if made_at else None
    except InputError:
        return None  # Removed this very moment.


def require(sheet: Sheet) -> Matches:
    if now := of(sheet):
        return now
    raise InputError(f"{sheet.name} is waiting to be matched. Please try again in a moment.")


def decisions_of(sheet: Sheet) -> dict[int, Decision]:
    standing = sheet.decisions.filter(author__set_aside_at=None).order_by("pk")
    last: dict[int, Decision] = {}
    for row, *said in standing.values_list("row", *Decision._fields):
        last.pop(row, None)
        if said[0] != MatchDecision.Verdict.UNDONE:
            last[row] = Decision(*said)
    return last


def left_of(sheet: Sheet) -> Sheet:
    if left := Sheet.objects.filter(pk=sheet.left_id or 0).first():
        return left
    raise InputError(stored.GONE)


def sought(sheet: Sheet) -> Mapping[int, str]:
    """By row number, the native names. Several columns, as first and last, are joined."""
    return _sought(sheet, sheet.confirmed_at)


@lru_cache(maxsize=stored.CACHED)
def _sought(sheet: Sheet, confirmed_at: datetime | None) -> Mapping[int, str]:
    names = stored.names_of(left_of(sheet))
    columns = [c.names for c in names.columns if c.index in (sheet.sought_columns or ())]
    joined = (" ".join(filter(None, cells)) for cells in zip(*columns, strict=True))
    return {row: name for row, name in zip(names.rows, joined, strict=True) if name}


def pack(
    candidates: list[list[Candidate]], english: Mapping[int, str], left: Side, right: Side
) -> bytes:
    """The candidates are in the order of the names that were sought."""
    return stored.pack([candidates, english, left, right])


def _is_doubtful(joint: Joint) -> bool:
    """A name cannot tell namesakes apart, so they always are."""
    return len(joint.rows) > 1 or DOUBTFUL[0] <= joint.probability < DOUBTFUL[1]


@lru_cache(maxsize=stored.CACHED)
def _found(sheet: Sheet, made_at: datetime) -> Found:
    packed = SheetResult.objects.filter(sheet=sheet).values_list("packed", flat=True).first()
    if packed is None:
        raise InputError(stored.GONE)
    (found, english, *sides), names = stored.unpack(packed), sought(sheet)
    candidates = ([Candidate(*each) for each in some] for some in found)
    left, right = (Side(headings, _numbered(cells)) for headings, cells in sides)
    return Found(names, dict(zip(names, candidates, strict=True)), _numbered(english), left, right)


def _numbered(texts: Mapping[str, str]) -> dict[int, str]:
    """JSON's keys are text."""
    return {int(row): text for row, text in texts.items()}
