"""The mined pairs that a page showed. A run may replace them before its form comes back."""

from collections.abc import Iterable

from django.core import signing
from django.http import HttpRequest

from annotator.models import Project, Proposal

FIELD = "mined"
KEPT = ("id", "native", "english", "confidence")


def pack(project: Project, proposals: Iterable[Proposal]) -> str:
    """For the form's hidden field."""
    rows = [[getattr(proposal, name) for name in KEPT] for proposal in proposals]
    return signing.dumps(rows, salt=_salt(project), compress=True)


def unpack(project: Project, request: HttpRequest) -> dict[int, Proposal]:
    """By id. They belong to no run."""
    try:
        rows = signing.loads(request.POST.get(FIELD, ""), salt=_salt(project))
    except signing.BadSignature:
        return {}
    proposals = [Proposal(**dict(zip(KEPT, row, strict=True))) for row in rows]
    for proposal in proposals:
        proposal.key = project.orthography.key(proposal.native)
    return {proposal.pk: proposal for proposal in proposals}


def _salt(project: Project) -> str:
    return f"proposals of project {project.pk}"
