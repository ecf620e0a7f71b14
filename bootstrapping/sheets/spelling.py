"""One spelling for each name, with its confidence and how much of it people have said."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from bootstrapping.files.cells import WORDED, has_no_value, kind_of, written_in
from bootstrapping.runtime.parallel import batched, in_parallel
from bootstrapping.runtime.progress import Listener
from bootstrapping.sheets.sheet import NameColumn, Sheet
from bootstrapping.text.parts import Kind

if TYPE_CHECKING:
    from bootstrapping.model import Model
    from bootstrapping.whole_names.speller import NameHypothesis

# Batches are large, since a word is guessed once in each that has it.
_STEPS, _LEAST_BATCH, _LARGEST_BATCH = 8, 500, 12_500


class Source(StrEnum):
    CHECKED = "checked"  # people have spelt the name, or each of its words
    PARTLY_CHECKED = "partly checked"
    GUESSED = "guessed"
    CARRIED_OVER = "carried over"  # there was nothing to spell, or nothing that could be read


class Spelling(NamedTuple):
    spelling: str
    confidence: float | None
    source: str


class Spelt(NamedTuple):
    spelling: Spelling
    # The keys of the words, or pieces of words, that the model guessed, each with its confidence.
    guesses: Sequence[tuple[str, float]] = ()


BLANK = Spelling("", None, "")
# By the index of a column of names, a spelling for each row of the sheet.
Filling = dict[int, list[Spelling]]


def fill_sheet(
    model: Model,
    sheet: Sheet,
    *,
    overrides: Mapping[tuple[int, int], str] | None = None,
    progress: Listener | None = None,
) -> Filling:
    """The model first learns the sheet's own spellings, which stay as they are in their rows.

    An override, by row number and column index, holds for that cell alone and teaches nothing.
    """
    if progress:
        progress("Learning the spellings in the table", 0)
    names = list(sheet.names())
    spelt = spell_names(_taught(model, sheet.given()), names, progress)
    return filling_of(sheet.rows, sheet.columns, dict(zip(names, spelt, strict=True)), overrides)


def filling_of(
    rows: Sequence[int],
    columns: Sequence[NameColumn],
    by_name: Mapping[str, Spelling],
    overrides: Mapping[tuple[int, int], str] | None = None,
) -> Filling:
    """What a person put in a cell goes before the spelling of its name."""
    from bootstrapping.whole_names.plans import GIVEN_CONFIDENCE

    overrides = overrides or {}
    return {
        column.index: [
            Spelling(said, GIVEN_CONFIDENCE, Source.CHECKED)
            if (said := overrides.get((row, column.index), given))
            else by_name.get(name, BLANK)
            for row, name, given in zip(rows, column.names, column.given, strict=True)
        ]
        for column in columns
    }


def spell_names(
    model: Model, names: Iterable[object], progress: Listener | None = None
) -> list[Spelling]:
    """One for each, in order. What is not text, such as None or NaN, is a blank.

    Each different name is spelt once. `progress(stage, fraction)` can raise to stop it.
    """
    texts = [name.strip() if isinstance(name, str) else "" for name in names]
    distinct = [text for text in dict.fromkeys(texts) if text and not has_no_value(text)]
    spelt = spell_each(model, distinct, progress)
    return [spelt[text].spelling if text in spelt else BLANK for text in texts]


def spell_each(
    model: Model, names: Sequence[str], progress: Listener | None = None
) -> dict[str, Spelt]:
    """For names that all differ, and of which none is blank."""
    spelt: dict[str, Spelt] = {}

    def report() -> None:
        if progress:
            progress("Spelling", len(spelt) / len(names))

    size = min(max(len(names) // _STEPS + 1, _LEAST_BATCH), _LARGEST_BATCH)
    for batch in in_parallel(partial(_spell, model), batched(names, size), report):
        spelt |= batch
        report()
    return spelt


def _taught(model: Model, given: list[tuple[str, str]]) -> Model:
    """What the model knows to be wrong stays so."""
    given = [(name, spelling) for name, spelling in given if model.reads(name)]
    if not given:
        return model
    rejected = [(key, text) for key, texts in model.memory.rejected.items() for text in texts]
    spelling_key = model.direction.spelling_key
    if refused := set(rejected):
        given = [(n, s) for n, s in given if (model.key(n), spelling_key(s)) not in refused]
    turned = model.direction.turned
    return model.with_verdicts(turned(given), turned(rejected), about=[name for name, _ in given])


def _spell(model: Model, names: list[str]) -> dict[str, Spelt]:
    return {
        name: Spelt(
            Spelling(some[0].spelling, some[0].confidence, _source(model, name, some[0])),
            [(key, guess.confidence) for key, guess in some[0].words],
        )
        if some
        else Spelt(_carried_over(model, name))
        for name, some in zip(names, model.hypotheses(names, 1), strict=True)
    }


def _carried_over(model: Model, name: str) -> Spelling:
    has_letters = kind_of(name) in WORDED
    is_right = not model.reads(name) and (written_in(name, model.target_script) or not has_letters)
    return Spelling(name, float(is_right), Source.CARRIED_OVER)


def _source(model: Model, text: str, best: NameHypothesis) -> Source:
    """Known syllables do not make a word checked: it takes the whole word, or a phrase."""
    memory = model.memory
    if model.key(text) in memory.given:
        return Source.CHECKED
    name = model.direction.parsers[0].parse(text)
    guessed = {key for key, _ in best.words}
    unsaid = {at for at, part in enumerate(name.parts) if part.kind in (Kind.WORD, Kind.UNREADABLE)}
    words = len(unsaid)
    for start, stop in combinations(range(len(name.parts) + 1), 2):
        key = name.key(start, stop)
        if key in memory.given or key in memory.counts or key + "." in memory.counts:
            unsaid -= {at for at in range(start, stop) if name.parts[at].key not in guessed}
    if len(unsaid) == words:
        return Source.GUESSED
    return Source.PARTLY_CHECKED if unsaid or guessed else Source.CHECKED
