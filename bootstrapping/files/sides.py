"""The two names of a pair when the second is not English: Hindi and Tamil, say."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bootstrapping.errors import InputError
from bootstrapping.text.scripts import LATIN, in_script, main_script, script_name


class Sides(NamedTuple):
    native: int  # columns
    english: int
    script: str
    target: str


def find_sides(
    columns: Mapping[int, Sequence[str]], script: str | None, target: str | None, place: str
) -> Sides | None:
    """From a sample of each column of names, the native one first. None if one is English."""
    if target == LATIN:
        return None
    scripts = {column: main_script(texts) for column, texts in columns.items()}
    found = {column: code for column, code in scripts.items() if code}
    if target is None and (LATIN in found.values() or len(found) < 2):
        return None

    def written_in(wanted: str) -> list[int]:
        # Chinese passes for Japanese too, so a column that is plainly the script comes first.
        return [column for column in found if found[column] == wanted] or [
            column
            for column in found
            if 2 * sum(in_script(text, wanted) for text in columns[column]) > len(columns[column])
        ]

    targets = written_in(target) if target else list(found)
    if target and not targets:
        raise InputError(f"{place}: no column holds names in the {script_name(target)} script.")
    if len(found) < 2:
        raise InputError(
            f"{place}: only one column of names. A pair file needs two, "
            "parted by a tab, a comma or a semicolon."
        )
    natives = [c for c in (written_in(script) if script else []) or found if [c] != targets]
    natives = natives or [column for column in found if column not in targets]
    # Beside two other scripts, Latin letters are more likely a label than a name.
    native = min(natives, key=lambda column: (found[column] == LATIN, column in targets))
    english = next(column for column in targets if column != native)
    return Sides(native, english, script or found[native], target or found[english])
