"""The kinds of file: which roles their columns have, and in which script their names are."""

from dataclasses import dataclass, replace

from bootstrapping.files.decoding import MAX_ROWS
from bootstrapping.text.scripts import LATIN

# What the full export says of a pair, beside its two names.
DETAILS = ("state", "origin", "confidence", "type", "gold", "group")
TRUSTED_STATES = ("typed", "checked", "bulk")
UNTRUSTED_STATES = (
    "unchecked",
    "mined",
    "disputed",
    "rejected",
    "not-a-name",
    "other-name",
    "withdrawn",
)


@dataclass(frozen=True)
class Contents:
    roles: tuple[str, ...]
    script: str | None = None  # of the names; None: any, and Latin only if there is no other
    target: str | None = LATIN  # of their spellings; None: Latin if there is any
    max_rows: int = MAX_ROWS
    has_several_names: bool = False  # in a row
    may_be_text: bool = False
    is_exact: bool = False  # cells keep their spaces and apostrophes
    is_streamed: bool = False  # only its first rows are seen before it is read

    @property
    def holds_pairs(self) -> bool:
        return "native" in self.roles

    def may_repeat(self, role: str) -> bool:
        return self.has_several_names and role != "count"

    def written(self, script: str | None, target: str | None = LATIN) -> "Contents":
        return replace(self, script=script, target=target)


PAIRS = Contents(("native", "english", *DETAILS), max_rows=2_000_000)
VOCABULARY = Contents(("name", "count"), has_several_names=True, may_be_text=True)
ENGLISH_NAMES = Contents(("name", "count"), LATIN)
TITLES = Contents(("name",), LATIN, max_rows=10_000_000, is_exact=True)
VERDICTS = Contents(("name",))
NAMES = Contents(("name",), is_exact=True, is_streamed=True)
# A table to fill in. A column of spellings is one that people have begun.
SHEET = Contents(("name", "spelling"), max_rows=1_000_000, has_several_names=True, is_exact=True)
# Two tables to match. Several columns of names are joined, as first and last.
SOUGHT = replace(SHEET, roles=("name",))
MATCHED = replace(SHEET, roles=("name", "alias"), script=LATIN, max_rows=2_000_000)
