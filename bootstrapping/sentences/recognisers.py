"""What tells the names of a sentence from its other words, and how to come by one."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Protocol

from bootstrapping.errors import InputError
from bootstrapping.text.scripts import LATIN, script_name

DEFAULT = "dslim/bert-base-NER"
_FILES = ("tokenizer_config.json", "model.safetensors")


class Recogniser(Protocol):
    def tag(self, sentences: Iterable[Sequence[str]]) -> Iterable[Sequence[str]]:
        """A tag for each word of each sentence, such as B-PER, I-LOC or O."""


def load_recogniser(source: str | PathLike[str] | None = None) -> Recogniser:
    """A tagger's file, a pretrained model's folder, or its name on the Hugging Face Hub."""
    source = source or DEFAULT
    path = Path(source)
    if path.is_file():
        return _tagger(path)
    if not path.is_dir() and not _is_on_the_hub(source):
        raise InputError(f"{source}: there is no such tagger or folder.")
    from bootstrapping.sentences.pretrained import Pretrained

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


def _tagger(path: Path) -> Recogniser:
    from bootstrapping.names import Tagger

    tagger = Tagger.load(path)
    if tagger.task != "entities":
        raise InputError(f"{path}: it was trained on {tagger.task}, not entities.")
    if (script := tagger.labeller.vectors.script or LATIN) != LATIN:
        raise InputError(f"{path}: it reads the {script_name(script)} script, and not English.")
    return tagger
