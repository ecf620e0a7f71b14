"""Two runs side by side."""

from dataclasses import dataclass

from annotator.models import Project, Run
from annotator.services.inference import served_models
from bootstrapping.text.english import english_as_written

SAMPLE = 200


@dataclass(frozen=True)
class Difference:
    native: str
    # Each run's first spelling, and whether it is right; None where nobody knows.
    spellings: list[tuple[str, bool | None]]


@dataclass(frozen=True)
class Differences:
    names: int
    is_test_set: bool
    rows: list[Difference]


def differences(project: Project, runs: list[Run]) -> Differences:
    """Where the first spellings differ: on the test set, or else on random words to mine."""
    right: dict[str, set[str]] = {}
    natives: dict[str, str] = {}
    for pair in project.held_out_pairs.order_by("pk"):
        right.setdefault(natives.setdefault(pair.key, pair.native), set()).add(
            english_as_written(pair.english)
        )
    names = list(right)[:SAMPLE]
    if not names and project.mining_run:
        drawn = project.mining_run.proposals.order_by("random_key")
        names = list(drawn.values_list("native", flat=True)[:SAMPLE])
    answers = [served_models.trained(run).transliterate_all(names) for run in runs]
    rows = []
    for name, *found in zip(names, *answers, strict=True):
        firsts = [some[0].spelling if some else "" for some in found]
        if len(set(map(english_as_written, firsts))) > 1:
            judged = [(s, english_as_written(s) in right[name] if right else None) for s in firsts]
            rows.append(Difference(name, judged))
    return Differences(len(names), bool(right), rows)
