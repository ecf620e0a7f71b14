"""The published run's proposals, less those that people have settled since, in three bands."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, Value, When

from annotator.models import Band, Project, Proposal
from annotator.models.pair import OBJECTED_TO, SETTLED
from annotator.services.common import locks

FEW = 300


def unchecked(project: Project) -> QuerySet[Proposal]:
    """Each proposal comes with a `band` attribute."""
    band = Case(*(When(in_band(project, band), then=Value(band.value)) for band in Band))
    return _published(project).filter(is_settled=False).annotate(band=band)


@transaction.atomic(savepoint=False)
def settle(project: Project, keys: Iterable[str]) -> None:
    """Bring these words' proposals up to date with the pairs and the test set."""
    same_word = project.pairs.filter(key=OuterRef("key"))
    doubted = Q(state__in=OBJECTED_TO, folded=OuterRef("folded"))
    is_settled = Exists(same_word.filter(Q(state__in=SETTLED) | doubted))
    is_held_out = Exists(project.held_out_pairs.filter(key=OuterRef("key")))
    locks.hold(project.pk)
    _published(project).filter(key__in=keys).update(is_settled=is_settled | is_held_out)


def _published(project: Project) -> QuerySet[Proposal]:
    # Read within the query, since the run that `project` remembers may have been pruned.
    run = Subquery(Project.objects.filter(pk=project.pk).values("mining_run"))
    return Proposal.objects.filter(run=run)


def in_band(project: Project, band: Band) -> Q:
    confident = Q(is_mined=True, confidence__gte=project.confident_from)
    worth_asking = Q(confidence__gte=project.uncertain_from) & Q(confidence__gt=0)
    return {
        Band.CONFIDENT: confident,
        Band.UNCERTAIN: ~confident & worth_asking,
        Band.WAITING: ~confident & ~worth_asking,
    }[band]


def few_uncertain(project: Project, likelihood: float) -> list[int] | None:
    """The ids of the uncertain proposals that are at least so likely to be names, if they are few.

    Looking for a handful in any order but that of confidence would read the whole run.
    """
    band = _published(project).filter(
        in_band(project, Band.UNCERTAIN), is_settled=False, likelihood__gte=likelihood
    )
    found: list[int] = []
    # Each is one stretch of an index.
    for stretch in (
        Q(confidence__gte=project.uncertain_from, confidence__lt=project.confident_from),
        Q(confidence__gte=project.confident_from, is_mined=False),
    ):
        ids = band.filter(stretch).values_list("pk", flat=True)
        if ids[FEW:].exists():
            return None
        found += ids
    return found


def band_of(proposal: Proposal) -> Band:
    """For a proposal that came from `unchecked`."""
    return Band(vars(proposal)["band"])


def band_sizes(project: Project) -> dict[str, int]:
    sizes = {band.value: Count("pk", filter=in_band(project, band)) for band in Band}
    return unchecked(project).aggregate(**sizes)
