"""A trained transliterator: whole names in, spellings out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import ClassVar, NamedTuple, Self

from bootstrapping.decoding.decoder import Decoder
from bootstrapping.decoding.explanation import Explanation, explain
from bootstrapping.decoding.homophones import homophones
from bootstrapping.decoding.storage import decoder_from_parts, decoder_parts
from bootstrapping.errors import InputError
from bootstrapping.runtime.archive import Arrays, Document, Stored
from bootstrapping.runtime.parallel import batched, in_parallel
from bootstrapping.symbols.alphabets.base import Alphabet
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.direction import Direction, Pairs
from bootstrapping.text.scripts import script_name
from bootstrapping.whole_names.fitting import fit_casing, fit_speller
from bootstrapping.whole_names.memory import Memory
from bootstrapping.whole_names.options import WordGuesser, remembering
from bootstrapping.whole_names.seeds import Seeds, word_pairs
from bootstrapping.whole_names.speller import NameHypothesis, Speller
from bootstrapping.whole_names.storage import speller_from_parts, speller_parts

MAX_ANSWERS = 100
_BATCH = 500


class Answer(NamedTuple):
    spelling: str
    confidence: float


# Answer(...) without its constructor, which in a large batch costs more than the ranking.
_answer = partial(tuple.__new__, Answer)


@dataclass(frozen=True)
class Model(Stored):
    decoder: Decoder  # spells single words
    speller: Speller  # takes names apart and puts them together
    letters: Mapping[str, Sequence[tuple[str, float]]] = field(default_factory=dict)

    kind: ClassVar = "an Onoma model"
    format: ClassVar = 2

    @property
    def direction(self) -> Direction:
        return self.decoder.ensemble.encoding.direction

    @property
    def alphabet(self) -> Alphabet:
        return self.direction.alphabet

    @property
    def memory(self) -> Memory:
        return self.speller.memory

    @property
    def is_reverse(self) -> bool:
        return self.direction.is_reverse

    @property
    def script(self) -> str:
        """The one that it reads."""
        return self.direction.script

    @property
    def target_script(self) -> str:
        return self.alphabet.script

    def key(self, name: str) -> str:
        return self.direction.orthography.key(name)

    def reads(self, word: str) -> bool:
        """Whether the word has any letter of the model's script."""
        return self.direction.parsers[0].reads(word)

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
            return iter(self._answers(names, top))
        answer = partial(self._answers, top=top, guess=remembering(self._guesser(top)))
        return chain.from_iterable(in_parallel(answer, batched(names, _BATCH)))

    def hypotheses(
        self, names: Sequence[str], top: int = 10, guess: WordGuesser | None = None
    ) -> list[list[NameHypothesis]]:
        """The same for one batch, with the decoder's guesses that each spelling is made of."""
        # A blank cell of a table comes as None or NaN.
        texts = [name if isinstance(name, str) else "" for name in names]
        return self.speller.spell(texts, guess or self._guesser(top), min(top, MAX_ANSWERS))

    def explain(self, name: str, spelling: str | None = None) -> list[Explanation]:
        """For each word, its alignment and what raised or lowered this spelling or the best one."""
        spelling = spelling or next((answer.spelling for answer in self.transliterate(name)), "")
        (alignment,) = self.memory.align(self.direction, [(name, spelling)])
        words = word_pairs(self.direction, alignment)
        return [explain(self.decoder, *pair) for pair in words if self.reads(pair.word)]

    def homophones(self, spelling: str, most: int = 5) -> list[str]:
        """Other ways to write a Chinese spelling with the same sounds and tones."""
        return homophones(self.direction, spelling, most)

    def correspondences(self) -> dict[str, list[tuple[str, float]]]:
        """How each letter was written in the training pairs, as (chunk, share), commonest first."""
        return {
            letter: [(chunk, share) for chunk, share in chunks]
            for letter, chunks in self.letters.items()
        }

    def with_verdicts(
        self, accepted: Pairs, rejected: Pairs, *, about: Iterable[str] | None = None
    ) -> "Model":
        """The same model, which now gives these pairs first and never gives those.

        They replace all earlier verdicts, or only those `about` these names.
        """
        turned, keys = self.direction.turned, None if about is None else set(map(self.key, about))
        memory = self.memory.told(self.direction, turned(accepted), turned(rejected), keys)
        return replace(self, speller=replace(self.speller, memory=memory))

    def parts(self) -> tuple[Document, Arrays]:
        (decoder, arrays), (speller, more) = (
            decoder_parts(self.decoder),
            speller_parts(self.speller),
        )
        return decoder | {"speller": speller, "letters": self.letters}, arrays | more

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        if document["format"] == 1:
            return cls._from_format_1(document, arrays)
        decoder = decoder_from_parts(document, arrays)
        speller = speller_from_parts(
            decoder.ensemble.encoding.direction, document["speller"], arrays
        )
        return cls(decoder, speller, document["letters"])

    @classmethod
    def _from_format_1(cls, document: Document, arrays: Arrays) -> Self:
        """It knew nothing of whole names, but has the pairs to learn that from."""
        known = document["knowledge"]
        document["direction"]["script"] = known["script"]
        document["direction"]["pronunciation"]["in_spoken_order"] = False
        decoder = decoder_from_parts(document, arrays)
        given, rejected = (
            [(key, spelling) for key, some in known[verdict].items() for spelling in some]
            for verdict in ("given", "rejected")
        )
        seeds = Seeds.from_turned(decoder.ensemble.encoding.direction, given, rejected)
        return cls(decoder, fit_speller(seeds, fit_casing(seeds, {})), known["correspondences"])

    def _guesser(self, top: int) -> WordGuesser:
        config = self.decoder.config.offering(min(top, MAX_ANSWERS))
        return replace(self.decoder, config=config).guess

    def _answers(
        self, names: Sequence[str], top: int, guess: WordGuesser | None = None
    ) -> list[list[Answer]]:
        found = self.hypotheses(names, top, guess)
        return [[_answer(each[:2]) for each in some] for some in found]
