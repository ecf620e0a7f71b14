"""The part of a project's vocabulary that questions are drawn from, kept in memory."""

import random
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from annotator.models import Project, Upload
from annotator.services.datasets import word_lists
from annotator.services.names import rankings
from bootstrapping.protocol.letters import Slot, filled_slots
from bootstrapping.protocol.selection import VocabularyWord, count_patterns
from bootstrapping.text.orthography import Orthography

# Of each: a random sample of the vocabulary, and its commonest words.
POOL_SIZE = 10_000
WORDS_A_SLOT = 100
LIKELIEST = 500

# Or every request that arrived during the seconds that a pool takes would build its own.
_building = threading.Lock()


@dataclass(frozen=True)
class Pool:
    orthography: Orthography
    sample: list[VocabularyWord]
    commonest: list[VocabularyWord]
    # The likeliest names of a text or a frequency list, in order.
    likeliest: list[VocabularyWord]

    @cached_property
    def patterns(self) -> Counter[str]:
        return count_patterns(word.key for word in self.sample)

    @cached_property
    def by_slot(self) -> dict[Slot, list[VocabularyWord]]:
        found = defaultdict(list)
        # A corpus's commonest words come last, since they are seldom names.
        for word in dict.fromkeys(self.likeliest + self.sample + self.commonest):
            for slot in filled_slots(self.orthography, word.native):
                found[slot].append(word)
        return {slot: words[:WORDS_A_SLOT] for slot, words in found.items()}


def of(project: Project) -> Pool:
    uploads = word_lists.confirmed(project, Upload.Kind.VOCABULARY)
    edition = tuple(uploads.values_list("pk", "confirmed_at"))
    ranked = rankings.current(project) if edition else None
    sifted = ranked if ranked and ranked.sifted else None
    with _building:
        return _build(project, project.orthography, edition, sifted)


@lru_cache(maxsize=4)
def _build(
    project: Project,
    orthography: Orthography,
    uploads: tuple[tuple[int, datetime | None], ...],
    ranked: rankings.Ranked | None,
) -> Pool:
    """The uploads are part of the cache's key, so a changed vocabulary makes a new pool."""
    vocabulary = rankings.vocabulary(project, ranked) if uploads else []
    sample = random.Random(project.pk).sample(vocabulary, min(POOL_SIZE, len(vocabulary)))

    def words(counted: list[tuple[str, int]]) -> list[VocabularyWord]:
        found = (VocabularyWord(orthography.key(native), native, uses) for native, uses in counted)
        return [word for word in found if word.key]

    likeliest = ranked.names[:LIKELIEST] if ranked else []
    return Pool(orthography, words(sample), words(vocabulary[:POOL_SIZE]), words(likeliest))
