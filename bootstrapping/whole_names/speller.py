"""Parse a name, spell its parts and put it together again: one path for both directions."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

from bootstrapping.decoding.decoder import Hypothesis
from bootstrapping.symbols.direction import Direction
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.parts import INSIDE, Kind, Name, Part
from bootstrapping.whole_names.casing import Casing, Role, role_of
from bootstrapping.whole_names.conventions import Choices, Conventions
from bootstrapping.whole_names.memory import FIRST, Memory
from bootstrapping.whole_names.options import Option, Options, WordGuesser
from bootstrapping.whole_names.plans import GIVEN_CONFIDENCE, Plan, Planner
from bootstrapping.whole_names.segmenter import Pieces, Segmenter

UNCALIBRATED = (0.0, 1.0)
_TRIES = 50  # derivations looked at beyond those wanted, since some are rejected or repeat


class NameHypothesis(NamedTuple):
    spelling: str
    confidence: float
    # The words that the decoder spelt, each with its guess.
    words: Sequence[tuple[str, Hypothesis]] = ()

    @classmethod
    def from_json(cls, fields: list[Any]) -> "NameHypothesis":
        spelling, confidence, words = fields
        return cls(spelling, confidence, [(word, Hypothesis(*guess)) for word, guess in words])

    @property
    def is_listed(self) -> bool:
        """Whether the dictionary has each word that no person has spelt."""
        return all(guess.is_listed for _, guess in self.words)

    @property
    def score(self) -> float:
        return sum(guess.score for _, guess in self.words)

    @property
    def letters(self) -> int:
        return sum(sign not in " -'." for sign in self.spelling)


# Hypothesis(...) without its constructor, which in a large batch costs more than the ranking.
_hypothesis = partial(tuple.__new__, NameHypothesis)


class _Layout(NamedTuple):
    """A plan with its groups in one order, and the choices that remain."""

    probability: float
    plan: Plan
    groups: list[range]
    separators: list[Choices]
    options: list[list[Option]]


@dataclass(frozen=True)
class Speller:
    memory: Memory
    conventions: Conventions
    segmenter: Segmenter | None
    casing: Casing
    # A product of many estimates is too sure or too modest: the offset and slope of its log odds.
    calibration: Sequence[float] = UNCALIBRATED

    @property
    def direction(self) -> Direction:
        return self.conventions.direction

    def spell(
        self, texts: Sequence[str], guess: WordGuesser, top: int
    ) -> list[list[NameHypothesis]]:
        """Each name's likeliest spellings; none if it has nothing in the model's script."""
        parser = self.direction.parsers[0]
        readable = (
            t for t in dict.fromkeys(texts) if len(t) <= MAX_NAME_LENGTH and parser.reads(t)
        )
        names = {text: name for text in readable if (name := parser.parse(text)).parts}
        planner = self.planner(names.values())
        plans = {t: planner.plans(name) for t, name in names.items() if not self.is_one_word(name)}
        parts = [part for some in plans.values() for plan in some for part in plan.name.parts]
        parts += [name.parts[0] for text, name in names.items() if text not in plans]
        options = Options(self.memory, self.conventions, self.casing, parts, guess, top)

        results = {}
        for text, name in names.items():
            if text in plans:
                key = parser.orthography.key(text)
                found = self._calibrated(self._search(name, plans[text], options, top))
            else:
                key = name.parts[0].key
                found = self._of_one_word(name.parts[0], options, top)
            given = self.memory.given.get(key)
            results[text] = self._given_first(name, given, found)[:top] if given else found
        return [results.get(text, []) for text in texts]

    def planner(self, names: Iterable[Name]) -> Planner:
        return Planner(self.memory, self.conventions, self._cuts(names))

    def is_one_word(self, name: Name) -> bool:
        """Whether there is nothing to put together."""
        is_bare = name.separators == ("", "") and name.parts[0].kind is Kind.WORD
        return is_bare and not self.segmenter and self.conventions.leaves_words_alone

    def _of_one_word(self, part: Part, options: Options, top: int) -> list[NameHypothesis]:
        if guesses := options.plain_guesses(part):
            write, key = self.casing.word, part.key
            return [
                _hypothesis((write(g.spelling), g.confidence, ((key, g),))) for g in guesses[:top]
            ]
        return [
            NameHypothesis(_capitalised(text), p, ((part.key, guess),) if guess else ())
            for p, text, guess in options.of(part, FIRST, Role.WORD)[:top]
        ]

    def _cuts(self, names: Iterable[Name]) -> dict[str, list[tuple[float, Pieces]]]:
        if not self.segmenter:
            return {}
        words = list(
            {part.key: 0 for name in names for part in name.parts if part.kind is Kind.WORD}
        )
        return dict(zip(words, self.segmenter.cut(words), strict=True))

    def _search(
        self, name: Name, plans: list[Plan], options: Options, top: int
    ) -> list[NameHypothesis]:
        layouts = [layout for plan in plans for layout in self._layouts(name, plan, options)]
        refusals = list(self._refusals(name)) if self.memory.rejected else []
        found: dict[str, NameHypothesis] = {}
        for probability, layout, picks in islice(_best_first(layouts), top + _TRIES):
            separators = [
                some[pick][1] for some, pick in zip(layout.separators, picks, strict=False)
            ]
            chosen = [
                some[pick]
                for some, pick in zip(layout.options, picks[len(separators) :], strict=True)
            ]
            pieces = self._pieces(layout, separators, chosen)
            spelling = _joined([text for _, *texts in pieces for text in texts], separators[-1])
            if refusals and self._is_refused(layout.plan, pieces, spelling, refusals):
                continue
            parts = layout.plan.name.parts
            words = [(p.key, o.guess) for p, o in zip(parts, chosen, strict=True) if o.guess]
            key = self.direction.spelling_key(spelling) if top > 1 else ""
            found.setdefault(key, NameHypothesis(spelling, probability, words))
            if len(found) == top:
                break
        return list(found.values())

    def _layouts(self, whole: Name, plan: Plan, options: Options) -> Iterator[_Layout]:
        name = plan.name
        separators = self.conventions.separators(name)
        likeliest = [some[0][1] for some in separators]
        found = [
            options.of(
                part,
                (" " if " " in likeliest[at] else likeliest[at]) if at else FIRST,
                Role.PIECE
                if INSIDE in name.separators[at : at + 2]
                else role_of(whole, step.start),
            )
            for at, (part, step) in enumerate(zip(name.parts, plan.steps, strict=True))
        ]
        if all(found):
            for share, groups in self.conventions.orders(name, likeliest):
                yield _Layout(plan.probability * share, plan, groups, separators, found)

    def _pieces(
        self, layout: _Layout, separators: list[str], chosen: list[Option]
    ) -> list[tuple[int, str, str]]:
        """In the order of the spelling: each part's place, the separator before it, its text."""
        name, pieces = layout.plan.name, []
        slots = sorted(group.start for group in layout.groups)
        for slot, group in zip(slots, layout.groups, strict=True):
            for at in group:
                gap = slot if at == group.start else at
                source, separator, text = name.separators[gap], separators[gap], chosen[at].text
                if not gap:
                    text = _capitalised(text) if name.parts[at].is_spelt else text
                elif self._is_lower(name, at, source, separator):
                    text = text[0].lower() + text[1:] if not text[1:].isupper() else text
                pieces.append((at, separator, text))
        return pieces

    def _is_lower(self, name: Name, at: int, source: str, separator: str) -> bool:
        part, before = name.parts[at], name.parts[at - 1]
        if part.kind is not Kind.WORD or before.dot or part.dot or " " in separator:
            return False
        is_cased = part.text[0].isupper() and not part.text.isupper()
        return not (is_cased and separator) and self.conventions.is_lower_after(source, separator)

    def _refusals(self, name: Name) -> Iterator[tuple[range, Sequence[str]]]:
        """The stretches of the name that have rejected spellings."""
        for start in range(len(name.parts)):
            for stop in range(start + 1, len(name.parts) + 1):
                if refused := self.memory.rejected.get(name.key(start, stop)):
                    yield range(start, stop), refused

    def _is_refused(
        self,
        plan: Plan,
        pieces: list[tuple[int, str, str]],
        spelling: str,
        refusals: list[tuple[range, Sequence[str]]],
    ) -> bool:
        for stretch, refused in refusals:
            own = [
                text
                for at, *texts in pieces
                if stretch.start <= plan.steps[at].start and plan.steps[at].stop <= stretch.stop
                for text in texts
            ]
            texts = {"".join(own[1:])} | ({spelling} if len(own) == 2 * len(pieces) else set())
            if any(self.direction.spelling_key(text) in refused for text in texts):
                return True
        return False

    def _calibrated(self, found: list[NameHypothesis]) -> list[NameHypothesis]:
        if not found:
            return found
        offset, slope = self.calibration
        raw = min(max(found[0].confidence, 1e-12), 1 - 1e-6)
        first = 1 / (1 + math.exp(-offset - slope * math.log(raw / (1 - raw))))
        others = min(first / raw, (1 - first) / (1 - raw))
        return [
            each._replace(confidence=each.confidence * others if rank else first)
            for rank, each in enumerate(found)
        ]

    def _given_first(
        self, name: Name, given: Sequence[str], found: list[NameHypothesis]
    ) -> list[NameHypothesis]:
        key, source = self.direction.spelling_key, Part(Kind.PHRASE, name.written(), "")
        typed = {key(text): text for text in (self.casing.typed(each, source) for each in given)}
        share = GIVEN_CONFIDENCE / len(typed)
        first = [
            NameHypothesis(_capitalised(t) if t.islower() else t, share) for t in typed.values()
        ]
        rest = [each for each in found if key(each.spelling) not in typed]
        scale = (1 - GIVEN_CONFIDENCE) / max(sum(each.confidence for each in rest), 1.0)
        return first + [each._replace(confidence=scale * each.confidence) for each in rest]


