"""How many ways Chinese has to write each English segment: the tables of Kwong (2009)."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bootstrapping.alignment.em import align
from bootstrapping.alignment.segments import by_character, segmented
from bootstrapping.errors import InputError
from bootstrapping.symbols.batches import to_symbols
from bootstrapping.symbols.direction import Pairs
from bootstrapping.symbols.unit_ids import Encoding
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.readings import Dialect, is_traditional, nearest_reading, sound
from bootstrapping.text.scripts import HAN, script_name
from bootstrapping.whole_names.seeds import Seeds

MANY = 5  # this many renderings and more are counted together


@dataclass(frozen=True)
class Table:
    renderings: Mapping[str, list[str]]  # by English segment, the most ambiguous first

    @property
    def pairs(self) -> int:
        return sum(map(len, self.renderings.values()))

    @property
    def shares(self) -> dict[int, float]:
        """By the number of renderings, the share of the distinct segments."""
        counts = Counter(min(len(some), MANY) for some in self.renderings.values())
        return {number: counts[number] / len(self.renderings) for number in range(MANY, 0, -1)}


@dataclass(frozen=True)
class Ambiguity:
    dialect: Dialect
    name_pairs: int
    segments: int
    characters: Table
    sounds: Table
    sounds_and_tones: Table


def ambiguity(pairs: Pairs, dialect: Dialect | None = None) -> Ambiguity:
    """Of (Chinese, English) pairs. Without a dialect, the pairs tell which fits them."""
    pairs = list(pairs)
    script = "Hant" if is_traditional([name for name, _ in pairs]) else "Hans"
    language = f"{'yue' if dialect == 'cantonese' else 'zh'}-{script}" if dialect else ""
    seeds = Seeds.of(pairs, orthography=Orthography(language), reverse=True)
    alphabet, dialect = seeds.direction.alphabet, seeds.direction.pronunciation.dialect
    if alphabet.script != HAN:
        script = script_name(alphabet.script)
        raise InputError(f"The report is for Chinese names, and these are in {script} letters.")
    words = sorted((word, each) for word, some in seeds.words.items() for each in some)
    encoding = Encoding.covering(seeds.direction, seeds.words)
    encoded = encoding.encode([word for word, _ in words])
    spelt = [alphabet.spell(spelling) for _, spelling in words]
    aligned = align(encoding, encoded, spelt, np.ones(len(words)))
    usable = aligned.spellings.take(np.flatnonzero(np.isfinite(aligned.plausibility)))
    segments = [each for row in segmented(encoding, encoded, usable, by_character) for each in row]
    written = alphabet.read(to_symbols([segment.signs for segment in segments]))

    found = [defaultdict[str, set[str]](set) for _ in range(3)]
    for segment, characters in zip(segments, written, strict=True):
        letters = encoding.romanise(segment.units)
        said = [nearest_reading(character, dialect, letters) for character in characters]
        forms = characters, "-".join(map(sound, said)), "-".join(said)
        for table, form in zip(found, forms, strict=True):
            table[letters].add(form)
    tables = (
        Table({key: sorted(each[key]) for key in sorted(each, key=lambda key: -len(each[key]))})
        for each in found
    )
    return Ambiguity(dialect, len(usable.word), len(segments), *tables)
