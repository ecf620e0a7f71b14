"""Running text, and vocabularies that keep the order of their words when they have one."""

from itertools import islice

from bootstrapping.errors import InputError
from bootstrapping.files.cells import require_script
from bootstrapping.files.choices import NO_CHOICES, Choices
from bootstrapping.files.contents import VOCABULARY
from bootstrapping.files.decoding import read_lines
from bootstrapping.files.layout import lay_out
from bootstrapping.files.words import Counted, vocabulary_of
from bootstrapping.tagging.embeddings.corpus import Corpus, Text
from bootstrapping.text.words import tokens

_SAMPLE = 1_000  # lines, and characters of each


def read_corpus(
    data: bytes, name: str, *, script: str | None = None, choices: Choices = NO_CHOICES
) -> tuple[Corpus, Counted]:
    """From a word list, a frequency list or running text. The reading tells what was skipped."""
    layout = lay_out(data, name, VOCABULARY.written(script), choices)
    reading = vocabulary_of(layout)
    text = Text.of_lines(layout.table.lines()) if layout.is_text else None
    return Corpus(reading.items, text, name), reading


def read_text(
    data: bytes, name: str, *, script: str | None = None, choices: Choices = NO_CHOICES
) -> Text:
    text = read_corpus(data, name, script=script, choices=choices)[0].text
    if text is None:
        raise InputError(f"{name} is a list of words, and running text is needed.")
    return text


def read_text_lines(
    data: bytes, name: str, *, script: str | None = None, choices: Choices = NO_CHOICES
) -> list[str]:
    """The lines that are not blank."""
    lines = [line for line in read_lines(data, name, script, choices=choices)[0] if line.strip()]
    if script:
        sample = [word for line in islice(lines, _SAMPLE) for word in tokens(line[:_SAMPLE])]
        require_script(sample, script, name)
    return lines