def _capitalised(text: str) -> str:
    return text[:1].title() + text[1:]


def _joined(texts: list[str], end: str) -> str:
    """Of separators and parts in turn. A part may bring its own bracket or full stop."""
    whole = ""
    for text in (*texts, end):
        is_doubled = text[:1] == whole[-1:] and not text[:1].isalnum() and text[:1] in '()."'
        whole += text[1:] if is_doubled else text
    return whole


def _best_first(layouts: list[_Layout]) -> Iterator[tuple[float, _Layout, tuple[int, ...]]]:
    """Every way to pick one choice in each slot of a layout, the likeliest first."""
    numbers = count()
    heap = []
    for layout in layouts:
        slots: list[Sequence[tuple[float, ...]]] = [*layout.separators, *layout.options]  # type: ignore[list-item]
        probability = layout.probability * math.prod(slot[0][0] for slot in slots)
        heap.append((-probability, next(numbers), layout, slots, (0,) * len(slots), 0))
    heapq.heapify(heap)
    while heap:
        negative, _, layout, slots, picks, fixed = heapq.heappop(heap)
        yield -negative, layout, picks
        # Only slots from the last one changed, so that each combination is reached once.
        for at in range(fixed, len(slots)):
            slot, pick = slots[at], picks[at]
            if pick + 1 < len(slot) and slot[pick][0]:
                following = (*picks[:at], pick + 1, *picks[at + 1 :])
                lower = negative * slot[pick + 1][0] / slot[pick][0]
                heapq.heappush(heap, (lower, next(numbers), layout, slots, following, at))
