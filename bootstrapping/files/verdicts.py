"""A file of verdicts on words: word⇥yes, word⇥no, or word⇥its type."""

from typing import NamedTuple

from bootstrapping.errors import InputError
from bootstrapping.files.cells import written_in
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.contents import VERDICTS
from bootstrapping.files.layout import lay_out
from bootstrapping.files.reading import HEADING, Reading
from bootstrapping.text.cleaning import clean
from bootstrapping.text.entity_types import TYPES
from bootstrapping.text.scripts import script_name

_ANSWERS = ("yes", "no", *TYPES)


class Verdict(NamedTuple):
    word: str
    is_name: bool
    type: str  # may be empty


def read_verdicts(
    data: bytes, name: str, *, script: str, choices: Choices = NO_CHOICES
) -> Reading[Verdict]:
    # Each row shows by itself which of its cells is the answer.
    table = lay_out(data, name, VERDICTS.written(script), choices).table
    reading = Reading[Verdict](notes=table.notes())
    for number, cells, _ in table.rows():
        word, answer, *_ = [*(clean(cell) for cell in cells if cell.strip()), "", ""]
        if word.lower() in _ANSWERS:
            word, answer = answer, word
        answer = answer.lower().replace("organization", "organisation")
        if answer in _ANSWERS and written_in(word, script):
            reading.items.append(Verdict(word, answer != "no", answer if answer in TYPES else ""))
        elif answer in _ANSWERS:
            reading.skip(number, cells, f"not in the {script_name(script)} script")
        elif not reading.items and not written_in(word, script):
            reading.skip(number, cells, HEADING)
        else:
            raise InputError(
                f"{name}, row {number}: expected a word and one of {', '.join(_ANSWERS)}."
            )
    reading.require_items(name, "verdicts")
    return reading
