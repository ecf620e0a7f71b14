"""Files of words: a vocabulary to mine, more English names, and names to transliterate."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from bootstrapping.errors import InputError
from bootstrapping.files.columns import (
    Kind,
    cell,
    column_kinds,
    columns_of,
    heading_role,
    kind_of,
    opening_rows,
    require_script,
    require_undamaged,
)
from bootstrapping.files.decoding import is_markup, read_lines, stream_lines
from bootstrapping.files.json_lines import is_json
from bootstrapping.files.lists import ListTable, commonest_first, list_rows
from bootstrapping.files.reading import DAMAGED, TOO_LONG, Reading, is_comment, is_damaged
from bootstrapping.files.table import Table
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.scripts import LATIN, in_script, is_unspaced, main_script, script_name
from bootstrapping.text.words import has_letter, split_words, tokens

Counted = Reading[tuple[str, int]]
RUNNING_TEXT = "Read as running text."

# Above these averages for a line, a file is prose and not a list.
_WORDS_IN_AN_ENTRY = 4
_LETTERS_IN_AN_UNSPACED_ENTRY = 25
_CHARACTERS_IN_A_HAN_ENTRY = 12

# Splitting a text of one huge line all at once would take many times its size in memory.
_stretch = re.compile(r".{1,100000}\S*")
_digit = re.compile(r"\d")


def read_vocabulary(data: bytes, name: str, *, script: str | None = None) -> Counted:
    """Distinct clean words with counts, from a word list, a frequency list or running text."""
    lines, notes = read_lines(data, name, script)
    table = list_rows(lines)
    require_undamaged(table, name)
    sample = [word for line in table.sample_lines for word in tokens(line)]
    script = script or _likely_script(sample) or LATIN
    require_script(
        [word for word in sample if in_script(word, script) or not word.isascii()] or sample,
        script,
        name,
    )
    reading = Counted(notes=notes)

    if _is_running_text([word for word in sample if in_script(word, script)], table, script):
        if is_unspaced(script):
            raise InputError(
                f"{name} is running text in the {script_name(script)} script, which has no spaces "
                "between words, and word breakers cut foreign names apart. "
                "Use a word list, one word a line."
            )
        reading.notes.append(RUNNING_TEXT)
        found = _words_of_text(lines, reading)
    else:
        word_list = ListTable(table, Kind.LATIN if script == LATIN else Kind.NATIVE)
        kind = "word list" if word_list.count_column is None else "frequency list"
        reading.notes += [f"Read as a {kind}.", *word_list.notes()]
        found = _words_of_list(word_list, reading)

    counts: dict[str, float] = {}
    wrong_script = ""
    for row, word, count in found:
        if len(word) > MAX_NAME_LENGTH:
            reading.skip(row, [word], TOO_LONG)
        elif word in counts or in_script(word, script):
            counts[word] = counts.get(word, 0) + count
        else:
            wrong_script = wrong_script or f"not in the {script_name(script)} script"
            reading.skip(row, [word], wrong_script)
    reading.items = commonest_first(counts)
    reading.require_items(name, "words")
    return reading


def read_english_names(data: bytes, name: str) -> Counted:
    """Distinct names as typed, with their counts, commonest first."""
    lines, notes = read_lines(data, name, LATIN)
    _require_list(lines, name)
    word_list = ListTable(list_rows(lines), Kind.LATIN)
    require_script(word_list.sample(), LATIN, name)
    reading = Counted(notes=notes + word_list.notes())
    counts: dict[str, float] = {}
    for row, text, count in word_list.entries(reading):
        if not (text.isascii() and text.isalpha()):
            text = clean(text)
            if is_damaged(text) or not in_script(text, LATIN):
                reading.skip(row, [text], DAMAGED if is_damaged(text) else "not in Latin letters")
                continue
        counts[text] = counts.get(text, 0) + count
    reading.items = commonest_first(counts)
    reading.require_items(name, "names")
    return reading


def read_names(stream: BinaryIO, name: str, *, script: str | None = None) -> Iterator[str]:
    """One name a line, as typed and as it arrives. Of a table, its column of native names."""
    batches = (lines for lines in stream_lines(stream, name, script) if any(map(str.strip, lines)))
    opening = next(batches, None)
    if opening is None:
        raise InputError(f"{name} is empty.")
    _require_list(opening, name)
    table = list_rows(opening)
    if table.delimiter == " ":  # here the number in "Henry 8" is no count
        table = Table(opening, delimiter="\t")
    kinds = column_kinds(table.sample)
    column = next(iter(columns_of(Kind.NATIVE, kinds) or columns_of(Kind.LATIN, kinds)), 0)
    is_native = Kind.NATIVE in kinds or script not in (None, LATIN)
    header_row = _header_above_names(table, column, is_native=is_native)
    first_rows = (cells for number, cells in table.rows() if number > header_row)
    later_rows = (table.cells(line) for line in chain.from_iterable(batches))
    for cells in chain(first_rows, later_rows):
        text = (cell(cells, column) or cells[0]).partition("\t")[0].strip("\ufeff\0 ")
        if text and not is_comment(cells):
            yield text


def _require_list(lines: list[str], name: str) -> None:
    """Or its brackets and keys would be taken for parts of names."""
    if is_json(lines) or is_markup(lines):
        raise InputError(f"{name} is JSON, XML or HTML. Give one name a line, or a table.")


def _header_above_names(table: Table, column: int, *, is_native: bool) -> int:
    """The header's line, or 0. No report follows, so a row that could be a name is never one."""
    for number, cells in opening_rows(table):
        text = cell(cells, column)
        roles = set(map(heading_role, cells)) - {None}
        # Among English names, Roman or Word may be one, unless its neighbour is a heading too.
        if heading_role(text) and (is_native or len(roles) > 1):
            return number
        is_title = table.width > 1 and sum(map(bool, cells)) == 1 and " " in "".join(cells)
        could_be_name = kind_of(text) is Kind.NATIVE or not is_native
        if could_be_name and not is_title and not is_comment(cells):
            break
    return 0


