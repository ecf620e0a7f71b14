"""The part of a project's vocabulary that questions are drawn from, kept in memory."""

import random
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache

from annotator.models import Job, Project, RankingFile, Upload
from annotator.services.datasets import own_names, word_lists
from annotator.services.jobs import job_queue
from annotator.services.names import rankings
from bootstrapping.protocol.letters import Slot, filled_slots
from bootstrapping.protocol.selection import VocabularyWord, count_patterns
from bootstrapping.text.orthography import Orthography

# Of each: a random sample of the vocabulary, and its commonest words.
POOL_SIZE = 10_000
WORDS_A_SLOT = 100
LIKELIEST = 500

# Each word list, and when it was added.
Edition = tuple[tuple[int, datetime | None], ...]

# Or every request that arrived during the seconds that a pool takes would build its own.
_building = threading.Lock()


@dataclass(frozen=True)
class Pool:
    orthography: Orthography
    sample: list[VocabularyWord]
    commonest: list[VocabularyWord] = field(default_factory=list)
    # The likeliest names of a text or a frequency list, in order.
    likeliest: list[VocabularyWord] = field(default_factory=list)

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
    """A list that awaits its ranking is left out, since most of its words may not be names."""
    uploads = word_lists.confirmed(project, Upload.Kind.VOCABULARY)
    edition = tuple(uploads.values_list("pk", "confirmed_at"))
    ranked = rankings.current(project) if edition else None
    unranked = _awaiting_ranking(project, edition) if edition else ()
    sifted = ranked if ranked and ranked.sifted else None
    with _building:
        return _build(project, project.orthography, edition, unranked, sifted)


def local_names(project: Project) -> Pool:
    """The language's own people and towns, for when the project has no word to offer."""
    known = own_names.of(project)
    return _listed(project.orthography, (*known.people, *known.towns))


def foreign_names(project: Project) -> Pool:
    return _listed(project.orthography, tuple(own_names.of(project).abroad))


def _awaiting_ranking(project: Project, uploads: Edition) -> tuple[int, ...]:
    """None if no job is going to rank them, as when the lead has cancelled it."""
    ranked_at = (
        RankingFile.objects.filter(project=project).values_list("ranked_at", flat=True).first()
    )
    newer = tuple(pk for pk, added in uploads if not (ranked_at and added and added < ranked_at))
    ranking = job_queue.current(project).filter(kind__in=[Job.Kind.BOOTSTRAP, Job.Kind.RANK])
    return newer if newer and ranking.exists() else ()


@lru_cache(maxsize=4)
def _build(
    project: Project,
    orthography: Orthography,
    uploads: Edition,
    unranked: tuple[int, ...],
    ranked: rankings.Ranked | None,
) -> Pool:
    """The uploads are part of the cache's key, so a changed vocabulary makes a new pool."""
    sifted, names = (ranked.sifted, ranked.names) if ranked else ([], [])
    vocabulary = word_lists.vocabulary(project, [*sifted, *unranked], names) if uploads else []
    sample = random.Random(project.pk).sample(vocabulary, min(POOL_SIZE, len(vocabulary)))
    parts = sample, vocabulary[:POOL_SIZE], names[:LIKELIEST]
    return Pool(orthography, *(_words(orthography, part) for part in parts))


@lru_cache(maxsize=8)
def _listed(orthography: Orthography, names: tuple[str, ...]) -> Pool:
    shuffled = random.Random(0).sample(names, len(names))
    return Pool(orthography, _words(orthography, [(name, 1) for name in shuffled]))


def _words(orthography: Orthography, counted: list[tuple[str, int]]) -> list[VocabularyWord]:
    found = (VocabularyWord(orthography.key(native), native, uses) for native, uses in counted)
    return [word for word in found if word.key]
