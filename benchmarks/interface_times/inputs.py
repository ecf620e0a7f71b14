"""Punjabi inputs, from the lists that no setting was chosen on."""

import random
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from anyascii import anyascii

from benchmarks.speed import frequent_words

LANGUAGE = "pa"
_COMMON_WORDS, _WORDS = 5_000, 25_000
_VERBS = ("met", "wrote to", "played against", "thanked")


@dataclass(frozen=True)
class Inputs:
    names: list[str]  # to spell and to fill in
    sought: list[str]  # to match and to link
    english: list[str]  # to find them among
    text: str
    english_text: str
    pairs: list[tuple[str, str]]

    @classmethod
    def of(cls, data: Path, size: int) -> "Inputs":
        """The usual size is 1,000."""
        rng = random.Random(size)
        words = frequent_words(data, LANGUAGE, _WORDS)[_COMMON_WORDS:]
        names = [" ".join(rng.sample(words, 2)) for _ in range(2 * size)]
        titles = (data / "linking" / "titles.txt").read_text("utf-8").splitlines()
        english = rng.sample(titles, 6 * size)
        with (data / "text" / f"{LANGUAGE}.txt").open(encoding="utf-8") as lines:
            text = "".join(islice(lines, 5_000, 9_000))[: 9 * size]
        told = " ".join(f"{a} {rng.choice(_VERBS)} {rng.choice(english)}." for a in english)
        pairs = [(word, anyascii(word).title()) for word in rng.sample(words, size // 2)]
        return cls(names, names[: size // 5], english, text, told[: 9 * size // 10], pairs)

    @property
    def table(self) -> str:
        return table_of(self.names)


def table_of(names: list[str]) -> str:
    return "id\tname\n" + "".join(f"{row:06}\t{name}\n" for row, name in enumerate(names))
