"""Score a model against right spellings, with the measures of the NEWS shared task."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from rapidfuzz.distance import Indel, Levenshtein

from bootstrapping.errors import InputError
from bootstrapping.model import Answer, Model

_RANKED = 10


@dataclass(frozen=True)
class Evaluation:
    words: int
    top1: float
    top5: float
    mrr: float
    mean_f: float
    cer: float


@dataclass(frozen=True)
class Outcome:
    name: str
    expected: Sequence[str]  # as keys, in the order given
    answers: Sequence[Answer]  # as keys too

    @property
    def rank(self) -> int | None:
        spelt = (answer.spelling for answer in self.answers)
        return next((rank for rank, text in enumerate(spelt, 1) if text in self.expected), None)

    @property
    def first(self) -> str:
        return self.answers[0].spelling if self.answers else ""

    @property
    def f_score(self) -> float:
        """From the longest common subsequence with the nearest right spelling."""
        nearest = min(self.expected, key=lambda text: Indel.distance(self.first, text))
        return Indel.normalized_similarity(self.first, nearest)

    @property
    def error_rate(self) -> float:
        distances = ((Levenshtein.distance(self.first, text), -len(text)) for text in self.expected)
        distance, length = min(distances)
        return distance / -length


def outcomes(model: Model, pairs: Iterable[tuple[str, str]]) -> list[Outcome]:
    """One for each distinct name that the model reads, with all the spellings listed for it."""
    names: dict[str, str] = {}
    expected = defaultdict[str, list[str]](list)
    to_key = model.direction.spelling_key
    for name, spelling in model.direction.turned(pairs):
        if (key := model.key(name)) and model.alphabet.key(spelling):
            names.setdefault(key, name)
            expected[key].append(to_key(spelling))
    answers = (
        [Answer(to_key(spelling), confidence) for spelling, confidence in some]
        for some in model.transliterate_all(names.values(), _RANKED)
    )
    return list(map(Outcome, names.values(), expected.values(), answers))


def summarise(results: Sequence[Outcome]) -> Evaluation:
    if not results:
        raise InputError("There are no pairs to score.")
    ranks = [result.rank for result in results]
    return Evaluation(
        words=len(results),
        top1=fmean(rank == 1 for rank in ranks),
        top5=fmean(rank is not None and rank <= 5 for rank in ranks),
        mrr=fmean(1 / rank if rank else 0 for rank in ranks),
        mean_f=fmean(result.f_score for result in results),
        cer=fmean(result.error_rate for result in results),
    )


def evaluate(model: Model, pairs: Iterable[tuple[str, str]]) -> Evaluation:
    """A name is right if it equals any of its spellings but for case, accents and apostrophes."""
    return summarise(outcomes(model, pairs))
