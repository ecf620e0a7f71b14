"""Train, dev and test sets that share no word, native or English."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

from bootstrapping.errors import InputError
from bootstrapping.files.pairs import PairRow
from bootstrapping.text.english import fold_english
from bootstrapping.text.orthography import Orthography

OVERLAP = "overlap"


def split_pairs(
    pairs: Sequence[PairRow],
    orthography: Orthography,
    *,
    dev: int = 10,
    test: int = 10,
    held_out: Sequence[PairRow] = (),
) -> dict[str, list[PairRow]]:
    """Dev and test get up to their percentage of the pairs; a set of 0% is left out.

    The names of `held_out`, a test set made elsewhere, go to test whatever its share. Other pairs
    with one of their words can go in no set, and come as OVERLAP.
    The same pairs give the same sets, in whatever order they come.
    """
    parts = _reserved(pairs, orthography, held_out)
    free = [index for index, part in enumerate(parts) if part == "train"]
    groups = _linked_groups({index: pairs[index] for index in free}, orthography)
    # From opposite ends, so that a few more pairs do not move names between dev and test.
    for part, percent, order in (("test", test, groups), ("dev", dev, groups[::-1])):
        room = round(len(pairs) * percent / 100) - parts.count(part)
        for group in order:
            if len(group) <= room and parts[group[0]] == "train":
                room -= len(group)
                for index in group:
                    parts[index] = part
    shares = {"train": 1, "dev": dev, "test": test, OVERLAP: parts.count(OVERLAP)}
    wanted = [part for part, share in shares.items() if share]
    split = {part: [p for p, at in zip(pairs, parts, strict=True) if at == part] for part in wanted}
    for part, members in split.items():
        if not members:
            raise InputError(
                f"The {part} set would be empty: too few of the {len(pairs):,} pairs have words "
                "of their own. Collect more names, change the shares, or export without splits."
            )
    return split


def _reserved(
    pairs: Sequence[PairRow], orthography: Orthography, held_out: Sequence[PairRow]
) -> list[str]:
    """Where each pair must go for the sake of the held-out names; train if it is free."""
    if not held_out:
        return ["train"] * len(pairs)
    names = {orthography.key(pair.native) for pair in held_out}
    is_named = [orthography.key(pair.native) in names for pair in pairs]
    taken = {
        w for pair in (*held_out, *compress(pairs, is_named)) for w in _words(pair, orthography)
    }
    # Not the whole chain, which in a register of full names would leave little to train on.
    return [
        "test" if named else "train" if taken.isdisjoint(_words(pair, orthography)) else OVERLAP
        for pair, named in zip(pairs, is_named, strict=True)
    ]


def _linked_groups(pairs: Mapping[int, PairRow], orthography: Orthography) -> list[list[int]]:
    """Indexes of pairs that a chain of shared words joins, in an order that only looks random."""
    parents: dict[str, str] = {}

    def root(word: str) -> str:
        while parents.setdefault(word, word) != word:
            parents[word] = parents[parents[word]]  # shortens the way for the next search
            word = parents[word]
        return word

    firsts = {}
    for index, pair in pairs.items():
        first, *others = _words(pair, orthography)
        firsts[index] = first
        for word in others:
            low, high = sorted((root(first), root(word)))
            parents[high] = low
    groups = defaultdict(list)
    for index, first in firsts.items():
        groups[root(first)].append(index)
    return [groups[word] for word in sorted(groups, key=_lot)]


def _words(pair: PairRow, orthography: Orthography) -> Iterator[str]:
    for side, text in enumerate((orthography.key(pair.native), fold_english(pair.english))):
        words = text.split()
        # Joined too: Abdul Rahman is also written Abdulrahman.
        yield from (f"{side}{word}" for word in ("".join(words), *words))


def _lot(word: str) -> bytes:
    return hashlib.sha256(word.encode()).digest()
