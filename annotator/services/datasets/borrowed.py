"""The pairs that a project borrows from related languages. They never become its own."""

from django.db.models import Count, Q, QuerySet

from annotator.models import Membership, Pair, Project
from annotator.services.datasets import sheet_names, test_set


def possible_lenders(project: Project) -> QuerySet[Membership]:
    """The leads of the other projects in its script."""
    leads = Membership.objects.filter(role=Membership.Role.LEAD, revoked_at=None)
    return leads.filter(project__script=project.script).exclude(project=project)


def sources(project: Project) -> QuerySet[Project]:
    lenders = possible_lenders(project).filter(pk__in=project.loans.values("lender"))
    return Project.objects.filter(pk__in=lenders.values("project")).order_by("name")


def with_sizes(projects: QuerySet[Project]) -> QuerySet[Project]:
    """Each comes with a `size` attribute: how many pairs it has to lend."""
    is_lent = Q(pairs__in=_lent(projects))
    return projects.annotate(size=Count("pairs", filter=is_lent))


def pairs(project: Project) -> QuerySet[Pair]:
    return _lent(sources(project))


def training_pairs(project: Project) -> list[tuple[str, str]]:
    """Less those that would give away a name of the borrower's test set."""
    key, rows = project.orthography.key, pairs(project).order_by("pk")
    keyed = (
        (key(native), native, english) for native, english in rows.values_list("native", "english")
    )
    return test_set.without(project, keyed)


def names_to_learn(project: Project, up_to: int) -> int:
    """How many different names a model would have, own and borrowed, counting only so far."""
    keys = project.pairs.accepted().values("key").union(pairs(project).values("key"))
    return len(keys[:up_to])


def _lent(projects: QuerySet[Project]) -> QuerySet[Pair]:
    lenders = list(projects.only("pk"))
    accepted = Pair.objects.accepted().filter(project__in=lenders)
    return accepted.exclude(sheet_names.about(sheet_names.private(lenders)))
