"""Native names, taken apart in every likely way.

The plans of the speller cut a name at various places. An atom is what lies between two
neighbouring cuts of any plan, and a span is a word, piece or phrase: a stretch of atoms.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bootstrapping.linking.titles import MOST_WORDS, words_in
from bootstrapping.model import Model
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.parts import Kind, Name, Part
from bootstrapping.whole_names.plans import Plan

# From a word as it is written, to other forms that it may be an inflection of.
BaseForms = Callable[[str], Iterable[str]]
Place = tuple[int, int]  # a part of the name, and a position in its key

MOST_ATOMS = 62  # so that a set of them is one number
_UNPLANNED = 0.02  # the chance of a whole word that every plan cuts, or of a base form


class Span(NamedTuple):
    part: Part
    start: int  # in atoms
    stop: int
    probability: float


class Atom(NamedTuple):
    word: int  # the span of the whole word that it lies in
    share: float  # of that word
    dropped: float  # the chance that the pairs leave the word out
    is_middle: bool


class Mention(NamedTuple):
    spans: list[Span]  # the whole words first
    atoms: list[Atom]
    plans: list[list[int]]  # as spans, the likeliest first
    added: list[str]  # English words that the pairs add to such names


def mentions_of(
    texts: Sequence[str], model: Model, base_forms: BaseForms | None = None
) -> list[Mention]:
    parser = model.direction.parsers[0]
    parsed = (parser.parse(text if len(text) <= MAX_NAME_LENGTH else "") for text in texts)
    names = [Name(parts[:MOST_WORDS], gaps[: MOST_WORDS + 1]) for parts, gaps in parsed]
    planner, found = model.speller.planner(names), []
    for name in names:
        if not name.parts:
            found.append(Mention([], [], [], []))
            continue
        mention = _mention(name, planner.plans(name))
        if name.parts[1:] and (key := name.key(0, len(name.parts))) in model.memory.given:
            whole = Part(Kind.PHRASE, name.written(), key)
            mention.plans.insert(0, [len(mention.spans)])
            mention.spans.append(Span(whole, 0, len(mention.atoms), 1.0))
        if not model.speller.conventions.leaves_words_alone:
            first, *_, last = model.speller.conventions.separators(name)
            mention.added.extend(word for _, text in first + last for word in words_in(text))
        if base_forms:
            mention.spans.extend(
                span._replace(part=parser.word(form), probability=_UNPLANNED)
                for span in mention.spans[: len(name.parts)]
                if span.part.kind is Kind.WORD
                for form in base_forms(span.part.text)
                if parser.reads(form)
            )
        found.append(mention)
    return found


def _mention(name: Name, plans: list[Plan]) -> Mention:
    size = len(name.parts)
    placed = [list(_placed(plan)) for plan in plans]
    cuts = {(at, 0) for at in range(size + 1)}
    cuts.update(start for steps in placed for _, start, _ in steps)
    if len(cuts) > MOST_ATOMS:
        return _mention(name, plans[:-1])
    numbers = {place: number for number, place in enumerate(sorted(cuts))}
    total = sum(plan.probability for plan in plans)
    chances = {(part, (at, 0), (at + 1, 0)): 0.0 for at, part in enumerate(name.parts)}
    dropped = defaultdict[int, float](float)
    for plan, steps in zip(plans, placed, strict=True):
        for step in steps:
            chances[step] = chances.get(step, 0.0) + plan.probability / total
        kept = {at for step in plan.steps for at in range(step.start, step.stop)}
        for at in set(range(size)) - kept:
            dropped[at] += plan.probability / total
    spans = [
        Span(part, numbers[start], numbers[stop], max(chance, _UNPLANNED))
        for (part, start, stop), chance in chances.items()
    ]
    atoms = []
    for (at, start), (_, stop) in pairwise(numbers):
        length = len(name.parts[at].key) or 1
        atoms.append(Atom(at, ((stop or length) - start) / length, dropped[at], 0 < at < size - 1))
    rows = {step: row for row, step in enumerate(chances)}
    as_spans = [[rows[step] for step in steps] for steps in placed]
    words = list(range(size))
    return Mention(spans, atoms, as_spans + [words] * (words not in as_spans), [])


def _placed(plan: Plan) -> Iterator[tuple[Part, Place, Place]]:
    position = 0
    for step, following in zip(plan.steps, [*plan.steps[1:], None], strict=True):
        start = (step.start, position)
        goes_on = following and following.start == step.start
        position = position + len(step.part.key) if goes_on else 0
        yield step.part, start, (step.start, position) if goes_on else (step.stop, 0)
