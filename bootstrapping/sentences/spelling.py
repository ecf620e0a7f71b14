"""The second step: the glossary, then what people have checked, then the model."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bootstrapping.errors import InputError
from bootstrapping.model import Model
from bootstrapping.sentences.glossary import TRANSLATED, Glossary
from bootstrapping.sentences.marking import Marked, Sentence, mark
from bootstrapping.sentences.recognisers import Recogniser
from bootstrapping.tagging.spans import Span
from bootstrapping.text.english import fold_english
from bootstrapping.text.entity_types import PERSON
from bootstrapping.text.scripts import LATIN
from bootstrapping.whole_names.punctuation import BETWEEN_NAMES

GLOSSARY, CHECKED, MODEL = SOURCES = ("glossary", "checked", "model")


@dataclass(frozen=True)
class Spelling:
    spelling: str
    confidence: float
    sources: tuple[str, ...]  # several where the name was put together from parts


@dataclass(frozen=True)
class Name:
    text: str
    start: int  # in code points
    stop: int
    type: str
    spellings: list[Spelling]  # best first


@dataclass(frozen=True)
class Rendering:
    text: str
    names: list[Name]

    @property
    def pieces(self) -> Iterator[tuple[str, Name | None]]:
        """The whole text in order, as names and what stands between them."""
        done = 0
        for name in self.names:
            yield from ((self.text[done : name.start], None), (name.text, name))
            done = name.stop
        yield self.text[done:], None

    @property
    def rewritten(self) -> str:
        """The text with each name in its best spelling, and nothing else changed."""
        return "".join(
            name.spellings[0].spelling if name and name.spellings else text
            for text, name in self.pieces
        )


class _Part(NamedTuple):
    english: str
    terms: list[str]  # what the glossary has for it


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
    speller = _Speller(model, glossary or Glossary(), top)
    return [
        Rendering(
            each.text, [name for some in each.sentences for name in speller.names(each.text, some)]
        )
        for each in marked
    ]


@dataclass(frozen=True)
class _Speller:
    model: Model
    glossary: Glossary
    top: int

    def names(self, text: str, sentence: Sentence) -> Iterator[Name]:
        for span in self.glossary.mend(sentence):
            start, stop = sentence.words[span.start].start, sentence.words[span.stop - 1].stop
            spellings = self._spell(text[start:stop], self._parts(text, sentence, span), span.type)
            yield Name(text[start:stop], start, stop, span.type, spellings)

    def _parts(self, text: str, sentence: Sentence, name: Span) -> list[_Part]:
        """The longest phrases that the glossary or people know, and what is left between them."""
        words, known = sentence.words, {}
        free = set(range(name.start, name.stop))
        for run, key in sentence.phrases(name):
            if free.issuperset(run):
                english = text[words[run[0]].start : words[run[-1]].stop]
                terms = self.glossary.natives(key) if name.type in TRANSLATED else []
                if terms or self._checked(english):
                    known[run.start] = _Part(english, terms)
                    free.difference_update(run)
        for is_free, places in groupby(range(name.start, name.stop), free.__contains__):
            if is_free and (left := [place for place in places if words[place].key]):
                known[left[0]] = _Part(text[words[left[0]].start : words[left[-1]].stop], [])
        return [known[start] for start in sorted(known)]

    def _spell(self, english: str, parts: list[_Part], kind: str) -> list[Spelling]:
        key = self.model.direction.spelling_key
        rejected = self.model.memory.rejected.get(self.model.key(english), ())
        dot = BETWEEN_NAMES.get(self.model.target_script)
        joiner = " " if dot is None else dot if kind == PERSON else ""
        wanted = self.top + len(rejected)
        whole = self._spell_part(parts[0], wanted, joiner)
        for part in parts[1:]:
            more = self._spell_part(part, wanted, joiner)
            joined = [_joined(a, b, joiner) for b in more for a in whole]
            whole = heapq.nlargest(wanted, joined, lambda s: s.confidence)
        # A lead's own term stands, whoever has rejected it as a transliteration.
        kept = [s for s in whole if s.sources == (GLOSSARY,) or key(s.spelling) not in rejected]
        return kept[: self.top]

    def _spell_part(self, part: _Part, top: int, joiner: str) -> list[Spelling]:
        if not fold_english(part.english) and not part.terms:  # a number
            return [Spelling(part.english, 1.0, ())]
        key = self.model.alphabet.key
        found = {key(term): Spelling(term, 1 / len(part.terms), (GLOSSARY,)) for term in part.terms}
        checked = set(map(key, self._checked(part.english)))
        for text, confidence in self.model.transliterate(part.english, top):
            source = CHECKED if key(text) in checked else MODEL
            spelt = text.replace(" ", joiner) if source == MODEL else text
            # Beside the glossary's terms, others are only there to be looked at.
            found.setdefault(key(spelt), Spelling(spelt, confidence * (not part.terms), (source,)))
        return list(found.values())

    def _checked(self, english: str) -> Sequence[str]:
        return self.model.memory.given.get(self.model.key(english), ())


def _joined(first: Spelling, second: Spelling, joiner: str) -> Spelling:
    return Spelling(
        first.spelling + joiner + second.spelling,
        first.confidence * second.confidence,
        tuple(source for source in SOURCES if source in first.sources + second.sources),
    )