def _likely_script(words: list[str]) -> str | None:
    """A list may give each word an English gloss, so Latin wins only when it is nearly alone."""
    others = [word for word in words if not in_script(word, LATIN)]
    return main_script(others if 10 * len(others) > len(words) else words)


def _is_running_text(words: list[str], table: Table, script: str) -> bool:
    lines = len(table.sample_lines)
    if not is_unspaced(script):
        return len(words) > _WORDS_IN_AN_ENTRY * lines
    dense = in_script("中", script)
    limit = _CHARACTERS_IN_A_HAN_ENTRY if dense else _LETTERS_IN_AN_UNSPACED_ENTRY
    return (
        sum(map(len, words)) > limit * lines or 2 * "".join(table.sample_lines).count("。") > lines
    )


def _words_of_list(word_list: ListTable, reading: Counted) -> Iterator[tuple[int, str, float]]:
    for row, text, count in word_list.entries(reading):
        if is_damaged(text):
            reading.skip(row, [text], DAMAGED)
        elif not has_letter(text):
            reading.skip(row, [text], "no letters")
        else:
            for word in split_words(text):
                if _digit.search(word):
                    reading.skip(row, [word], "holds a number")
                else:
                    yield row, word, count


def _words_of_text(lines: list[str], reading: Counted) -> Iterator[tuple[int, str, float]]:
    """Each distinct run between spaces is examined once, under the row where it first appears."""
    runs: Counter[str] = Counter()
    distinct_after_row = []
    for line in lines:
        for stretch in _stretch.finditer(line):
            runs.update(stretch[0].split())
        distinct_after_row.append(len(runs))
    for index, (run, count) in enumerate(runs.items()):
        row = bisect_right(distinct_after_row, index) + 1
        if is_damaged(run.rstrip("?")):
            reading.skip(row, [run], DAMAGED)
        elif words := list(tokens(run)):
            yield from ((row, word, count) for word in words)
        elif has_letter(run):
            reading.skip(row, [run], "holds a number")
