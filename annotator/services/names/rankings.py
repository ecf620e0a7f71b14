"""Which of a project's words are names, as far as its survey and people's verdicts tell."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from django.db.models import Q
from django.utils import timezone

from annotator.models import NameType, Origin, Project, RankingFile, State
from annotator.models.pair import ABOUT_THE_WORD, HUMAN
from annotator.services.datasets import word_lists
from annotator.services.jobs.job_queue import Claim

if TYPE_CHECKING:
    from bootstrapping.names import RankedWord, Ranking, Survey


@dataclass(frozen=True, eq=False)
class Ranked:
    ranking: Ranking
    # The uploads of which only the likely names are used. Lists of names are used whole.
    sifted: list[int]

    @cached_property
    def names(self) -> list[tuple[str, int]]:
        """The sifted uploads' likely names that await an answer, likeliest first, with counts."""
        found = map(self.ranking.find, self.ranking.to_mine() if self.sifted else [])
        return [(entry.word, entry.uses) for entry in found if entry]

    def entry(self, word: str) -> RankedWord | None:
        """The word's own, and never that of its stem."""
        entry, key = self.ranking.find(word), self.ranking.orthography.key
        return entry if entry and key(entry.word) == key(word) else None


def current(project: Project) -> Ranked | None:
    stored = RankingFile.objects.filter(project=project).values_list("ranked_at", flat=True)
    return _load(project.pk, ranked_at) if (ranked_at := stored.first()) else None


def rank(project: Project, survey: Survey) -> Ranking:
    from bootstrapping import names  # loads NumPy

    accepted = project.pairs.accepted()
    types = accepted.filter(name_type__in=NameType.values).values_list("native", "name_type")
    seeds = accepted.values_list("native", flat=True)
    return names.rank(survey, seeds, _verdicts(project), dict(types))


def renew(claim: Claim, survey: Survey, sifted: list[int]) -> Ranked:
    project = claim.job.project
    ranking = rank(project, survey)
    data = ranking.to_bytes()
    with claim.holding():
        RankingFile(project.pk, ranked_at=timezone.now(), sifted=sifted, data=data).save()
    return Ranked(ranking, sifted)


def vocabulary(project: Project, ranked: Ranked | None) -> list[tuple[str, int]]:
    """The words to mine and to ask about, commonest first."""
    if ranked is None:
        return word_lists.vocabulary(project)
    return word_lists.vocabulary(project, without=ranked.sifted, extra=ranked.names)


def sentence_with(project: Project, word: str) -> str:
    ranked = current(project)
    entry = ranked.entry(word) if ranked else None
    return entry.sentence if entry else ""


def _verdicts(project: Project) -> dict[str, bool]:
    """Only on words that were put to someone: uploaded pairs would make every word seem a name."""
    asked = Q(state__in=HUMAN, origin__in=[Origin.VERIFICATION, Origin.MINED])
    judged: Iterable[tuple[str, str]] = (
        project.pairs.filter(asked | Q(state__in=ABOUT_THE_WORD))
        .order_by("changed_at")
        .values_list("native", "state")
    )
    return {native: state != State.NOT_A_NAME for native, state in judged}


@lru_cache(maxsize=4)
def _load(project_id: int, ranked_at: datetime) -> Ranked | None:
    """The time is part of the cache's key, so a new ranking is read afresh."""
    from bootstrapping.names import Ranking

    file = RankingFile.objects.filter(project=project_id).first()
    return Ranked(Ranking.from_bytes(bytes(file.data)), file.sifted) if file else None
