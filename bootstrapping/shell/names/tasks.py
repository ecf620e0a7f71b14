import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootstrapping.errors import InputError
from bootstrapping.shell.choosing import Encodings, Options
from bootstrapping.shell.console import progress_bar, tell, write
from bootstrapping.shell.inputs import Seed, TextFile, blaming, read_input
from bootstrapping.shell.outputs import check_outputs

if TYPE_CHECKING:
    from bootstrapping.names import Vectors

TaggedFile = Annotated[Path, typer.Argument(metavar="TAGGED", help="CoNLL or CoNLL-U.")]


class Task(StrEnum):
    types = "types"
    entities = "entities"
    morphology = "morphology"


def train(
    task: Task,
    tagged: TaggedFile,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the tagger or typer.")],
    vectors: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Without them, they are learnt from the tagged text."),
    ] = None,
    seed: Seed = 0,
    encoding: Encodings = None,
) -> None:
    """Train a mention typer, an entity tagger or a morphology tagger."""
    from bootstrapping import names
    from bootstrapping.files.tagged import read_tagged

    check_outputs([out], [tagged, vectors])
    learnt = names.Vectors.load(vectors) if vectors else None
    with Options(encoding=encoding).about() as choices:
        script = learnt.script if learnt else None
        sentences = read_tagged(*read_input(tagged), script=script, choices=choices)
    with blaming(tagged), progress_bar() as show:
        sentences[0].tags("entities" if task is Task.types else task.value)  # before the long part
        if learnt is None:
            text = names.Text.of_sentences(sentence.words for sentence in sentences)
            learnt = names.train_vectors(text, seed=seed, progress=show)
        trained = (
            names.train_typer(names.mentions_of(sentences), learnt, seed=seed, progress=show)
            if task is Task.types
            else names.train_tagger(sentences, learnt, task.value, seed=seed, progress=show)
        )
    trained.save(out)
    tell(f"Learnt {len(trained.labeller.labels):,} labels from {len(sentences):,} sentences.")


def tag(
    tagger: Annotated[Path, typer.Argument(help="An entity or morphology tagger.")],
    file: TextFile = None,
    encoding: Encodings = None,
) -> None:
    """Print word⇥tag for each word, with a blank line after each line of the text."""
    from bootstrapping.names import Tagger
    from bootstrapping.tagging.embeddings.corpus import split_tokens
    from bootstrapping.text.cleaning import clean

    loaded = Tagger.load(tagger)
    sentences = [
        split_tokens(clean(line)) for line in _lines(file, loaded.labeller.vectors, encoding)
    ]
    for words, tags in zip(sentences, loaded.tag(sentences), strict=True):
        write([*(f"{word}\t{tag}\n" for word, tag in zip(words, tags, strict=True)), "\n"])


def type_mentions(
    typer_file: Annotated[Path, typer.Argument(metavar="TYPER", help="A mention typer.")],
    file: TextFile = None,
    encoding: Encodings = None,
) -> None:
    """Print mention⇥type⇥confidence for each line."""
    from bootstrapping.names import MentionTyper

    loaded = MentionTyper.load(typer_file)
    mentions = [" ".join(line.split()) for line in _lines(file, loaded.labeller.vectors, encoding)]
    typed = zip(mentions, loaded.type(mentions), strict=True)
    write(f"{mention}\t{kind}\t{confidence:.4f}\n" for mention, (kind, confidence) in typed)


def evaluate(
    task: Task,
    trained: Annotated[Path, typer.Argument(metavar="FILE", help="The tagger or typer.")],
    tagged: TaggedFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    encoding: Encodings = None,
) -> None:
    """Score a typer or a tagger on tagged text."""
    from bootstrapping.files.tagged import read_tagged
    from bootstrapping.names import MentionTyper, Tagger, mentions_of

    loaded = MentionTyper.load(trained) if task is Task.types else Tagger.load(trained)
    if isinstance(loaded, Tagger) and loaded.task != task:
        raise InputError(f"{trained}: it was trained on {loaded.task}, not {task}.")
    with Options(encoding=encoding).about() as choices:
        script = loaded.labeller.vectors.script
        sentences = read_tagged(*read_input(tagged), script=script, choices=choices)
    with blaming(tagged):
        if isinstance(loaded, Tagger):
            figures = loaded.evaluate(sentences)
        else:
            figures = loaded.evaluate(mentions_of(sentences))
    if as_json:
        write([json.dumps(figures), "\n"])
    else:
        write(f"{name}\t{round(value, 4)}\n" for name, value in figures.items())


def _lines(file: Path | None, vectors: "Vectors", encoding: list[str] | None) -> list[str]:
    from bootstrapping.files.corpus import read_text_lines

    with Options(encoding=encoding).about() as choices:
        return read_text_lines(*read_input(file), script=vectors.script, choices=choices)
