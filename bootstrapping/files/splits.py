"""Train, dev and test sets that share no word, native or English."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from bootstrapping.errors import InputError
from bootstrapping.files.pairs import PairRow
from bootstrapping.text.english import fold_english
from bootstrapping.text.orthography import Orthography


def split_pairs(
    pairs: Sequence[PairRow], orthography: Orthography, *, dev: int = 10, test: int = 10
) -> dict[str, list[PairRow]]:
    """Dev and test get up to their percentage of the pairs; a set of 0% is left out.

    The same pairs give the same sets, in whatever order they come.
    """
    groups = _linked_groups(pairs, orthography)
    parts = ["train"] * len(pairs)
    # From opposite ends, so that a few more pairs do not move names between dev and test.
    for part, percent, order in (("test", test, groups), ("dev", dev, groups[::-1])):
        room = round(len(pairs) * percent / 100)
        for group in order:
            if len(group) <= room and parts[group[0]] == "train":
                room -= len(group)
                for index in group:
                    parts[index] = part
    wanted = [part for part, percent in (("train", 1), ("dev", dev), ("test", test)) if percent]
    split = {part: [p for p, at in zip(pairs, parts, strict=True) if at == part] for part in wanted}
    for part, members in split.items():
        if not members:
            raise InputError(
                f"The {part} set would be empty: too few of the {len(pairs):,} pairs have words "
                "of their own. Collect more names, change the shares, or export without splits."
            )
    return split


def _linked_groups(pairs: Sequence[PairRow], orthography: Orthography) -> list[list[int]]:
    """Indexes of pairs that a chain of shared words joins, in an order that only looks random."""
    parents: dict[str, str] = {}

    def root(word: str) -> str:
        while parents.setdefault(word, word) != word:
            parents[word] = parents[parents[word]]  # shortens the way for the next search
            word = parents[word]
        return word

    firsts = []
    for pair in pairs:
        first, *others = _words(pair, orthography)
        firsts.append(first)
        for word in others:
            low, high = sorted((root(first), root(word)))
            parents[high] = low
    groups = defaultdict(list)
    for index, first in enumerate(firsts):
        groups[root(first)].append(index)
    return [groups[word] for word in sorted(groups, key=_lot)]


def _words(pair: PairRow, orthography: Orthography) -> Iterator[str]:
    for side, text in enumerate((orthography.key(pair.native), fold_english(pair.english))):
        words = text.split()
        # Joined too: Abdul Rahman is also written Abdulrahman.
        yield from (f"{side}{word}" for word in ("".join(words), *words))


def _lot(word: str) -> bytes:
    return hashlib.sha256(word.encode()).digest()
