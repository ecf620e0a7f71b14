"""The audit trail of what leads and reviewers do to a project."""

from annotator.models import Event, Membership, Project


def note(author: Membership, text: str, about: Membership | None = None) -> None:
    """Never put a person's name in the text: write {} there, and pass them as `about`."""
    Event.objects.create(project_id=author.project_id, author=author, text=text, about=about)


def note_unsigned(project: Project, text: str) -> None:
    """For what was done by someone who is no longer in the project, or never was."""
    Event.objects.create(project=project, text=text)
