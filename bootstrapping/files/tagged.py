"""Tagged text: CoNLL, with a word and its entity tag on each line, and CoNLL-U."""

import re
from collections.abc import Iterator, Sequence

from bootstrapping.errors import InputError
from bootstrapping.files.cells import require_script
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.decoding import read_lines
from bootstrapping.files.reading import DAMAGED, MAX_ROW_LENGTH
from bootstrapping.tagging.spans import OUTSIDE, Span, spans_of, tags_of
from bootstrapping.tagging.tagged import Sentence
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.words import has_letter

MAX_TAGGED_ROWS = 2_000_000
_CONLLU_COLUMNS = 10
_DOCUMENT_START = "-DOCSTART-"
# CoNLL-U has no column for entities, but some treebanks give proper nouns a NameType.
_NAME_TYPES = dict.fromkeys(("Giv", "Sur", "Pat", "Prs"), "PER") | {"Geo": "LOC", "Com": "ORG"}

_entity_tag = re.compile(r"O|[BIESLU]-[^\s,;]+")
_conllu_id = re.compile(r"\d+([-.]\d+)?")
_features = re.compile(r"_|[^=|]+=[^=|]+(\|[^=|]+=[^=|]+)*")
_name_type = re.compile(r"\bNameType=(\w+)")

Row = tuple[str, list[str]]  # where it is, for messages, and its cells


def read_tagged(
    data: bytes, name: str, *, script: str | None = None, choices: Choices = NO_CHOICES
) -> list[Sentence]:
    """Tells the two formats apart. A malformed row is an error: skipping it would shift a span."""
    lines, _ = read_lines(data, name, script, MAX_TAGGED_ROWS, choices=choices)
    blocks = list(_blocks(lines, name))
    if not blocks:
        raise InputError(f"{name} holds no tagged words, only comments.")
    first = blocks[0][0][1]
    is_conllu = _conllu_id.fullmatch(first[0]) and not _entity_tag.fullmatch(first[-1])
    read = _conllu_sentence if is_conllu and len(first) > 2 else _conll_sentence
    sentences = [sentence for sentence in map(read, blocks) if sentence.words]
    if script:
        words = [word for sentence in sentences[:500] for word in sentence.words]
        require_script(list(filter(has_letter, words)), script, name)
    return sentences


def _blocks(lines: Sequence[str], name: str) -> Iterator[list[Row]]:
    block: list[Row] = []
    for number, line in enumerate(lines, 1):
        line = line[:MAX_ROW_LENGTH].strip().lstrip("\ufeff")
        cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        if not cells or cells[0] == _DOCUMENT_START:
            if block:
                yield block
            block = []
        elif line[0] != "#" or (_entity_tag.fullmatch(cells[-1]) and "=" not in cells):
            block.append((f"{name}, row {number}", cells))
    if block:
        yield block


def _conll_sentence(rows: Sequence[Row]) -> Sentence:
    width = len(rows[0][1])
    for where, cells in rows:
        if len(cells) < 2:
            raise InputError(f"{where}: expected a word and its tag, parted by a tab or a space.")
        if not _entity_tag.fullmatch(cells[-1]):
            raise InputError(
                f"{where}: “{cells[-1][:30]}” is no entity tag, such as {OUTSIDE}, B-PER or I-LOC."
            )
        if len(cells) != width:
            raise InputError(
                f"{where}: {len(cells)} columns, where its sentence began with {width}."
            )
    numbered = width > 2 and all(cells[0] == str(n) for n, (_, cells) in enumerate(rows, 1))
    words = [_word(where, cells[numbered]) for where, cells in rows]
    return Sentence(words, tags_of(spans_of([cells[-1] for _, cells in rows]), len(words)))


def _conllu_sentence(rows: Sequence[Row]) -> Sentence:
    words: list[str] = []
    tags: list[str] = []
    for where, cells in rows:
        if len(cells) != _CONLLU_COLUMNS:
            raise InputError(f"{where}: {len(cells)} columns, where CoNLL-U has {_CONLLU_COLUMNS}.")
        number, form, _, part_of_speech, _, features = cells[:6]
        if not _conllu_id.fullmatch(number):
            raise InputError(f"{where}: “{number[:30]}” is not the number of a word.")
        if not _features.fullmatch(features):
            raise InputError(f"{where}: “{features[:30]}” is not features, such as Case=Dat or _.")
        if not number.isdecimal():  # a token that is spelt out below, or an empty node
            continue
        if number != str(len(words) + 1):
            raise InputError(
                f"{where}: word {number[:30]} follows word {len(words)}. "
                "A row is missing, or the blank line between two sentences."
            )
        words.append(_word(where, form))
        tags.append("|".join([part_of_speech, *sorted(set(features.split("|")) - {"_"})]))
    return Sentence(words, tags_of(_proper_nouns(tags), len(words)), tags)


def _word(where: str, text: str) -> str:
    if "\ufffd" in text:
        raise InputError(f"{where}: {DAMAGED}.")
    return clean(text[:MAX_NAME_LENGTH]) or "_"


def _proper_nouns(tags: Sequence[str]) -> list[Span]:
    def entity_tag(tag: str) -> str:
        if not tag.startswith("PROPN"):
            return OUTSIDE
        stated = _name_type.search(tag)
        return "I-" + (_NAME_TYPES.get(stated[1], "MISC") if stated else "NAME")

    return spans_of(list(map(entity_tag, tags)))
