"""What tells the names of a sentence from its other words, and how to come by one."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Protocol

from bootstrapping.errors import InputError
from bootstrapping.text.scripts import LATIN, script_name

DEFAULT = "dslim/bert-base-NER"


class Recogniser(Protocol):
    def tag(self, sentences: Iterable[Sequence[str]]) -> Iterable[Sequence[str]]:
        """A tag for each word of each sentence, such as B-PER, I-LOC or O."""


class NoRecogniser(InputError):
    def __init__(self) -> None:
        super().__init__(
            "Finding names in sentences needs a recogniser. For a pretrained one, run "
            "“pip install '.[sentences]'” in Onoma's folder. Or train a tagger on English text "
            "with “onoma names train entities TAGGED --out FILE”, and name that file."
        )


def load_recogniser(source: str | PathLike[str] | None = None) -> Recogniser:
    """A tagger's file, a pretrained model's folder, or its name on the Hugging Face Hub."""
    source = source or DEFAULT
    path = Path(source)
    if path.is_file():
        return _tagger(path)
    is_a_path = isinstance(source, PathLike) or source.startswith((".", "/", "~"))
    if not path.is_dir() and (is_a_path or path.suffix == ".onoma"):
        raise InputError(f"{source}: there is no such tagger or folder.")
    if find_spec("transformers") is None:
        raise NoRecogniser
    from bootstrapping.sentences.pretrained import Pretrained

    return Pretrained(str(source))


def _tagger(path: Path) -> Recogniser:
    from bootstrapping.names import Tagger

    tagger = Tagger.load(path)
    if tagger.task != "entities":
        raise InputError(f"{path}: it was trained on {tagger.task}, not entities.")
    if (script := tagger.labeller.vectors.script or LATIN) != LATIN:
        raise InputError(f"{path}: it reads the {script_name(script)} script, and not English.")
    return tagger
