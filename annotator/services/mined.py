"""The published run's proposals, less those that people have settled since, in three bands."""

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, Value, When

from annotator.models import Band, Project, Proposal, State
from annotator.models.pair import ABOUT_THE_WORD, ACCEPTED


def unchecked(project: Project) -> QuerySet[Proposal]:
    """Each proposal comes with a `band` attribute."""
    # Read within the query, since the run that `project` remembers may have been pruned.
    run = Subquery(Project.objects.filter(pk=project.pk).values("mining_run"))
    settled_words = project.pairs.filter(state__in=[*ACCEPTED, *ABOUT_THE_WORD])
    doubted = project.pairs.filter(state__in=[State.REJECTED, State.DISPUTED])
    same_spelling = doubted.filter(key=OuterRef("key"), folded=OuterRef("folded"))
    return (
        Proposal.objects.filter(run=run)
        .exclude(key__in=settled_words.values("key"))
        # The first condition is a cheap filter that spares most rows the second.
        .filter(~Q(key__in=doubted.values("key")) | ~Exists(same_spelling))
        .annotate(band=Case(*(When(in_band(project, b), then=Value(b.value)) for b in Band)))
    )


def in_band(project: Project, band: Band) -> Q:
    confident = Q(is_mined=True, confidence__gte=project.confident_from)
    worth_asking = Q(confidence__gte=project.uncertain_from) & Q(confidence__gt=0)
    return {
        Band.CONFIDENT: confident,
        Band.UNCERTAIN: ~confident & worth_asking,
        Band.WAITING: ~confident & ~worth_asking,
    }[band]


def band_of(proposal: Proposal) -> Band:
    """For a proposal that came from `unchecked`."""
    return Band(vars(proposal)["band"])


def band_sizes(project: Project) -> dict[str, int]:
    sizes = {band.value: Count("pk", filter=in_band(project, band)) for band in Band}
    return unchecked(project).aggregate(**sizes)
