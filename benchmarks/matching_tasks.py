"""Two lists to match, with the right answers."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.fair_peer import Pairs, as_written

STRANGERS = 20_000


class Task(NamedTuple):
    left: list[str]
    right: list[str]
    answers: Mapping[str, set[str]]  # as written, for the left names that have a match

    def is_right(self, name: str, match: str) -> bool:
        return name in self.answers and as_written(match) in self.answers[name]

    def f1(self, matches: Sequence[str]) -> float:
        """In percent, from each left name's match, which is empty for none."""
        right = sum(map(self.is_right, self.left, matches))
        return 200 * right / (sum(map(bool, matches)) + len(self.answers))


@cache
def titles(data: Path) -> list[str]:
    return (data / "linking" / "titles.txt").read_text("utf-8").splitlines()


def strangers(data: Path, count: int = STRANGERS) -> list[str]:
    return random.Random(0).sample(titles(data), count)


def english(pairs: Pairs) -> list[str]:
    return [spelling for _, spelling in pairs]


def spellings_of(pairs: Pairs) -> dict[str, list[str]]:
    spellings = defaultdict[str, list[str]](list)
    for name, spelling in pairs:
        spellings[name].append(spelling)
    return dict(spellings)


def task(pairs: Pairs, others: Iterable[str], share: float = 0.5) -> Task:
    """The right list has the first spelling of this share of the names, and none of the rest."""
    spellings = spellings_of(pairs)
    written = {name: set(map(as_written, some)) for name, some in spellings.items()}
    present = [name for at, name in enumerate(spellings) if -at * share % 1 < share - 1e-9]
    answers = {name: written[name] for name in present}
    absent = set[str]().union(*(some for name, some in written.items() if name not in answers))
    right = [spellings[name][0] for name in present]
    right += (other for other in others if as_written(other) not in absent)
    return Task(list(spellings), sorted(set(right)), answers)
