"""A trained transliterator: whole names in, spellings out."""

import heapq
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from itertools import chain, repeat
from typing import ClassVar, NamedTuple, Self

from bootstrapping.alphabets.base import Alphabet
from bootstrapping.alphabets.english import ENGLISH
from bootstrapping.archive import Arrays, Document, Stored
from bootstrapping.decoder import Decoder, Guess
from bootstrapping.direction import Direction, Pairs
from bootstrapping.errors import InputError
from bootstrapping.explanation import Explanation, explain
from bootstrapping.homophones import homophones
from bootstrapping.parallel import batched, in_parallel
from bootstrapping.seeds import by_key
from bootstrapping.soundness import require
from bootstrapping.storage import decoder_from_parts, decoder_parts
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import in_script, script_name

MAX_ANSWERS = 100
_BATCH = 500
# What people gave for a name shares this much confidence; the model's own guesses get the rest.
_GIVEN_CONFIDENCE = 0.95
_letter_in_script = lru_cache(1 << 15)(in_script)
_word = re.compile(r"\d+|[^\d ]+")


class Answer(NamedTuple):
    spelling: str
    confidence: float


# Answer(...) without its constructor, which in a large batch costs more than the ranking.
_answer = partial(tuple.__new__, Answer)


@dataclass(frozen=True)
class Knowledge:
    """What people have said, by match key."""

    script: str  # the one that is read
    given: Mapping[str, Sequence[str]]  # spellings as they were typed
    rejected: Mapping[str, Sequence[str]]  # spellings as keys
    correspondences: Mapping[str, Sequence[tuple[str, float]]]

    def __post_init__(self) -> None:
        spellings = chain(*self.given.values(), *self.rejected.values())
        require(all(isinstance(text, str) for text in (self.script, *spellings)))


