"""Joint source-channel bigrams over segments: syllables, characters, or sounds with their tones."""

import heapq
import json
import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import ClassVar, Self

import numpy as np

from bootstrapping.alignment.segments import (
    Segment,
    by_character,
    by_syllable,
    segmented,
    unit_strings,
)
from bootstrapping.dictionary.lexicon import Tables
from bootstrapping.errors import InputError
from bootstrapping.generators.base import CancelCheck, prefixed, within
from bootstrapping.learners.kneser_ney import (
    NGrams,
    Sequences,
    fit_ngrams,
    score_sequences,
    stored_ngrams,
)
from bootstrapping.presets import BeamConfig
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.alphabets.native import NativeAlphabet
from bootstrapping.symbols.batches import END, MAX_LETTERS, Examples, Spellings, Words, to_symbols
from bootstrapping.symbols.unit_ids import Encoding
from bootstrapping.text.readings import nearest_reading, readings
from bootstrapping.text.scripts import HAN

_ORDER = 2
_ANY_UNIT, _ANY_CHUNK, _ENDING = 0.06, 1e-4, 0.2  # the chances of a segment never seen
_OPTIONS, _BACK_OFFS = 12, 4
_UNSEEN_HOMOPHONE = 0.2

Counts = dict[str, dict[str, float]]  # by units, and then by the signs that they yielded
Path = tuple[float, tuple[str, ...]]  # a log probability, and each unit's chunk


class CharacterGenerator:
    """Direct orthographic mapping (Li, Zhang and Su, 2004): a segment for each character."""

    feature: ClassVar = "runs of characters"
    cut = staticmethod(by_character)

    def __init__(self, encoding: Encoding, segments: Counts, letters: Counts) -> None:
        self.encoding, self.segments, self.letters = encoding, segments, letters
        self.model: NGrams
        self._total = sum(sum(some.values()) for some in segments.values())
        self._letter_shares = {
            (unit, chunk): count / (sum(some.values()) + 1)
            for unit, some in letters.items()
            for chunk, count in some.items()
        }
        self._described = cache(self._describe)

    @classmethod
    def fit(
        cls, encoding: Encoding, examples: Examples, seed: int, check_cancelled: CancelCheck
    ) -> Self:
        rows = list(segmented(encoding, examples.words, examples.spellings, cls.cut))
        segments: Counts = defaultdict(lambda: defaultdict(float))
        letters: Counts = defaultdict(lambda: defaultdict(float))
        for row, weight in zip(rows, examples.weights.tolist(), strict=True):
            for segment in row:
                segments[segment.units][segment.signs] += weight
                for unit, chunk in zip(*segment, strict=True):
                    letters[unit][chunk] += weight
        self = cls(encoding, dict(segments), dict(letters))
        self.model = fit_ngrams(self._sequences(rows)[0], examples.weights, _ORDER)
        return self

    def score(self, words: Words, spellings: Spellings) -> Array:
        rows = segmented(self.encoding, words, spellings, self.cut)
        sequences, within_classes = self._sequences(rows)
        scores: Array = score_sequences(self.model, sequences) + within_classes
        return scores

    def propose(self, words: Words, tables: Tables, beams: BeamConfig) -> tuple[Spellings, Array]:
        """The likeliest paths by single segments, scored again with the bigrams."""
        found = [
            (word, chunks)
            for word, units in enumerate(unit_strings(words))
            for _, chunks in self._paths(units, beams.free.width)
            if len("".join(chunks)) <= MAX_LETTERS
        ]
        cuts = np.zeros((len(found), 2 * words.units.shape[1] + 1), np.uint8)
        for row, (_, chunks) in enumerate(found):
            cuts[row, 1:] = len("".join(chunks))
            cuts[row, 1 : 2 * len(chunks) + 1] = np.repeat(list(accumulate(map(len, chunks))), 2)
        text = to_symbols(["".join(chunks) for _, chunks in found])
        spellings = Spellings(np.array([word for word, _ in found], np.int32), text, cuts)
        read = self.encoding.alphabet.read(text)
        spellings = spellings.take(np.flatnonzero(list(map(bool, read))))
        scores = self.score(words, spellings)
        order = np.lexsort((-scores, spellings.word))
        spelt = np.column_stack([spellings.word[order], spellings.text[order]])
        rows = order[np.sort(np.unique(spelt, axis=0, return_index=True)[1])]
        return spellings.take(rows), scores[rows]

    def arrays(self) -> dict[str, Array]:
        counts = json.dumps([self.segments, self.letters]).encode()
        return prefixed("ngrams", self.model._asdict()) | {
            "counts": np.frombuffer(counts, np.uint8)
        }

    @classmethod
    def from_arrays(cls, encoding: Encoding, arrays: Mapping[str, Array]) -> Self:
        self = cls(encoding, *json.loads(arrays["counts"].tobytes()))
        self.model = stored_ngrams(within("ngrams", arrays), _ORDER)
        return self

    def _class_of(self, units: str, signs: str) -> tuple[str, float]:
        """What the bigrams count a segment as, and the log share of these signs in that class."""
        return signs, 0.0

    def _spans(self, units: str) -> Iterable[tuple[int, int]]:
        return ((start, end) for end in range(1, len(units) + 1) for start in range(end))

    def _options(self, units: str) -> dict[str, float]:
        return self.segments.get(units, {})

    def _describe(self, segment: Segment) -> tuple[int, float, float]:
        name, share = self._class_of(segment.units, segment.signs)
        letters = zip(*segment, strict=True)
        base = math.prod(_ANY_UNIT * self._letter_shares.get(each, _ANY_CHUNK) for each in letters)
        return zlib.crc32(f"{segment.units} {name}".encode()) + 1, max(base, 1e-30), share

    def _sequences(self, rows: Iterable[list[Segment]]) -> tuple[Sequences, Array]:
        described = [[*map(self._described, row), (END, _ENDING, 0.0)] for row in rows]
        starts = np.cumsum([0, *map(len, described)])
        tokens, base, shares = (
            np.array([each for row in described for each in row]).reshape(-1, 3).T
        )
        sequences = Sequences(starts, tokens.astype(np.int64), base.astype(np.float32))
        return sequences, np.diff(np.concatenate(([0], np.cumsum(shares)))[starts])

    def _paths(self, units: str, width: int) -> list[Path]:
        steps = defaultdict[int, list[tuple[int, Path]]](list)
        for start, end in self._spans(units):
            for signs, count in Counter(self._options(units[start:end])).most_common(_OPTIONS):
                chunks = (signs, *[""] * (end - start - 1))
                steps[end].append((start, (math.log(count / self._total), chunks)))
        reached: list[list[Path]] = [[(0.0, ())]]
        for end, unit in enumerate(units, 1):
            steps[end] += ((end - 1, path) for path in self._letter_by_letter(unit))
            paths = (
                (score + gain, before + chunks)
                for start, (gain, chunks) in steps[end]
                for score, before in reached[start]
            )
            reached.append(heapq.nlargest(width, paths))
        return reached[-1]

    def _letter_by_letter(self, unit: str) -> Iterator[Path]:
        """For a segment that no example has."""
        chunks = [chunk for chunk, _ in Counter(self.letters.get(unit, {})).most_common(_BACK_OFFS)]
        for chunk in dict.fromkeys([*chunks, ""]):
            share = self._letter_shares.get((unit, chunk), _ANY_CHUNK)
            yield math.log(_ANY_UNIT**2 * share), (chunk,)


