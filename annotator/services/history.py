"""All that has happened to a pair."""

from dataclasses import dataclass
from datetime import datetime

from annotator.models import Entry, Event, Pair, Respelling


@dataclass(frozen=True)
class Step:
    """An entry or an event."""

    at: datetime
    entry: Entry | None = None
    event: Event | None = None


def of(pair: Pair) -> list[Step]:
    """Newest first."""
    entries = pair.entries.select_related(
        "author", "question", "undoes", "undone_by", "respelling__swap"
    )
    steps = [Step(entry.created_at, entry=entry) for entry in entries.order_by("pk")]
    steps += [Step(event.created_at, event=event) for event in pair.events.select_related("author")]
    return sorted(steps, key=lambda step: step.at)[::-1]


def swapped_away(pair: Pair) -> list[Respelling]:
    """Answers that were typed as this pair, and that a letter swap now reads as another."""
    typed_as = Respelling.objects.filter(
        swap__project=pair.project_id, entry__native=pair.native, entry__english=pair.english
    )
    return list(typed_as.select_related("entry"))
