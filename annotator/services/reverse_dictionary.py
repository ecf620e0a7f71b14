"""The dictionary of a project's reverse model: its vocabulary, made fair to learn from.

A model learns how far to trust a list from how many of its pairs are in it. Words that were put to
people came out of this very list, so they are kept only at the rate at which other names are in it.
"""

from __future__ import annotations

import math
import zlib
from datetime import datetime
from functools import lru_cache

import bootstrapping
from annotator.models import Origin, Project, Upload
from annotator.services import test_set, word_lists
from bootstrapping.text.orthography import Orthography

DRAWN = (Origin.VERIFICATION, Origin.MINED, Origin.LETTER)
# A changed list is packed and indexed again, so it changes only when the pairs grow by this factor.
STEP = 1.25
# For two projects at work at once.
CACHED = 2

Edition = tuple[tuple[int, datetime], ...]  # Uploads never change, but an id may be used again.


def of(project: Project) -> list[bootstrapping.WordList]:
    uploads = word_lists.confirmed(project, Upload.Kind.VOCABULARY)
    words = _words(project, project.orthography, tuple(uploads.values_list("pk", "created_at")))
    if not words:
        return []
    dropped = _to_drop(project, words)
    counts = dict(counted for key, counted in words.items() if key not in dropped)
    return [bootstrapping.WordList("The project's vocabulary", counts)] if counts else []


def _to_drop(project: Project, words: dict[str, tuple[str, int]]) -> set[str]:
    held_out = set(test_set.keys(project))
    rows = project.pairs.accepted().order_by("pk").values_list("key", "origin")
    pairs = [(key, origin) for key, origin in rows if not test_set.reveals(key, held_out)]
    counted = pairs[: int(STEP ** math.floor(math.log(len(pairs) or 1, STEP)))]
    drawn = {key for key, origin in counted if origin in DRAWN}
    others = [
        word in words for key, origin in counted if origin not in DRAWN for word in key.split()
    ]
    rate = (sum(others) + 1) / (len(others) + 2)
    return {key for key in drawn if zlib.crc32(key.encode()) >= rate * 2**32}


@lru_cache(maxsize=CACHED)
def _words(
    project: Project, orthography: Orthography, edition: Edition
) -> dict[str, tuple[str, int]]:
    """Each word and its count, by key. Kept from one quick training to the next."""
    return {orthography.key(word): (word, count) for word, count in word_lists.vocabulary(project)}
