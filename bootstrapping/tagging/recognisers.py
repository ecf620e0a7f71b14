"""What tells the names of a sentence from its other words, and how to come by one."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Protocol

from bootstrapping.errors import InputError
from bootstrapping.tagging.spans import Span, spans_of
from bootstrapping.text.entity_types import OTHER, type_of_tag
from bootstrapping.text.scripts import LATIN, script_name

DEFAULT = "dslim/bert-base-NER"
_FILES = ("tokenizer_config.json", "model.safetensors")
# Recognisers mark these too: numbers and dates, and titles such as Dr.
_NO_NAMES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME", "TTL"}


class Recogniser(Protocol):
    def tag(self, sentences: Iterable[Sequence[str]]) -> Iterable[Sequence[str]]:
        """A tag for each word of each sentence, such as B-PER, I-LOC or O."""


def name_spans(tags: Sequence[str]) -> Iterator[Span]:
    """With our types."""
    for start, stop, tag in spans_of(tags):
        if tag.upper() not in _NO_NAMES:
            yield Span(start, stop, type_of_tag(tag, OTHER))


def load_recogniser(source: str | PathLike[str] | None = None, script: str = LATIN) -> Recogniser:
    """A tagger's file, a pretrained model's folder, or its name on the Hugging Face Hub."""
    source = source or DEFAULT
    path = Path(source)
    if path.is_file():
        return _tagger(path, script)
    if not path.is_dir() and not _is_on_the_hub(source):
        raise InputError(f"{source}: there is no such tagger or folder.")
    from bootstrapping.tagging.pretrained import Pretrained

    return Pretrained(str(source), download=needs_download(source))


def needs_download(source: str | PathLike[str] | None = None) -> bool:
    """A model that has been downloaded is loaded without asking the network."""
    source = source or DEFAULT
    if not _is_on_the_hub(source):
        return False
    from huggingface_hub import try_to_load_from_cache

    return not all(isinstance(try_to_load_from_cache(str(source), f), str) for f in _FILES)


def _is_on_the_hub(source: str | PathLike[str]) -> bool:
    if isinstance(source, PathLike) or source.endswith(".onoma") or Path(source).exists():
        return False
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(source)
    except ValueError:
        return False
    return True


def _tagger(path: Path, script: str) -> Recogniser:
    from bootstrapping.tagging.tagger import Tagger

    tagger = Tagger.load(path)
    if tagger.task != "entities":
        raise InputError(f"{path}: it was trained on {tagger.task}, not entities.")
    if (own := tagger.labeller.vectors.script or script) != script:
        raise InputError(
            f"{path}: it reads the {script_name(own)} script, not {script_name(script)}."
        )
    return tagger
