"""The pairs from people that the newest model finds least plausible."""

from dataclasses import dataclass

from annotator.models import Entry, Pair, Project
from annotator.models.pair import ACCEPTED
from annotator.services import rulings, runs
from bootstrapping.text.english import fold_english


@dataclass(frozen=True)
class Suspect:
    pair: Pair
    expected: str


def waiting(project: Project) -> list[Suspect]:
    """Worst first, without those that a reviewer has looked at."""
    listed = runs.published(project).values_list("suspects", flat=True).first() or []
    key = project.orthography.key
    expected = {(key(s["native"]), fold_english(s["english"])): s["expected"] for s in listed}
    # Sifted here, since a condition on the state would have the database walk every accepted pair.
    found = project.pairs.filter(key__in={native for native, _ in expected})
    pairs = {(pair.key, pair.folded): pair for pair in found if pair.is_accepted}
    ruled_on = rulings.ruled_on([pair.pk for pair in pairs.values()])
    return [
        Suspect(pairs[spelling], guess)
        for spelling, guess in expected.items()
        if spelling in pairs and pairs[spelling].pk not in ruled_on
    ]


def with_authors(suspects: list[Suspect]) -> list[tuple[Suspect, list[str]]]:
    authors: dict[int, dict[str, None]] = {suspect.pair.pk: {} for suspect in suspects}
    said = Entry.objects.filter(pair__in=authors, verdict__in=ACCEPTED, undone_by=None)
    for pair, name in said.order_by("pk").values_list("pair", "author__name"):
        authors[pair][name] = None
    return [(suspect, list(authors[suspect.pair.pk])) for suspect in suspects]
