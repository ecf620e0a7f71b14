"""Spellings in any script but that of English, with an alphabet drawn from the examples."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from string import capwords
from typing import Any, Self

from bootstrapping.runtime.jit import Array
from bootstrapping.symbols import graphemes
from bootstrapping.symbols.alphabets.codes import Sound, make_codes
from bootstrapping.symbols.alphabets.forms import build_forms, code_points, usual_sequences
from bootstrapping.symbols.alphabets.writing import Writing
from bootstrapping.symbols.batches import SIGNS
from bootstrapping.text.readings import Pronunciation
from bootstrapping.text.scripts import in_script, script_of
from bootstrapping.text.units import with_nukta_letters

_PLAIN_FORMS = {"ך": "כ", "ם": "מ", "ן": "נ", "ץ": "צ", "ς": "σ"}
_FINAL_FORMS = {plain: final for final, plain in _PLAIN_FORMS.items()}
_TO_PLAIN = str.maketrans(_PLAIN_FORMS)
_last_letter = re.compile(f"(?<=.)[{''.join(_FINAL_FORMS)}](?=[\u0591-\u05c7\u05f3]*$)", re.M)

# A character that only the dictionary has must occur this often, or it is taken for a slip.
_LISTED_SHARE, _LISTED_COUNT = 1e-5, 2
_SEEN_WEIGHT = 10**9  # the examples rank the characters, and the dictionary breaks ties
_SILENT = 0.12  # against a kinship of about 0.4 for the same sound


class NativeAlphabet:
    def __init__(
        self,
        writing: Writing,
        symbols: Sequence[Sound],
        codes: Mapping[str, str],
        allowed: Sequence[str],
        pronunciation: Pronunciation,
    ) -> None:
        self.writing, self.pronunciation = writing, pronunciation
        self.codes, self._allowed = codes, allowed  # codes: the commonest character first
        self.script, self.signs = writing.script, SIGNS[: len(symbols)]
        self._sounds = dict(zip(self.signs, symbols, strict=True))
        # Signs with no sound of their own, such as the virama, go where vowels go.
        said = {sign: sound.romanised for sign, sound in self._sounds.items()}
        self.vowels = "".join(sign for sign in said if said[sign][:1] in graphemes.VOWELS)
        self.glides = "".join(sign for sign in said if said[sign] in tuple(graphemes.GLIDES))
        self._forms = build_forms(codes, len(symbols) + 1, allowed)
        self.forms = self._forms.moves
        self._to_signs = str.maketrans(dict(codes))
        self._has_final_forms = not _FINAL_FORMS.keys().isdisjoint(codes)
        self._has_nukta_letters = not all(unicodedata.is_normalized("NFC", c) for c in codes)
        self._is_cased = any(character != character.upper() for character in codes)
        self.identity = json.dumps([writing.document(), codes, allowed], sort_keys=True)
        self._alike = cache(self._signs_like)

    @classmethod
    def fit(
        cls,
        writing: Writing,
        spellings: Iterable[str],
        dictionary: Iterable[str],
        pronunciation: Pronunciation,
    ) -> Self:
        words = _characters(" ".join(map(writing.fold, spellings))).split()
        words = [word for word in words if _is_wholly_in(word, writing.script)]
        counts = Counter({c: _SEEN_WEIGHT * n for c, n in Counter("".join(words)).items()})
        listed = Counter(_characters(writing.fold(" ".join(dictionary))))
        least = max(_LISTED_COUNT, _LISTED_SHARE * listed.total())
        listed.update(dict.fromkeys(_characters("".join(writing.orthography.alphabet)), least))
        for character, count in listed.items():
            is_folded = character == _characters(writing.fold(character))
            if count >= least and is_folded and in_script(character, writing.script):
                counts[character] += count
        symbols, codes = make_codes(counts, pronunciation)
        return cls(writing, symbols, codes, usual_sequences(words), pronunciation)

    def document(self) -> dict[str, Any]:
        return {
            "writing": self.writing.document(),
            "symbols": list(self._sounds.values()),
            "codes": self.codes,
            "allowed": self._allowed,
        }

    @classmethod
    def from_document(cls, stored: Mapping[str, Any], pronunciation: Pronunciation) -> Self:
        writing = Writing.from_document(stored["writing"])
        symbols = [Sound(*symbol) for symbol in stored["symbols"]]
        return cls(writing, symbols, stored["codes"], stored["allowed"], pronunciation)

    def key(self, text: str) -> str:
        return self.writing.orthography.key(text)

    def fold(self, text: str) -> str:
        return self.writing.fold(text)

    def spell(self, word: str) -> str:
        characters = _characters(word)
        return characters.translate(self._to_signs) if self.codes.keys() >= set(characters) else ""

    def split(self, signs: str) -> list[str]:
        return self._character.findall(signs)

    def read(self, text: Array) -> list[str]:
        words: list[str] = code_points(self._forms, text).view(f"U{text.shape[1]}").ravel().tolist()
        if not words or not (self._has_final_forms or self._has_nukta_letters):
            return words
        lines = _last_letter.sub(lambda last: _FINAL_FORMS[last[0]], "\n".join(words))
        return unicodedata.normalize("NFC", lines).split("\n")

    def as_name(self, folded: str) -> str:
        return capwords(folded) if self._is_cased else folded

    def as_typed(self, spelling: str) -> str:
        return self.writing.in_own_characters(spelling)

    def label(self, chunk: str) -> str:
        return "".join(self._sounds[sign].label for sign in chunk)

    def expected_chunks(self, romanised: str) -> dict[str, float]:
        is_weak = romanised[:1] in graphemes.VOWELS + graphemes.GLIDES
        return _shares(self._alike(romanised) | {"": _SILENT * (2 if is_weak else 1)})

    def expected_gaps(self) -> dict[str, float]:
        weights = dict.fromkeys(self.signs, 0.03) | dict.fromkeys(self.glides, 0.2)
        weights |= {sign: 0.4 if self._sounds[sign].romanised else 0.8 for sign in self.vowels}
        return _shares(weights | {"": 15.0})

    def alternatives(self, chunk: str) -> dict[str, float]:
        weights = Counter({"": 0.05} if chunk else dict.fromkeys(self.vowels, 1.0))
        for position, sign in enumerate(chunk):
            before, after = chunk[:position], chunk[position + 1 :]
            alike = self._alike(self._sounds[sign].romanised) | {"": 0.2}
            weights.update({before + other + after: share for other, share in alike.items()})
        del weights[chunk]
        return _shares(weights)

    @cached_property
    def _character(self) -> re.Pattern[str]:
        def having(*roles: str) -> str:
            return f"[-{''.join(s for s in self.signs if self._sounds[s].role in roles)}]"

        return re.compile(f"(?:{having('onset')}{having('vowel')}|.){having('ending', 'mark')}*")

    def _signs_like(self, romanised: str) -> dict[str, float]:
        kinships = {s: graphemes.kinship(romanised, self._sounds[s].romanised) for s in self.signs}
        return {sign: kinship for sign, kinship in kinships.items() if kinship > 0.01}


def _characters(folded: str) -> str:
    """The text as the characters that have codes."""
    return with_nukta_letters(folded).translate(_TO_PLAIN)


def _is_wholly_in(word: str, script: str) -> bool:
    return in_script(word, script) and all(in_script(c, script) for c in filter(script_of, word))


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {chunk: weight / total for chunk, weight in weights.items()}
