"""The ways to write one part of a name, from what people said and what the decoder guesses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from bootstrapping.decoding.decoder import Hypothesis
from bootstrapping.text.numerals import in_digits, with_zero
from bootstrapping.text.parts import Kind, Part
from bootstrapping.text.scripts import LATIN
from bootstrapping.whole_names import initials
from bootstrapping.whole_names.casing import Casing, Role
from bootstrapping.whole_names.conventions import Conventions, smoothed
from bootstrapping.whole_names.memory import DROPPED, Memory
from bootstrapping.whole_names.plans import GIVEN_CONFIDENCE
from bootstrapping.whole_names.punctuation import BETWEEN_NAMES

WordGuesser = Callable[[list[str]], Mapping[str, list[Hypothesis]]]

# How many examples the decoder's guess is worth: under one, so that a person's spelling wins.
_STRENGTH_OF_A_GUESS = 0.8
_STRENGTH_OF_OTHER_PLACES = 2.0
_UNREADABLE, _INITIAL = 0.2, 0.9  # as probabilities
_GUESSES_FOR_A_LETTER = 4
_REMEMBERED_WORDS = 20_000


def remembering(guess: WordGuesser) -> WordGuesser:
    """For a stream of batches. It keeps the first words, among which the common ones will be."""
    known: dict[str, list[Hypothesis]] = {}

    def guess_once(words: list[str]) -> Mapping[str, list[Hypothesis]]:
        found = {word: known[word] for word in words if word in known}
        new = guess([word for word in words if word not in found])
        if len(known) < _REMEMBERED_WORDS:
            known.update(new)
        return {**found, **new}

    return guess_once


class Option(NamedTuple):
    probability: float
    text: str  # with its capitals and its full stop
    guess: Hypothesis | None = None  # unless a person said it, or it is carried over


class Options:
    """Of these parts, for one batch of names."""

    def __init__(
        self,
        memory: Memory,
        conventions: Conventions,
        casing: Casing,
        parts: Iterable[Part],
        guess: WordGuesser,
        top: int,
    ) -> None:
        self._most = None if memory.rejected else top  # a rejection may rule out any of them
        self.memory, self.conventions, self.casing = memory, conventions, casing
        self._direction = direction = conventions.direction
        self._writes_english = direction.alphabet.script == LATIN
        native = direction.script if self._writes_english else direction.alphabet.script
        self._initials = initials.usual_style(native)
        if direction.script == LATIN:
            self._initials = self.conventions.usual("initials", self._initials)
        self._found: dict[tuple[Part, str, Role], list[Option]] = {}
        self._guesses = guess(
            list({w: 0 for part in dict.fromkeys(parts) for w in self._words(part)})
        )

    def _words(self, part: Part) -> Sequence[str]:
        if part.kind is not Kind.WORD:
            return ()
        return initials.NAMES.get(part.key, ()) if self._is_named(part) else (part.key,)

    def of(self, part: Part, place: str, role: Role) -> list[Option]:
        """Best first. What was given for a word holds where it is whole, not a piece of another."""
        if (found := self._found.get((part, place, role))) is None:
            found = self._found[part, place, role] = self._of(part, place, role)
        return found

    def plain_guesses(self, part: Part) -> list[Hypothesis] | None:
        """The decoder's, if they are all that there is to say about this word."""
        key, memory = part.key, self.memory
        is_known = key in memory.counts or key in memory.given or key in memory.rejected
        return None if is_known or part.dot or not key[1:] else self._guesses.get(key)

    def _guessed(self, part: Part, role: Role, most: int | None = None) -> list[Option]:
        guesses = [g for word in self._words(part) for g in self._guesses.get(word, ())]
        if part.kind is Kind.NUMBER:
            number = with_zero(in_digits(part.text), self.conventions.usual("zero", "0"))
            return [Option(1.0, number + part.dot)]
        if part.kind is Kind.CARRIED:
            return [Option(1.0, part.text + part.dot)]
        if part.kind is Kind.PHRASE:
            return []
        if not guesses:
            return [Option(_UNREADABLE, part.text + part.dot)]
        if initial := self._initial(part, guesses):
            return [Option(_INITIAL, initial)]
        if role is Role.ACRONYM:
            return [Option(_INITIAL, self.casing.guess(_most_literal(guesses), role) + part.dot)]
        return [
            Option(g.confidence, self.casing.guess(g.spelling, role) + part.dot, g)
            for g in guesses[:most]
        ]

    def _of(self, part: Part, place: str, role: Role) -> list[Option]:
        memory, key = self.memory, self._direction.spelling_key
        is_whole = role is not Role.PIECE
        given = memory.given.get(part.key, ())
        # An abbreviation that people have spelt shows whether its full stop stays.
        dot = "" if part.key + part.dot in memory.counts else part.dot
        counts = dict(memory.counts.get(part.key + part.dot) or memory.counts.get(part.key, {}))
        counts.pop(DROPPED, None)
        refused = memory.rejected.get(part.key, ()) if is_whole else ()
        if not (counts or given or refused):
            return self._guessed(part, role, self._most)
        options = self._guessed(part, role)

        def written(typed: str) -> str:
            text = self.casing.typed(typed, part)
            return text if text.endswith(dot) else text + dot

        forms, anywhere, here = (defaultdict[str, float](float) for _ in range(3))
        for typed, places in chain(counts.items(), ((typed, {"": 1.0}) for typed in given)):
            text = written(typed)
            forms[text] += sum(places.values())
            anywhere[key(text)] += sum(places.values())
            here[key(text)] += places.get(place, 0)
        found = {key(option.text): option for option in reversed(options)}
        shares = {spelling: option.probability for spelling, option in found.items()}
        shares = smoothed(anywhere, shares, _STRENGTH_OF_A_GUESS if options else 1e-9)
        shares = smoothed(here, shares, _STRENGTH_OF_OTHER_PLACES)
        said = sorted(forms, key=lambda text: -forms[text])
        if given and is_whole:
            said = [*map(written, given), *said]
            chosen = {key(text): anywhere[key(text)] for text in said[: len(given)]}
            shares = smoothed(chosen, shares, sum(chosen.values()) * (1 / GIVEN_CONFIDENCE - 1))
        found |= {key(text): Option(0, text) for text in reversed(said)}
        ranked = sorted(shares.keys() - set(refused), key=lambda each: (-shares[each], each))
        return [found[each]._replace(probability=shares[each]) for each in ranked]

    def _is_english_initial(self, part: Part) -> bool:
        return self._direction.script == LATIN and initials.is_initial(part)

    def _is_named(self, part: Part) -> bool:
        return self._initials == initials.NAME and self._is_english_initial(part)

    def _initial(self, part: Part, guesses: list[Hypothesis]) -> str:
        """The part as an initial, if it is one."""
        if self._writes_english and part.dot and self._initials == initials.NAME:
            spellings = (guess.spelling for guess in guesses[:_GUESSES_FOR_A_LETTER])
            if letters := initials.letters_named(spellings):
                return letters[0].upper() + part.dot
        if not initials.is_initial(part):
            return ""
        dot = "" if self._direction.alphabet.script in BETWEEN_NAMES else part.dot
        if self._is_english_initial(part) and self._initials == initials.KEPT:
            return part.text.upper() + dot
        if self._is_named(part):
            return initials.nearest_name(part.key, (guess[:2] for guess in guesses)) + dot
        return self.casing.word(_most_literal(guesses)) + dot


def _most_literal(guesses: list[Hypothesis]) -> str:
    """The reading that the dictionary has not drawn towards a word."""
    return max(guesses, key=lambda guess: guess.score).spelling
