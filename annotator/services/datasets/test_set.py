"""Pairs that every run is scored on, and that no run may learn from."""

from __future__ import annotations

from collections.abc import Iterable, Set
from dataclasses import asdict
from itertools import combinations
from typing import Any

from django.db.models import QuerySet

import bootstrapping
from annotator.models import HeldOutPair, Project, Upload
from annotator.services.datasets import word_lists
from bootstrapping.errors import InputError

# Every quick training spells them all.
MAX_PAIRS = 5000


def keys(project: Project) -> QuerySet[HeldOutPair, str]:
    """The test names' match keys. Lazy, so that it serves as a subquery as well as in set()."""
    return project.held_out_pairs.values_list("key", flat=True)


def reveals(key: str, held_out: Set[str]) -> bool:
    """Whether the name is or holds a test name. Sharing a word with one is what real names do."""
    if not held_out:
        return False
    words = key.split()
    stretches = combinations(range(len(words) + 1), 2)
    return any(" ".join(words[start:stop]) in held_out for start, stop in stretches)


def without(project: Project, rows: Iterable[tuple[str, str, str]]) -> list[tuple[str, str]]:
    """From (key, native, English), the pairs that give no test name away."""
    held_out = set(keys(project))
    return [(native, english) for key, native, english in rows if not reveals(key, held_out)]


def check_room(project: Project, more: int) -> None:
    if (total := project.held_out_pairs.count() + more) > MAX_PAIRS:
        raise InputError(
            f"A test set holds at most {MAX_PAIRS:,} pairs, and this would make {total:,}."
        )


def add(upload: Upload) -> None:
    project = upload.project
    check_room(project, upload.taken)
    key = project.orthography.key
    HeldOutPair.objects.bulk_create(
        HeldOutPair(
            project=project,
            upload=upload,
            key=key(row["native"]),
            native=row["native"],
            english=row["english"],
        )
        for row in upload.items()
    )


def rekey(project: Project) -> None:
    key, pairs = project.orthography.key, list(project.held_out_pairs.all())
    for pair in pairs:
        pair.key = key(pair.native)
    HeldOutPair.objects.bulk_update(pairs, ["key"], batch_size=500)


def edition(project: Project) -> list[int]:
    """Names the test set as it stands. Scores on different editions cannot be compared."""
    return list(word_lists.confirmed(project, Upload.Kind.TEST).values_list("pk", flat=True))


def score(project: Project, model: bootstrapping.Model, uploads: list[int]) -> dict[str, Any]:
    """The model's Evaluation on the edition that was kept from it; empty if there was none."""
    pairs = list(project.held_out_pairs.filter(upload__in=uploads).values_list("native", "english"))
    return {**asdict(bootstrapping.evaluate(model, pairs)), "edition": uploads} if pairs else {}
