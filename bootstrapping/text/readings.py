"""How Han characters are said in Mandarin, Cantonese, Japanese or Korean.

A reading is in Latin letters. A Chinese one ends in its tone: "le4".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from rapidfuzz.distance import Indel

from bootstrapping.text import japanese
from bootstrapping.text.clusters import clusters
from bootstrapping.text.folding import Translation, han_converter, simplified
from bootstrapping.text.hanja import hangul_readings
from bootstrapping.text.scripts import HAN, SYLLABIC, script_of
from bootstrapping.text.units import romanise, units

Dialect = Literal["mandarin", "cantonese", "japanese", "korean"]

_CANTONESE = re.compile(r"yue\b|zh\b.*\b(hk|mo|yue)\b")
_SCRIPTS: dict[Dialect, str] = {"japanese": "Jpan", "korean": "Kore"}
_DIALECTS: dict[str, Dialect] = {"ja": "japanese", "ko": "korean"}
# Pinyin types ü as v.
_syllable = re.compile("(v?[^aeiouv]*)([aeiouv]+)(.*)")
_vowel_first = re.compile("([\u0e40-\u0e44\u0ec0-\u0ec4])(.)")
_PAIRS_TO_JUDGE, _PAIRS_TO_TELL_THE_LANGUAGE = 2000, 40
_PLAINLY_MANDARIN = 0.45  # in mean likeness; Mandarin readings of Japanese names reach 0.35
_USUAL_READINGS_LEAD = 0.25  # in likeness, where one letter of a name makes about 0.1


def dialect_of(language: str) -> Dialect:
    tag = language.lower().replace("_", "-")
    if _CANTONESE.match(tag):
        return "cantonese"
    return _DIALECTS.get(tag.partition("-")[0], "mandarin")


@cache
def readings(character: str, dialect: Dialect) -> tuple[str, ...]:
    """The usual one first; none for a character that is not Han."""
    if script_of(character) != HAN:
        return ()
    if dialect == "japanese":
        usual = [kana for _, kana in japanese.read_word(character) if kana != character]
        return tuple(dict.fromkeys(map(_romanised, (*usual, *japanese.kana_readings(character)))))
    if dialect == "korean":
        return tuple(map(_romanised, hangul_readings(character)))
    if dialect == "cantonese":
        import ToJyutping

        return tuple(ToJyutping.get_jyutping_candidates(character)[0][1])
    from pypinyin import Style, pinyin

    found = pinyin(character, Style.TONE3, True, "ignore", neutral_tone_with_five=True)
    return tuple(found[0]) if found else ()


def _romanised(text: str) -> str:
    return "".join(map(romanise, units(text)))


def sound(reading: str) -> str:
    return reading.replace("ê", "e").rstrip("123456")


@cache
def nearest_reading(character: str, dialect: Dialect, letters: str) -> str:
    """A character keeps all of its readings, and has in a name the one nearest to its letters."""
    return max(
        readings(character, dialect) or (character,),
        key=lambda reading: Indel.normalized_similarity(sound(reading), letters),
    )


def sound_alike(one: str, other: str, dialect: Dialect) -> bool:
    """Whether two spellings can be said the same, tones included."""
    return len(one) == len(other) and all(
        a == b or not set(readings(a, dialect)).isdisjoint(readings(b, dialect))
        for a, b in zip(one, other, strict=True)
    )


def is_traditional(names: Sequence[str]) -> bool:
    """Whether more of the names are in traditional characters than in simplified ones."""
    to_simplified, to_traditional = han_converter("t2s"), han_converter("s2t")
    return sum(1 if to_simplified(n) != n else -(to_traditional(n) != n) for n in names) > 0


@cache
def _usual_sound(character: str, dialect: Dialect) -> str:
    if found := readings(character, dialect):
        return sound(found[0])
    # The general romaniser knows Han characters only in Mandarin.
    return "" if dialect in _SCRIPTS and script_of(character) == HAN else _romanised(character)


@dataclass(frozen=True)
class Pronunciation:
    """One sound for each character: the one that it has in names."""

    dialect: Dialect = "mandarin"
    sounds: Mapping[str, str] = field(default_factory=dict)  # where the usual reading is not it
    # Whether a Thai or Lao vowel that is written before its consonant is read after it.
    in_spoken_order: bool = True

    @classmethod
    def fit(cls, pairs: Sequence[tuple[str, str]], language: str, script: str) -> "Pronunciation":
        """From (Han, romanised other side). Without a language, the pairs tell the dialect."""
        pairs = sorted(pairs)[:: len(pairs) // _PAIRS_TO_JUDGE + 1]
        usual = cls(dialect_of(language)) if language else cls._fitting(pairs, script)
        holders = defaultdict[str, list[tuple[str, str]]](list)
        for pair in pairs:
            for character in set(pair[0]):
                holders[character].append(pair)
        chosen = {}
        for character, some in sorted(holders.items()):
            others = dict.fromkeys(map(sound, readings(character, usual.dialect)))
            if len(others) > 1:
                fits = {s: cls(usual.dialect, {character: s})._likeness(some) for s in others}
                lead = _USUAL_READINGS_LEAD * len(some) ** 0.3
                fits[usual.of(character)] = usual._likeness(some) + lead
                if (best := max(fits, key=fits.__getitem__)) != usual.of(character):
                    chosen[character] = best
                    if usual.dialect != "japanese":
                        chosen[simplified(character)] = best
        return cls(usual.dialect, chosen)

    @classmethod
    def _fitting(cls, pairs: Sequence[tuple[str, str]], script: str) -> "Pronunciation":
        if script != HAN:
            return cls(next(dialect for dialect, own in _SCRIPTS.items() if own == script))
        best = cls()
        if is_traditional([name for name, _ in pairs]):
            best = max(best, cls("cantonese"), key=lambda each: each._likeness(pairs))
        some = pairs[:: len(pairs) // _PAIRS_TO_TELL_THE_LANGUAGE + 1]
        if best._likeness(some) >= _PLAINLY_MANDARIN * len(some):
            return best
        return max(best, *map(cls, _SCRIPTS), key=lambda each: each._likeness(some))

    @property
    def script(self) -> str:
        """The script of a list of Han names that is read this way, kana or Hangul included."""
        return _SCRIPTS.get(self.dialect, HAN)

    def spoken(self, word: str) -> str:
        """The word with its kanji in kana, or its hanja in Hangul. Chinese stays as it is."""
        if self.dialect == "japanese":
            return "".join(reading for _, reading in self._morphemes(word))
        if self.dialect == "korean":
            return word.translate(_IN_HANGUL)
        return _vowel_first.sub(r"\2\1", word) if self.in_spoken_order else word

    def spoken_all(self, words: Iterable[str]) -> str:
        """A line for each. Only Japanese has to be read word by word."""
        if self.dialect == "japanese":
            return "\n".join(map(self.spoken, words))
        return self.spoken("\n".join(words))

    def _morphemes(self, word: str) -> list[japanese.Reading]:
        """A kanji that stands alone is read as the pairs have it: 町 as machi, or as cho."""
        return [
            (text, _kana_for(text, self.sounds[text]) if text in self.sounds else reading)
            for text, reading in japanese.read_word(word)
        ]

    def clusters(self, word: str) -> list[tuple[str, str]]:
        """The smallest stretches that a space could part, each as written and as spoken."""
        if self.dialect != "japanese":
            return [(each, self.spoken(each)) for each in clusters(word)]
        morphemes = self._morphemes(word)
        return [each for morpheme in morphemes for each in japanese.by_character(*morpheme)]

    def of(self, character: str) -> str:
        return self.sounds.get(character) or _usual_sound(character, self.dialect)

    def syllable(self, character: str) -> tuple[str, str, str] | None:
        """The onset, vowel and ending of a sign that writes a whole syllable."""
        found = script_of(character) in SYLLABIC and _syllable.fullmatch(self.of(character))
        return (found[1], found[2], found[3]) if found else None

    def reading(self, character: str) -> str:
        """The same with its tone."""
        found = readings(character, self.dialect)
        return next((each for each in found if sound(each) == self.of(character)), "")

    def _likeness(self, pairs: Sequence[tuple[str, str]]) -> float:
        return sum(Indel.normalized_similarity(self._said(a), b) for a, b in pairs)

    def _said(self, name: str) -> str:
        return "".join(map(self.of, name if self.dialect == "korean" else self.spoken(name)))


@cache
def _kana_for(kanji: str, said: str) -> str:
    return next((kana for kana in japanese.kana_readings(kanji) if _romanised(kana) == said), kanji)


def _in_hangul(character: str) -> str:
    return (*hangul_readings(character), character)[0] if script_of(character) == HAN else character


_IN_HANGUL = Translation(_in_hangul)