@dataclass(frozen=True)
class Model(Stored):
    decoder: Decoder
    knowledge: Knowledge

    kind: ClassVar = "an Onoma model"

    @property
    def direction(self) -> Direction:
        return self.decoder.ensemble.encoding.direction

    @property
    def alphabet(self) -> Alphabet:
        return self.direction.alphabet

    @property
    def is_reverse(self) -> bool:
        return self.direction.is_reverse

    @property
    def target_script(self) -> str:
        return self.alphabet.script

    def key(self, name: str) -> str:
        return self.direction.orthography.key(name)

    def require_english(self, task: str) -> None:
        if self.alphabet is not ENGLISH:
            script = script_name(self.target_script)
            raise InputError(f"{task} needs a model that writes English; this one writes {script}.")

    def transliterate(self, name: str, top: int = 1) -> list[Answer]:
        """The likeliest spellings, best first; none for a name in another script."""
        return self._answers([name], top)[0]

    def transliterate_all(self, names: Iterable[str], top: int = 1) -> Iterator[list[Answer]]:
        """Each name's spellings, in order. Streams, and uses every core."""
        if isinstance(names, Sequence) and len(names) <= _BATCH:  # not worth a thread
            return iter(self._answers(names, top) if names else [])
        batches = in_parallel(lambda batch: self._answers(batch, top), batched(names, _BATCH))
        return chain.from_iterable(batches)

    def explain(self, name: str, spelling: str | None = None) -> list[Explanation]:
        """For each word, its alignment and what raised or lowered this spelling or the best one."""
        words = self._words(self.key(name))
        spelling = spelling or next((answer.spelling for answer in self.transliterate(name)), "")
        spelt = self.alphabet.fold(spelling).split()
        words = [word for word in words if not word.isdigit()]
        if len(words) != len(spelt):
            words, spelt = ["".join(words)], ["".join(spelt)]
        pairs = zip(words, spelt, strict=True)
        return [
            explain(self.decoder, *pair)
            for pair in pairs
            if self.alphabet.spell(pair[1]) and self.reads(pair[0])
        ]

    def homophones(self, spelling: str, most: int = 5) -> list[str]:
        """Other ways to write a Chinese spelling with the same sounds and tones."""
        return homophones(self.direction, spelling, most)

    def correspondences(self) -> dict[str, list[tuple[str, float]]]:
        """How each letter was written in the training pairs, as (chunk, share), commonest first."""
        return {
            letter: [(chunk, share) for chunk, share in chunks]
            for letter, chunks in self.knowledge.correspondences.items()
        }

    def with_verdicts(self, accepted: Pairs, rejected: Pairs) -> "Model":
        """The same model, which now gives these pairs first and never gives those."""
        verdicts = map(self.direction.turned, (accepted, rejected))
        given, refused = by_key(self.direction.orthography, self.alphabet, *verdicts)
        return replace(self, knowledge=replace(self.knowledge, given=given, rejected=refused))

    def parts(self) -> tuple[Document, Arrays]:
        document, arrays = decoder_parts(self.decoder)
        return document | {"knowledge": asdict(self.knowledge)}, arrays

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        return cls(decoder_from_parts(document, arrays), Knowledge(**document["knowledge"]))

    def guess(self, keys: Sequence[str]) -> list[list[Guess]]:
        """The decoder's guesses for whole names, without those that people have rejected."""
        names = [self._words(key) for key in keys]
        guesses = self._guess_words({word: None for words in names for word in words})
        results, alphabet = [], self.alphabet
        for key, words in zip(keys, names, strict=True):
            if len(words) == 1:
                found = guesses.get(words[0], [])
            elif any(word in guesses for word in words):
                # Numbers and words of another script are carried over as they are.
                kept = [
                    guesses.get(word) or [(alphabet.carried(word), 1.0, True, 0.0)]
                    for word in words
                ]
                found = _combined(kept, " ")
            else:
                found = []
            if rejected := self.knowledge.rejected.get(key):
                found = [guess for guess in found if alphabet.key(guess[0]) not in rejected]
            results.append(found)
        return results

    def _answers(self, names: Sequence[str], top: int) -> list[list[Answer]]:
        to_key, as_name = self.direction.orthography.key, self.alphabet.as_name
        keys = [to_key(name) if len(name) <= MAX_NAME_LENGTH else "" for name in names]
        results = []
        recipe = self.decoder.recipe.offering(min(top, MAX_ANSWERS))
        widened = replace(self, decoder=replace(self.decoder, recipe=recipe))
        for key, guesses in zip(keys, widened.guess(keys), strict=True):
            if given := self.knowledge.given.get(key):
                results.append(_given_first(self.alphabet, given, guesses)[:top])
            else:
                results.append([_answer((as_name(g[0]), g[1])) for g in guesses[:top]])
        return results

    def _guess_words(self, words: Iterable[str]) -> dict[str, list[Guess]]:
        read = list(filter(self.reads, words))
        pieces = list(map(self.decoder.ensemble.encoding.pieces, read))
        guesses = iter(self.decoder.guess(list(chain.from_iterable(pieces))))
        return {
            word: _combined([next(guesses) for _ in some], "") if some[1:] else next(guesses)
            for word, some in zip(read, pieces, strict=True)
        }

    @staticmethod
    def _words(key: str) -> list[str]:
        return [key] if key.isalpha() else _word.findall(key)

    def reads(self, word: str) -> bool:
        """Whether the word has any letter of the model's script."""
        return any(map(_letter_in_script, word, repeat(self.knowledge.script)))


def _combined(parts: Sequence[list[Guess]], joiner: str) -> list[Guess]:
    """The likeliest ways to put together one guess from each part."""
    whole = parts[0]
    for part in parts[1:]:
        joined = {
            a[0] + joiner + b[0]: (a[1] * b[1], a[2] and b[2] and bool(joiner), a[3] + b[3])
            for a in reversed(whole)
            for b in reversed(part)
        }
        best = heapq.nlargest(max(len(whole), len(part)), joined, key=lambda text: joined[text][0])
        whole = [(text, *joined[text]) for text in best]
    return whole


def _given_first(alphabet: Alphabet, given: Sequence[str], guesses: list[Guess]) -> list[Answer]:
    typed = {alphabet.key(spelling): spelling for spelling in given}
    first = [
        Answer(
            alphabet.as_name(text.lower()) if text.islower() or text.isupper() else text,
            _GIVEN_CONFIDENCE / len(typed),
        )
        for text in typed.values()
    ]
    return first + [
        Answer(alphabet.as_name(guess[0]), (1 - _GIVEN_CONFIDENCE) * guess[1])
        for guess in guesses
        if alphabet.key(guess[0]) not in typed
    ]
