"""Find the names in a text, type them, spell them and link them, in one call."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain, islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bootstrapping.errors import InputError
from bootstrapping.model import Model
from bootstrapping.names.evidence import Passage
from bootstrapping.names.glossary import Glossary
from bootstrapping.names.known import Gazetteer, gazetteer
from bootstrapping.names.ranking import Ranking, rank
from bootstrapping.names.saved import Saved
from bootstrapping.names.spans import Found, Line
from bootstrapping.names.spelling import GAZETTEER, GLOSSARY, Spelling, spell_names
from bootstrapping.names.surveying import survey
from bootstrapping.names.teaching import teach
from bootstrapping.names.tokens import Token, tokens_of
from bootstrapping.names.usage import Usage
from bootstrapping.runtime.parallel import batched
from bootstrapping.runtime.progress import Listener
from bootstrapping.tagging.embeddings.corpus import Corpus, Text
from bootstrapping.tagging.recognisers import Recogniser, name_spans
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import in_script, is_unspaced, main_script, script_name
from bootstrapping.text.words import tokens

Title = tuple[str, float]  # with its score
# Each mention's titles, best first, as `Linker.link_all` gives them.
Link = Callable[[list[str]], Iterable[Sequence[Title]]]

_CHARACTERS_AT_ONCE = 200_000
_MENTIONS_AT_ONCE = 1_000
_ENOUGH_TO_LEARN_FROM = 1_500  # words
# So that marking many texts with one ranking trains one tagger.
_taught = WeakKeyDictionary[Ranking, Ranking]()


class MarkedName(NamedTuple):
    start: int  # in the text as given
    stop: int
    text: str
    base: str
    type: str
    spelling: str  # of the base; empty if the model has none
    confidence: float  # in the spelling
    sources: tuple[str, ...]
    other_reading: Spelling | None
    titles: Sequence[Title]


class Marker:
    """It learns nothing from the texts that it marks, so it can serve a web request."""

    def __init__(
        self,
        model: Model,
        ranking: Ranking | None = None,
        recogniser: Recogniser | None = None,
        *,
        glossary: Glossary | None = None,
        verdicts: Mapping[str, bool] | None = None,
        types: Mapping[str, str] | None = None,
    ) -> None:
        """`verdicts` and `types` are as for `rank`. A recogniser finds the names in our place."""
        model.require_english("Finding names")
        self.model, self.ranking, self.recogniser = model, ranking, recogniser
        said = {model.key(word): is_name for word, is_name in (verdicts or {}).items()}
        self._saved = Saved(
            model,
            glossary or Glossary(),
            (ranking.verdicts if ranking else {}) | said,
            {model.key(name): kind for name, kind in (types or {}).items()},
        )
        self._known = gazetteer(model.script, model.direction.orthography)

    def taught(self, progress: Listener | None = None) -> Ranking:
        """Its ranking, with a tagger that has learnt from the ranking's own text."""
        assert self.ranking
        tagger = teach(self.ranking, self._saved, self._usage([]), progress)
        return replace(self.ranking, tagger=tagger)

    def mark(self, text: str, link: Link | None = None) -> list[MarkedName]:
        return self.mark_all([text], link)[0]

    def mark_all(self, texts: Sequence[str], link: Link | None = None) -> list[list[MarkedName]]:
        cut = [text.splitlines(keepends=True) for text in texts]
        found = self.mark_lines(chain.from_iterable(cut), link)

        def of_a_text(lines: list[str]) -> Iterator[MarkedName]:
            offsets = accumulate(map(len, lines), initial=0)
            for some, at in zip(islice(found, len(lines)), offsets, strict=False):
                yield from (n._replace(start=n.start + at, stop=n.stop + at) for n in some)

        return [list(of_a_text(lines)) for lines in cut]

    def mark_lines(
        self, lines: Iterable[str], link: Link | None = None
    ) -> Iterator[list[MarkedName]]:
        """Each line's names. Streams."""
        if not self.recogniser:
            require_spaces(self.model.script)
        for batch in batched_lines(lines, _CHARACTERS_AT_ONCE):
            found = self._find(batch)
            names = [(each.base, each.type) for some in found for each in some]
            spelt = dict(zip(names, self._spell(names, link), strict=True))
            for line, some in zip(batch, found, strict=True):
                yield [
                    MarkedName(start, stop, line[start:stop], base, kind, *spelt[base, kind])
                    for start, stop, base, kind in some
                ]

    def link(self, mentions: Iterable[str], link: Link) -> Iterator[list[Title]]:
        """Each mention's titles, by the mention, its base, and what that is called in English."""
        for batch in batched(mentions, _MENTIONS_AT_ONCE):
            bases = self._bases(batch)
            forms = [[m, base, self._known_as(base)] for m, base in zip(batch, bases, strict=True)]
            yield from _linked(forms, link)

    def _find(self, lines: Sequence[str]) -> list[list[Found]]:
        cut = tokens_of(lines, self.model)
        if not self.recogniser:
            return [line.names() for line in self._judged(lines, cut)]
        tags = self.recogniser.tag([token.text for token in line] for line in cut if line)
        spans = (list(name_spans(some)) for some in tags)
        judged = zip(self._judged(lines, cut), cut, strict=True)
        return [line.names_among(next(spans)) if some else [] for line, some in judged]

    def _judged(self, lines: Sequence[str], cut: Sequence[Sequence[Token]]) -> Iterator[Line]:
        passage = Passage.of(cut, self._saved, self._usage(cut), self.ranking)
        judged = passage.judged(self.ranking.tagger if self.ranking else None)
        return (Line(a, b, self._saved, self._known) for a, b in zip(lines, judged, strict=True))

    def _usage(self, cut: Sequence[Sequence[Token]]) -> Usage:
        """The ranking's, or else that of the text in hand."""
        if self.ranking and not self.ranking.lists_names:
            return _usage_of(self.ranking, self._known)
        return Usage.of_tokens(self._known, list(chain.from_iterable(cut)))

    def _bases(self, mentions: Sequence[str]) -> list[str]:
        if is_unspaced(self.model.script):
            return list(mentions)
        texts = [mention[:MAX_NAME_LENGTH] for mention in mentions]
        cut = tokens_of(texts, self.model, are_names=True)
        passage = Passage.of(cut, self._saved, self._usage([]), None)
        return [
            Line(text, judged, self._saved, self._known).base(range(len(judged.tokens)))
            for text, judged in zip(texts, passage.judged(None), strict=True)
        ]

    def _known_as(self, base: str) -> str:
        terms = self._saved.glossary.spellings(base, self.model)
        place = self._known.places.get(self.model.key(base))
        return terms[0] if terms else place.english if place else ""

    def _spell(
        self, names: Sequence[tuple[str, str]], link: Link | None
    ) -> Iterator[tuple[str, float, tuple[str, ...], Spelling | None, Sequence[Title]]]:
        spelt = spell_names(names, self.model, self._saved.glossary)
        best = [some[0] if some else Spelling("", 0.0, ()) for some, _ in spelt]
        forms = [
            [base, each.spelling if {GLOSSARY, GAZETTEER} & {*each.sources} else ""]
            for (base, _), each in zip(names, best, strict=True)
        ]
        titles = _linked(forms, link) if link else [[]] * len(names)
        for each, (_, other), some in zip(best, spelt, titles, strict=True):
            yield each.spelling, each.confidence, each.sources, other, some


