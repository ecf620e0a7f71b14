"""A file of verdicts on words: word⇥yes, word⇥no, or word⇥its type."""

from typing import NamedTuple

from bootstrapping.errors import InputError
from bootstrapping.files.decoding import read_lines
from bootstrapping.files.reading import HEADING, Reading
from bootstrapping.files.table import Table
from bootstrapping.text.cleaning import clean
from bootstrapping.text.entity_types import TYPES
from bootstrapping.text.scripts import in_script, script_name

_ANSWERS = ("yes", "no", *TYPES)


class Verdict(NamedTuple):
    word: str
    is_name: bool
    type: str  # may be empty


def read_verdicts(data: bytes, name: str, *, script: str) -> Reading[Verdict]:
    lines, notes = read_lines(data, name, script)
    reading = Reading[Verdict](notes=notes)
    for number, cells in Table(lines).rows():
        word, answer, *_ = [*(clean(cell) for cell in cells if cell.strip()), "", ""]
        if word.lower() in _ANSWERS:
            word, answer = answer, word
        answer = answer.lower().replace("organization", "organisation")
        if answer in _ANSWERS and in_script(word, script):
            reading.items.append(Verdict(word, answer != "no", answer if answer in TYPES else ""))
        elif answer in _ANSWERS:
            reading.skip(number, cells, f"not in the {script_name(script)} script")
        elif not reading.items and not in_script(word, script):
            reading.skip(number, cells, HEADING)
        else:
            raise InputError(
                f"{name}, row {number}: expected a word and one of {', '.join(_ANSWERS)}."
            )
    reading.require_items(name, "verdicts")
    return reading
