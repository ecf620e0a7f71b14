"""Files of words: a vocabulary to mine, more English names, and names to transliterate."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from bootstrapping.errors import InputError
from bootstrapping.files.cells import native_script, require_script, written_in
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.contents import ENGLISH_NAMES, NAMES, VOCABULARY
from bootstrapping.files.layout import Layout, lay_out, layout_of
from bootstrapping.files.lists import commonest_first, entries
from bootstrapping.files.opening import open_stream
from bootstrapping.files.reading import DAMAGED, TOO_LONG, Reading, is_damaged
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.scripts import LATIN, is_unspaced, script_name
from bootstrapping.text.words import has_letter, split_words, tokens

Counted = Reading[tuple[str, int]]
RUNNING_TEXT = "Read as running text."

# Splitting a text of one huge line all at once would take many times its size in memory.
_stretch = re.compile(r".{1,100000}\S*")
_digit = re.compile(r"\d")


def read_vocabulary(
    data: bytes, name: str, *, script: str | None = None, choices: Choices = NO_CHOICES
) -> Counted:
    """Distinct clean words with counts, from a word list, a frequency list or running text."""
    return vocabulary_of(lay_out(data, name, VOCABULARY.written(script), choices))


def vocabulary_of(layout: Layout) -> Counted:
    table, reading = layout.require().table, Counted()
    if layout.is_text:
        sample = [word for cells in table.opening for word in tokens(" ".join(cells)[:2000])]
        script = layout.contents.script or _script_of_text(sample)
        own = [word for word in sample if written_in(word, script) or not word.isascii()]
        require_script(own or sample, script, table.place)
        if is_unspaced(script):
            raise InputError(
                f"{table.place} is running text in the {script_name(script)} script, which has no "
                "spaces between words, and word breakers cut foreign names apart. "
                "Use a word list, one word a line."
            )
        reading.notes += [*table.notes(), RUNNING_TEXT]
        found = _words_of_text(table.lines(), reading)
    else:
        script = layout.contents.script or layout.script("name")
        reading.notes.append(f"Read as a {'frequency' if layout.roles['count'] else 'word'} list.")
        found = _words_of_list(layout, reading)

    counts: dict[str, float] = {}
    wrong_script = ""
    for row, word, count in found:
        if len(word) > MAX_NAME_LENGTH:
            reading.skip(row, [word], TOO_LONG)
        elif word in counts or written_in(word, script):
            counts[word] = counts.get(word, 0) + count
        else:
            wrong_script = wrong_script or f"not in the {script_name(script)} script"
            reading.skip(row, [word], wrong_script)
    reading.items = commonest_first(counts)
    reading.require_items(table.place, "words")
    return reading


def read_english_names(data: bytes, name: str, *, choices: Choices = NO_CHOICES) -> Counted:
    """Distinct names as typed, with their counts, commonest first."""
    return english_names_of(lay_out(data, name, ENGLISH_NAMES, choices))


def english_names_of(layout: Layout) -> Counted:
    reading = Counted()
    counts: dict[str, float] = {}
    for row, text, count in entries(layout.require(), reading):
        if not (text.isascii() and text.isalpha()):
            text = clean(text)
            if is_damaged(text) or not written_in(text, LATIN):
                reading.skip(row, [text], DAMAGED if is_damaged(text) else "not in Latin letters")
                continue
        counts[text] = counts.get(text, 0) + count
    reading.items = commonest_first(counts)
    reading.require_items(layout.table.place, "names")
    return reading


def read_names(
    stream: BinaryIO,
    name: str,
    *,
    script: str | None = None,
    choices: Choices = NO_CHOICES,
    note: Callable[[str], None] = lambda note: None,
) -> Iterator[str]:
    """Each name exactly as given, and as it arrives: one a line, or a table's column of them."""
    contents = NAMES.written(script)
    layout = layout_of(open_stream(stream, name, contents, choices), contents, choices).require()
    for each in layout.notes():
        note(each)
    (column,) = layout.roles["name"]
    return (text for row in layout.body() if (text := row.cell(column)).strip())


def _script_of_text(words: list[str]) -> str:
    """A text may quote much English, so Latin wins only when it is nearly alone."""
    others = [word for word in words if not written_in(word, LATIN)]
    return (native_script(others) if 10 * len(others) > len(words) else None) or LATIN


def _words_of_list(layout: Layout, reading: Counted) -> Iterator[tuple[int, str, float]]:
    for row, text, count in entries(layout, reading):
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


def _words_of_text(lines: Iterable[str], reading: Counted) -> Iterator[tuple[int, str, float]]:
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