class SyllableGenerator(CharacterGenerator):
    """Bhalla, Joshi and Mathur (2013): a segment for each English syllable."""

    feature = "runs of syllables"
    cut = staticmethod(by_syllable)

    def _spans(self, units: str) -> Iterable[tuple[int, int]]:
        return pairwise([0, *by_syllable(self.encoding, units)])


class SoundAndToneGenerator(CharacterGenerator):
    """Kwong (2009): Chinese characters that sound the same count as one class."""

    feature = "runs of sounds and tones"

    def __init__(self, encoding: Encoding, segments: Counts, letters: Counts) -> None:
        super().__init__(encoding, segments, letters)
        alphabet, self._dialect = encoding.alphabet, encoding.direction.pronunciation.dialect
        if not isinstance(alphabet, NativeAlphabet) or alphabet.script != HAN:
            raise InputError("The sound-and-tone generator is for models that write Chinese.")
        self._characters = {code: character for character, code in alphabet.codes.items()}

    def _class_of(self, units: str, signs: str) -> tuple[str, float]:
        said = [(self._reading(units, code), code) for code in self.encoding.alphabet.split(signs)]
        share = sum(math.log(self._members[each].get(code, _ANY_CHUNK)) for each, code in said)
        return " ".join(reading for reading, _ in said), share

    def _options(self, units: str) -> dict[str, float]:
        options = defaultdict[str, float](float)
        for signs, count in self.segments.get(units, {}).items():
            members = self._members[self._reading(units, signs)] or {signs: 1.0}
            for code, share in members.items():
                options[code] += count * share
        return options

    def _reading(self, units: str, code: str) -> str:
        character = self._characters.get(code)
        letters = self.encoding.romanise(units)
        return nearest_reading(character, self._dialect, letters) if character else code

    @cached_property
    def _members(self) -> Counts:
        """By reading, the share of each character that has it."""
        counts: Counts = defaultdict(dict)
        for code, character in self._characters.items():
            for reading in readings(character, self._dialect) or (character,):
                counts[reading][code] = _UNSEEN_HOMOPHONE
        for units, some_signs in self.segments.items():
            for signs, count in some_signs.items():
                for code in filter(self._characters.get, self.encoding.alphabet.split(signs)):
                    counts[self._reading(units, code)][code] += count
        totals = {reading: sum(some.values()) for reading, some in counts.items()}
        shares = {
            r: {code: n / totals[r] for code, n in some.items()} for r, some in counts.items()
        }
        return defaultdict(dict, shares)
