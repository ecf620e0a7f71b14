"""The pairs from people that the newest model finds least plausible, or that missed gold."""

from dataclasses import dataclass

from annotator.models import Entry, Pair, Project
from annotator.models.pair import ACCEPTED
from annotator.services.annotations import rulings
from annotator.services.quality import gold
from annotator.services.training import runs
from bootstrapping.text.english import fold_english


@dataclass(frozen=True)
class Suspect:
    pair: Pair
    expected: str
    missed_gold: bool = False


def waiting(project: Project) -> list[Suspect]:
    """Worst first, without those that a reviewer has looked at."""
    strays = gold.stray_pairs(project, runs.MAX_SUSPECTS)
    known = gold.known_answers(project, [pair.key for pair in strays])
    found = {suspect.pair.pk: suspect for suspect in _implausible(project)}
    found |= {pair.pk: Suspect(pair, known.get(pair.key, ""), missed_gold=True) for pair in strays}
    ruled_on = rulings.ruled_on(list(found))
    return [suspect for pair, suspect in found.items() if pair not in ruled_on]


def with_authors(suspects: list[Suspect]) -> list[tuple[Suspect, list[str]]]:
    authors: dict[int, dict[str, None]] = {suspect.pair.pk: {} for suspect in suspects}
    said = Entry.objects.filter(pair__in=authors, verdict__in=ACCEPTED, undone_by=None)
    for pair, name in said.order_by("pk").values_list("pair", "author__name"):
        authors[pair][name] = None
    return [(suspect, list(authors[suspect.pair.pk])) for suspect in suspects]


def _implausible(project: Project) -> list[Suspect]:
    listed = runs.published(project).values_list("suspects", flat=True).first() or []
    key = project.orthography.key
    expected = {(key(s["native"]), fold_english(s["english"])): s["expected"] for s in listed}
    # Sifted here, since a condition on the state would have the database walk every accepted pair.
    found = project.pairs.filter(key__in={native for native, _ in expected})
    pairs = {(pair.key, pair.folded): pair for pair in found if pair.is_accepted}
    return [Suspect(pairs[said], guess) for said, guess in expected.items() if said in pairs]
