"""What a user can say about how a file is read. Whatever is left unsaid is guessed, or asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bootstrapping.errors import InputError

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "none": "\n"}


@dataclass(frozen=True)
class Choices:
    encoding: str | None = None  # of text without a byte-order mark; otherwise UTF-8
    separator: str | None = None  # a key of SEPARATORS
    sheet: str | None = None
    header_row: int | None = None  # 0: there is none
    # By role. Text is a heading, a letter or a number from 1; an int is an index from 0.
    columns: Mapping[str, Sequence[str | int]] = field(default_factory=dict)
    is_text: bool | None = None  # whether a file of words is running text, not a table


NO_CHOICES = Choices()


class UnclearError(InputError):
    """The file can be read once the user has made this choice, for which the example may do."""

    def __init__(self, message: str, choice: str = "", *examples: str) -> None:
        super().__init__(message)
        self.choice, self.examples = choice, examples
