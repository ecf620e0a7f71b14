"""The words that came next when a question was chosen a moment ago, for someone else.

Choosing is the dearest step of a request. People who ask at about the same time share one choice,
and someone who works alone always gets their own.
"""

import threading
import time
from dataclasses import dataclass, field

from annotator.models import Membership, Project
from bootstrapping.protocol.selection import Word

FRESH_SECONDS = 2
KEPT = 7


@dataclass
class _Choice:
    # Its project's date, since a restored database may use an id again, and its run.
    source: tuple[object, ...]
    words: list[Word]
    served: set[int]
    made_at: float = field(default_factory=time.monotonic)


_choices: dict[int, _Choice] = {}
_lock = threading.Lock()


def keep(member: Membership, words: list[Word]) -> None:
    _choices[member.project_id] = _Choice(_source(member.project), words[:KEPT], {member.pk})


def take(member: Membership) -> Word | None:
    """The caller must check that it is still open to them."""
    with _lock:
        choice = _choices.get(member.project_id)
        if not choice or not choice.words or member.pk in choice.served:
            return None
        is_fresh = time.monotonic() - choice.made_at < FRESH_SECONDS
        if not is_fresh or choice.source != _source(member.project):
            return None
        choice.served.add(member.pk)
        return choice.words.pop(0)


def _source(project: Project) -> tuple[object, ...]:
    return project.created_at, project.mining_run_id
