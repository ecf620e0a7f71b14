"""What a model learns from, in the wholes that a lead can take away: files, people and loans."""

from django.db.models import Exists, OuterRef, Q

from annotator.models import Entry, Membership, Project, Sheet, Upload
from annotator.services.datasets import borrowed

LEARNT = (Upload.Kind.PAIRS, Upload.Kind.VOCABULARY, Upload.Kind.ENGLISH, Upload.Kind.PROMPTS)


def present(project: Project) -> set[str]:
    """All that a training would read now."""
    lenders = list(borrowed.sources(project).values_list("pk", flat=True))
    uploads = Upload.objects.exclude(confirmed_at=None).filter(
        Q(project=project, kind__in=LEARNT) | Q(project__in=lenders, kind=Upload.Kind.PAIRS)
    )
    # Of an English list, a model reads only what its matches have taught.
    has_taught = Exists(Entry.objects.filter(project=OuterRef("project"), act=OuterRef("act")))
    sheets = Sheet.objects.exclude(confirmed_at=None).filter(Q(left=None) | has_taught)
    is_lent = Q(project__in=lenders) & (Q(is_shared=True) | Q(left__is_shared=True))
    sheets = sheets.filter(Q(project=project) | is_lent)
    spoke = Exists(Entry.objects.filter(author=OuterRef("pk")).exclude(native=""))
    people = Membership.objects.filter(spoke, project__in=[project.pk, *lenders], set_aside_at=None)
    return {
        *(f"project {pk}" for pk in lenders),
        *(f"upload {pk}" for pk in uploads.values_list("pk", flat=True)),
        *(f"sheet {pk}" for pk in sheets.values_list("pk", flat=True)),
        *(f"member {pk}" for pk in people.values_list("pk", flat=True)),
    }


def allowed(project: Project) -> set[str]:
    """All that a served model may have read: not a file that is on its way out."""
    leaving = Upload.objects.exclude(removed_by=None).values_list("pk", flat=True)
    return present(project) - {f"upload {pk}" for pk in leaving}
