"""The second step: spell the names that were marked, and put them back in their text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bootstrapping.errors import InputError
from bootstrapping.model import Model
from bootstrapping.names.glossary import Glossary
from bootstrapping.names.spelling import Spelling, spell_names
from bootstrapping.sentences.marking import Marked, mark
from bootstrapping.sentences.mending import mended
from bootstrapping.tagging.recognisers import Recogniser
from bootstrapping.text.pieces import pieces_of
from bootstrapping.text.scripts import LATIN


@dataclass(frozen=True)
class Name:
    text: str
    start: int  # in code points
    stop: int
    type: str
    spellings: list[Spelling]  # best first
    other_reading: Spelling | None  # without the glossary, for a person


@dataclass(frozen=True)
class Rendering:
    text: str
    names: list[Name]

    @property
    def pieces(self) -> Iterator[tuple[str, Name | None]]:
        return pieces_of(self.text, self.names)

    @property
    def rewritten(self) -> str:
        """The text with each name in its best spelling, and nothing else changed."""
        return "".join(
            name.spellings[0].spelling if name and name.spellings else text
            for text, name in self.pieces
        )


def render(
    texts: Iterable[str],
    model: Model,
    recogniser: Recogniser,
    glossary: Glossary | None = None,
    top: int = 1,
) -> list[Rendering]:
    """Each text's names with their `top` spellings, by a reverse model."""
    return spell(mark(texts, recogniser), model, glossary, top)


def require_reverse(model: Model) -> None:
    if not model.is_reverse or model.script != LATIN:
        raise InputError("This model does not read English. Train one with --reverse.")


def spell(
    marked: Sequence[Marked], model: Model, glossary: Glossary | None = None, top: int = 1
) -> list[Rendering]:
    require_reverse(model)
    glossary = glossary or Glossary()
    places = [
        [
            (sentence.words[start].start, sentence.words[stop - 1].stop, kind)
            for sentence in each.sentences
            for start, stop, kind in mended(each.text, sentence, model, glossary)
        ]
        for each in marked
    ]
    texts = list(zip((each.text for each in marked), places, strict=True))
    names = [(text[start:stop], kind) for text, some in texts for start, stop, kind in some]
    spelt = iter(spell_names(names, model, glossary, top))
    return [
        Rendering(text, [Name(text[a:b], a, b, kind, *next(spelt)) for a, b, kind in some])
        for text, some in texts
    ]