def mark_names(
    text: str,
    model: Model,
    ranking: Ranking | None = None,
    tagger: Recogniser | None = None,
    *,
    glossary: Glossary | None = None,
    link: Link | None = None,
    name: str = "The text",
) -> list[MarkedName]:
    """Learns what it is not given: a ranking from the text, and a tagger from the ranking."""
    require_script(text, model, name)
    if not tagger:
        require_spaces(model.script)
        if not ranking and (corpus := text_to_learn_from(text.splitlines(), model)):
            ranking = rank(survey(corpus, model), model.memory.given)
        if ranking and not ranking.tagger:
            if ranking not in _taught:
                _taught[ranking] = Marker(model, ranking, glossary=glossary).taught()
            ranking = _taught[ranking]
    return Marker(model, ranking, tagger, glossary=glossary).mark(text, link)


def require_spaces(script: str) -> None:
    if is_unspaced(script):
        raise InputError(
            f"The {script_name(script)} script has no spaces between words, "
            "so only a pretrained recogniser can mark its names."
        )


def require_script(text: str, model: Model, name: str) -> None:
    if not model.reads(text):
        found = main_script([text])
        raise InputError(
            f"{name} is in the {script_name(found)} script, "
            f"and the model reads {script_name(model.script)}."
            if found
            else f"{name} holds no words."
        )


def batched_lines(lines: Iterable[str], characters: int) -> Iterator[list[str]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        if (size := size + len(line) + 1) >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def text_to_learn_from(lines: Sequence[str], model: Model) -> Corpus | None:
    """None if it is too short to teach anything."""
    counts = Counter(chain.from_iterable(map(tokens, lines)))
    words = [(word, count) for word, count in counts.most_common() if in_script(word, model.script)]
    is_enough = sum(count for _, count in words) >= _ENOUGH_TO_LEARN_FROM
    return Corpus(words, Text.of_lines(lines)) if is_enough else None


@lru_cache(maxsize=4)
def _usage_of(ranking: Ranking, known: Gazetteer) -> Usage:
    return Usage(known, ranking.keys, ranking.words, ranking.counts.tolist())


def _linked(forms: Sequence[Sequence[str]], link: Link) -> list[list[Title]]:
    """For each name, the titles of all its forms, each with its best score."""
    distinct = list(dict.fromkeys(filter(None, chain.from_iterable(forms))))
    titles = dict(zip(distinct, link(distinct), strict=True))
    merged = []
    for some in forms:
        found = [titles[form] for form in some if form]
        best: dict[str, Title] = {}
        for title in sorted(chain.from_iterable(found), key=lambda title: -title[1]):
            best.setdefault(title[0], title)
        merged.append(list(best.values())[: max(map(len, found), default=0)])
    return merged
