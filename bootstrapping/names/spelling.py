"""Spell names with a model that has been told of the glossary, and say where each came from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bootstrapping.model import Model
from bootstrapping.names.glossary import Glossary
from bootstrapping.names.place_names import is_a_town, usual_name
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.entity_types import ORGANISATION, PERSON, PLACE
from bootstrapping.whole_names.plans import GIVEN_CONFIDENCE
from bootstrapping.whole_names.punctuation import BETWEEN_NAMES
from bootstrapping.whole_names.speller import NameHypothesis

GLOSSARY, CHECKED, GAZETTEER, MODEL = SOURCES = ("glossary", "checked", "gazetteer", "model")
_LONGEST_PHRASE = 8  # in parts, inside a longer name


@dataclass(frozen=True)
class Spelling:
    spelling: str
    confidence: float
    sources: tuple[str, ...]  # several where the name was put together from parts


class Spelt(NamedTuple):
    spellings: list[Spelling]  # best first
    # Without the glossary, where its term may mean something else: a person called Jordan.
    other_reading: Spelling | None


def spell_names(
    names: Sequence[tuple[str, str]], model: Model, glossary: Glossary, top: int = 1
) -> list[Spelt]:
    """Each name comes with its type, which may be empty."""
    distinct = list(dict.fromkeys(names))
    phrases = {name: list(_phrases(name, model)) for name, _ in distinct}
    terms = {
        phrase: spellings
        for some in (phrases.values() if len(glossary) else ())
        for phrase in some
        if (spellings := glossary.spellings(phrase, model))
    }
    found = _spell(distinct, _told(model, terms), phrases, terms, top)
    doubtful = [
        (name, kind)
        for (name, kind), spellings in found.items()
        if kind == PERSON and spellings and GLOSSARY in spellings[0].sources
        if not (name in terms and " " in name)  # A full name is that person's.
    ]
    others = {
        (name, kind): plain[0]
        for (name, kind), plain in _spell(doubtful, model, phrases, {}, 1).items()
        if plain and plain[0].spelling not in (found[name, kind][0].spelling, *terms.get(name, ()))
    }
    return [Spelt(found[name], others.get(name)) for name in names]


def _phrases(name: str, model: Model) -> Iterator[str]:
    """The name, and each run of its parts."""
    yield name
    parsed = model.direction.parsers[0].parse(name[:MAX_NAME_LENGTH])
    for start in range(count := len(parsed.parts)):
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, count) + 1):
            if stop - start < count:
                yield parsed.written(start, stop)


def _told(model: Model, terms: Mapping[str, list[str]]) -> Model:
    """The terms become accepted pairs, ahead of people's own. A lead's term stands, whoever has
    rejected it as a transliteration."""
    if not terms:
        return model
    memory, direction = model.memory, model.direction
    accepted, rejected = [], []
    for name, spellings in terms.items():
        key, saved = model.key(name), set(map(direction.spelling_key, spellings))
        # Inside a longer name spellings compete by their counts, and the first term must win.
        uses = sum(sum(places.values()) for places in memory.counts.get(key, {}).values())
        others = dict.fromkeys([*spellings, *memory.given.get(key, ())])
        accepted += [(name, each) for each in [spellings[0]] * (2 + int(uses)) + [*others]]
        rejected += [(name, each) for each in memory.rejected.get(key, ()) if each not in saved]
    told = model.with_verdicts(direction.turned(accepted), direction.turned(rejected), about=terms)
    # A term holds only as a whole: the words of a translation say nothing of other names.
    whole = replace(told.memory, phrases=memory.phrases, reordered=memory.reordered)
    return replace(told, speller=replace(told.speller, memory=whole))


def _spell(
    names: Sequence[tuple[str, str]],
    model: Model,
    phrases: Mapping[str, list[str]],
    terms: Mapping[str, list[str]],
    top: int,
) -> dict[tuple[str, str], list[Spelling]]:
    found, given = {}, model.memory.given
    dot = BETWEEN_NAMES.get(model.target_script, "")
    for (name, kind), some in zip(names, model.hypotheses([n for n, _ in names], top), strict=True):
        saved = {text: CHECKED for p in phrases[name] for text in given.get(model.key(p), ())}
        saved |= {text: GLOSSARY for p in phrases[name] for text in terms.get(p, ())}
        is_person = kind == PERSON or not (kind or (dot and is_a_town(name, model)))
        spellings = [_sourced(each, saved, "" if is_person else dot) for each in some]
        if kind == ORGANISATION and name.isupper() and not saved:
            spellings = [replace(each, spelling=each.spelling.upper()) for each in spellings]
        if not some:  # such as BBC, to a model that reads another script
            spellings = [Spelling(t, GIVEN_CONFIDENCE, (GLOSSARY,)) for t in terms.get(name, ())]
        if kind == PLACE and model.key(name) not in given:
            spellings = _with_usual_name(name, model, spellings)
        distinct: dict[str, Spelling] = {}
        for each in spellings:
            distinct.setdefault(each.spelling, each)
        found[name, kind] = list(distinct.values())[:top]
    return found


def _sourced(guess: NameHypothesis, saved: Mapping[str, str], dot: str) -> Spelling:
    """A term keeps its capitals. The `dot` of a person's name stays only where people wrote it."""
    text, sources = guess.spelling, {MODEL} if guess.words else set()
    pieces, done = [], 0
    folded = text.lower() if len(text.lower()) == len(text) else text
    longest_first = sorted(saved, key=lambda each: (-len(each), saved[each] != GLOSSARY))
    for at in range(len(text) if saved else 0):
        fitting = (each for each in longest_first if _stands_at(each.lower(), folded, at))
        if at >= done and (own := next(fitting, "")):
            is_exact = saved[own] == GLOSSARY and not own.islower()
            stop = at + len(own)
            pieces += [text[done:at].replace(dot, ""), own if is_exact else text[at:stop]]
            sources.add(saved[own])
            done = stop
    text = "".join(pieces) + text[done:].replace(dot, "")
    return Spelling(text, guess.confidence, tuple(s for s in SOURCES if s in sources) or (MODEL,))


def _stands_at(part: str, text: str, at: int) -> bool:
    """As whole words, where the script has capitals to show them."""
    sides = text[max(at - 1, 0) : at], text[at + len(part) : at + len(part) + 1]
    return text.startswith(part, at) and not any(map(str.islower, sides))


def _with_usual_name(name: str, model: Model, guesses: list[Spelling]) -> list[Spelling]:
    """A country or a city is called what it is called: Armenia, and not Hayastan."""
    usual = usual_name(name, model)
    rejected = model.memory.rejected.get(model.key(name), ())
    if not usual or model.direction.spelling_key(usual) in rejected:
        return guesses
    rest = [replace(each, confidence=each.confidence * (1 - GIVEN_CONFIDENCE)) for each in guesses]
    return [Spelling(usual, GIVEN_CONFIDENCE, (GAZETTEER,)), *rest]
