"""What every reader returns: what it took, what it left and why."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean

T = TypeVar("T")

# Of JSON, titles and tagged text. Tables have their own limits.
MAX_ROW_LENGTH = 100_000

HEADING = "a title or header"
COMMENT = "a comment"
TOO_LONG = f"longer than {MAX_NAME_LENGTH} characters"
DAMAGED = "holds characters that were lost in saving (? or \ufffd)"
NO_VALUE = "holds an error or a mark for a missing value, such as #N/A"

_SHOWN_CHARACTERS = 120
_LISTED_ROWS = 10_000


@dataclass
class Skipped:
    row: int
    text: str
    reason: str


@dataclass
class Reading(Generic[T]):
    items: list[T] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # By reason, the rows that were skipped once the list had grown too long to hold.
    unlisted: Counter[str] = field(default_factory=Counter)

    @property
    def reasons(self) -> Counter[str]:
        """How many rows were skipped for each."""
        return Counter(row.reason for row in self.skipped) + self.unlisted

    def skip(self, row: int, cells: list[str], reason: str) -> None:
        if len(self.skipped) >= _LISTED_ROWS:
            self.unlisted[reason] += 1
            return
        text = " | ".join(filter(None, cells[:_SHOWN_CHARACTERS]))[:_SHOWN_CHARACTERS]
        self.skipped.append(Skipped(row, clean(text), reason))

    def require_items(self, name: str, what: str) -> None:
        if not self.items:
            raise self.nothing_found(name, what)

    def nothing_found(self, name: str, what: str) -> InputError:
        """A file that gave nothing is a mistake, and the first real failure tells which."""
        for skipped in self.skipped:
            if skipped.reason not in (HEADING, COMMENT):
                return InputError(f"{name}, row {skipped.row}: {skipped.reason}. No {what} found.")
        return InputError(f"{name}: no {what} found, only a title or header.")


def is_damaged(text: str) -> bool:
    return "\ufffd" in text or "??" in text


def is_comment(cells: list[str]) -> bool:
    """Not a hashtag, which may be a name."""
    return cells[0].startswith(("# ", "##"))
