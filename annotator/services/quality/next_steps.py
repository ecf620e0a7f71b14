"""What a project needs next from its lead or reviewer."""

from annotator.models import Membership, Upload
from annotator.services.datasets import sheet_names, word_lists
from annotator.services.quality.dashboard import Dashboard

FOR_REVIEWERS = ("settle", "look_again")
SHOWN = 3


def for_member(member: Membership, figures: Dashboard) -> list[str]:
    """The most pressing first, by their names in templates/dashboard/_step.html."""
    project, progress = member.project, figures.progress
    informants = project.members.filter(role=Membership.Role.INFORMANT, revoked_at=None)
    has_speakers = informants.exists()
    has_started = informants.exclude(consented_at=None).exists()
    wants_names = figures.are_more_names_worth_it
    has_words = word_lists.confirmed(project, Upload.Kind.VOCABULARY).exists()
    has_sheet = sheet_names.to_fill(project).exists()
    needs = {
        "sheet": not (has_sheet or has_words or has_speakers or progress.names),
        "invite": wants_names and not has_speakers,
        "send_link": wants_names and has_speakers and not has_started,
        "upload": not (has_words or has_sheet),
        "settle": figures.conflicts,
        "look_again": figures.doubtful,
        "collect": wants_names and has_started,
        "export": progress.names and not wants_names,
    }
    # The demo has a guide of its own.
    is_led = member.role == Membership.Role.LEAD and not project.is_demo
    steps = [step for step, is_due in needs.items() if is_due]
    return [step for step in steps if is_led or step in FOR_REVIEWERS][:SHOWN]
