"""The words that came next when a question was chosen a moment ago.

Choosing is the dearest step of a request, so a crowd that asks at about the same time shares one
choice. A few people always get their own.
"""

import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

from annotator.models import Membership, Project
from bootstrapping.protocol.selection import VocabularyWord

CROWD = 4
FRESH_SECONDS = 2
KEPT = 7


@dataclass
class _Lately:
    # Who asked, and when.
    askers: deque[tuple[int, float]] = field(default_factory=lambda: deque(maxlen=CROWD))
    words: list[VocabularyWord] = field(default_factory=list)
    chosen_at: float = 0.0


_lately: dict[object, _Lately] = defaultdict(_Lately)
_lock = threading.Lock()


def keep(project: Project, words: list[VocabularyWord]) -> None:
    with _lock:
        lately = _of(project)
        lately.words, lately.chosen_at = words[:KEPT], time.monotonic()


def take(member: Membership) -> VocabularyWord | None:
    """The caller must check that it is still open to them."""
    with _lock:
        lately, now = _of(member.project), time.monotonic()
        lately.askers.append((member.pk, now))
        people = {asker for asker, when in lately.askers if now - when < FRESH_SECONDS}
        is_fresh = now - lately.chosen_at < FRESH_SECONDS
        return lately.words.pop(0) if len(people) == CROWD and is_fresh and lately.words else None


def _of(project: Project) -> _Lately:
    # With the date, since a restored database may use an id again.
    return _lately[project.pk, project.created_at]
