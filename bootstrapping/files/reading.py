"""What every reader returns: what it took, what it left and why."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean

T = TypeVar("T")

# Of JSON, titles and tagged text. Tables have their own limits.
MAX_ROW_LENGTH = 100_000

HEADING = "a title or header"
COMMENT = "a comment"
TOO_LONG = f"longer than {MAX_NAME_LENGTH} characters"
DAMAGED = "holds characters that were lost in saving (? or \ufffd)"

_SHOWN_CHARACTERS = 120


@dataclass
class Skipped:
    row: int
    text: str
    reason: str


class Record(NamedTuple):
    """One row, with its fields by name. With a fault, it could not be read."""

    row: int
    fields: dict[str, str]
    fault: str = ""
    shown: list[str] | None = None  # what a report quotes of it, if not its fields


@dataclass
class Reading(Generic[T]):
    items: list[T] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skip(self, row: int, cells: list[str], reason: str) -> None:
        text = " | ".join(filter(None, cells[:_SHOWN_CHARACTERS]))[:_SHOWN_CHARACTERS]
        self.skipped.append(Skipped(row, clean(text), reason))

    def require_items(self, name: str, what: str) -> None:
        """A file that gave nothing is a mistake, and the first real failure tells which."""
        if self.items:
            return
        for skipped in self.skipped:
            if skipped.reason not in (HEADING, COMMENT):
                raise InputError(f"{name}, row {skipped.row}: {skipped.reason}. No {what} found.")
        raise InputError(f"{name}: no {what} found, only a title or header.")


def is_damaged(text: str) -> bool:
    return "\ufffd" in text or "??" in text


def is_comment(cells: list[str]) -> bool:
    """Not a hashtag, which may be a name."""
    return cells[0].startswith(("# ", "##"))
