"""The part of a project's vocabulary that questions are drawn from, kept in memory."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from annotator.models import Project, Upload
from annotator.services import word_lists
from bootstrapping.protocol.letters import Slot, filled_slots
from bootstrapping.protocol.selection import Word, count_patterns
from bootstrapping.text.orthography import Orthography

# Of each: a random sample of the vocabulary, and its commonest words.
POOL_SIZE = 10_000
WORDS_A_SLOT = 100


@dataclass(frozen=True)
class Pool:
    orthography: Orthography
    sample: list[Word]
    commonest: list[Word]

    @cached_property
    def patterns(self) -> Counter[str]:
        return count_patterns(word.key for word in self.sample)

    @cached_property
    def by_slot(self) -> dict[Slot, list[Word]]:
        found = defaultdict(list)
        # The sample first: a corpus's commonest words are seldom names.
        for word in dict.fromkeys(self.sample + self.commonest):
            for slot in filled_slots(self.orthography, word.native):
                found[slot].append(word)
        return {slot: words[:WORDS_A_SLOT] for slot, words in found.items()}


def of(project: Project) -> Pool:
    uploads = word_lists.confirmed(project, Upload.Kind.VOCABULARY)
    return _build(project, project.orthography, tuple(uploads.values_list("pk", "confirmed_at")))


@lru_cache(maxsize=4)
def _build(
    project: Project, orthography: Orthography, uploads: tuple[tuple[int, datetime | None], ...]
) -> Pool:
    """The uploads are part of the cache's key, so a changed vocabulary makes a new pool."""
    vocabulary = word_lists.vocabulary(project) if uploads else []
    sample = random.Random(project.pk).sample(vocabulary, min(POOL_SIZE, len(vocabulary)))

    def words(counted: list[tuple[str, int]]) -> list[Word]:
        found = (Word(orthography.key(native), native, uses) for native, uses in counted)
        return [word for word in found if word.key]

    return Pool(orthography, words(sample), words(vocabulary[:POOL_SIZE]))
