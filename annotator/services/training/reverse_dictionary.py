"""The dictionary of a project's reverse model: its vocabulary."""

from __future__ import annotations

import math
from datetime import datetime
from functools import lru_cache

import bootstrapping
from annotator.models import Origin, Project, Upload
from annotator.services.datasets import word_lists

DRAWN = (Origin.VERIFICATION, Origin.MINED, Origin.LETTER)
# A changed list is packed and indexed again, so it changes only when the pairs grow by this factor.
STEP = 1.25
# For two projects at work at once.
CACHED = 2

Edition = tuple[tuple[int, datetime], ...]  # Uploads never change, but an id may be used again.


def of(project: Project) -> list[bootstrapping.WordList]:
    uploads = word_lists.confirmed(project, Upload.Kind.VOCABULARY)
    words = _words(project, tuple(uploads.values_list("pk", "created_at")))
    if not words:
        return []
    pairs = list(project.pairs.accepted().order_by("pk").values_list("native", "origin"))
    counted = pairs[: int(STEP ** math.floor(math.log(len(pairs) or 1, STEP)))]
    drawn = {native for native, origin in counted if origin in DRAWN}
    return [bootstrapping.WordList("The project's vocabulary", words, drawn=drawn)]


@lru_cache(maxsize=CACHED)
def _words(project: Project, edition: Edition) -> dict[str, int]:
    """Kept from one quick training to the next."""
    return dict(word_lists.vocabulary(project))
