"""The audit trail of what leads and reviewers do to a project."""

from annotator.models import Event, Membership


def note(author: Membership, text: str) -> None:
    Event.objects.create(project_id=author.project_id, author=author, text=text)
