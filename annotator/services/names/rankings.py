"""Which of a project's words are names, as far as its survey and people's verdicts tell."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from django.db.models import Q
from django.utils import timezone

import bootstrapping
from annotator.models import NameType, Origin, Project, RankingFile, State
from annotator.models.pair import ABOUT_THE_WORD, HUMAN
from annotator.services.datasets import word_lists
from annotator.services.jobs.job_queue import Claim
from annotator.services.names import glossaries

if TYPE_CHECKING:
    from bootstrapping.names import Marker, RankedWord, Ranking, Survey
    from bootstrapping.sentences import Recogniser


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

    seeds = project.pairs.accepted().values_list("native", flat=True)
    return names.rank(survey, seeds, _verdicts(project), _types(project))


def marker(
    project: Project,
    model: bootstrapping.Model,
    ranking: Ranking | None,
    recogniser: Recogniser | None = None,
) -> Marker:
    """Told of all that people have said by now, since the ranking may be older."""
    from bootstrapping.names import Marker

    accepted = project.pairs.accepted()
    judged = project.pairs.filter(state__in=ABOUT_THE_WORD).exclude(key__in=accepted.values("key"))
    said = {key: state != State.NOT_A_NAME for key, state in judged.values_list("key", "state")}
    # An informant is asked for names, whereas a file may hold any words.
    asked = [Origin.LETTER, Origin.ENGLISH, Origin.VERIFICATION, Origin.MINED, Origin.REVIEW]
    names = accepted.filter(state__in=HUMAN, origin__in=asked).values_list("key", flat=True)
    return Marker(
        model,
        ranking,
        recogniser,
        glossary=glossaries.current(project),
        verdicts=said | dict.fromkeys(names, True),
        types=_types(project),
    )


def renew(
    claim: Claim, survey: Survey, sifted: list[int], model: Callable[[], bootstrapping.Model]
) -> Ranked:
    project = claim.job.project
    ranking = rank(project, survey)
    if survey.is_text:
        ranking = marker(project, model(), ranking).taught()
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


def _types(project: Project) -> dict[str, str]:
    typed = project.pairs.accepted().filter(name_type__in=NameType.values)
    return dict(typed.values_list("native", "name_type"))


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
