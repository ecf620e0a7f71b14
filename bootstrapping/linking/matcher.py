"""Match a list of native names with a list of English ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from bootstrapping.errors import InputError
from bootstrapping.files.titles import MAX_TITLE_LENGTH
from bootstrapping.linking.candidates import BATCH, Effort, find_candidates
from bootstrapping.linking.evidence import likelihoods, may_be_relatives
from bootstrapping.linking.index import TitleIndex
from bootstrapping.linking.priors import USUAL, Outcome, fit_priors, outcomes_of
from bootstrapping.linking.titles import words_in
from bootstrapping.model import Model
from bootstrapping.presets import Beam
from bootstrapping.runtime.cache import content_hash
from bootstrapping.runtime.parallel import batched, in_parallel

MAX_NAMES = 2_000_000  # in the right list, aliases included
EFFORT = Effort(Beam(80, 30, 18.0), 40)  # less than linking's: a far-fetched title is no match
_BLOCK = 2000  # left names that are answered together
_LEAST_LIKELIHOOD = 1e-3  # against no match
_MOST_FOR_RELATIVES = 0.5  # however rare the shared word is: a family's members are listed together
_ONE_NAMES_SPREAD = 30  # two ways to write one name may differ by this factor in likelihood


class Match(NamedTuple):
    name: str  # the English name or alias that fits
    probability: float
    # The right list's rows with this name, counted from 0. A name cannot tell namesakes apart.
    rows: tuple[int, ...]


class Matches(NamedTuple):
    candidates: list[Match]  # best first
    no_match: float  # the probability that the right list lacks the name

    @property
    def match(self) -> Match | None:
        """The best candidate, if it is likelier than not."""
        return next((each for each in self.candidates if each.probability > 0.5), None)


class _Rival(NamedTuple):
    name: str
    rows: list[int]
    likelihood: float
    outcome: int


class Matcher:
    """Holds the right list. A row is a name, or a name and its aliases."""

    def __init__(self, model: Model, rows: Iterable[str | Sequence[str]]) -> None:
        model.require_english("Matching")
        self._model, self._rows = model, _rows_by_name(rows)
        key = content_hash(b"names", "\0".join(self._rows).encode(errors="replace"))
        self._index = TitleIndex(key, self._rows.keys)

    def match(self, name: str, top: int = 3) -> Matches:
        return next(self.match_all([name], top))

    def match_all(
        self, names: Iterable[str], top: int = 3, progress: Callable[[int], None] | None = None
    ) -> Iterator[Matches]:
        """Each name's matches, in order. Streams, and uses every core.

        The names show how many of them have a match, so give the whole list in one call.
        `progress` is told how many names are done, and may raise to stop the work.
        """
        earlier: list[list[_Rival] | None] = []
        for block in batched(self._rivals_of_all(names, progress), _BLOCK):
            block = _after_contest(block, earlier)
            # The block before steadies a short last one. A blank says nothing about the list.
            priors = _priors([some for some in chain(earlier, block) if some is not None])
            yield from (_matches(some or [], priors, top) for some in block)
            earlier = block

    def _rivals_of_all(
        self, names: Iterable[str], progress: Callable[[int], None] | None
    ) -> Iterator[list[_Rival] | None]:
        done = 0
        for batch in in_parallel(self._rivals_of, batched(names, BATCH)):
            done += len(batch)
            if progress:
                progress(done)
            yield from batch

    def _rivals_of(self, names: Sequence[str]) -> list[list[_Rival] | None]:
        (titles, evidence) = find_candidates(self._model, self._index, names, EFFORT)
        found, outcomes = likelihoods(evidence, "matching"), outcomes_of(evidence)
        found = np.where(may_be_relatives(evidence), np.minimum(found, _MOST_FOR_RELATIVES), found)
        owners = titles.owners
        order = np.lexsort((titles.items, -found * USUAL[outcomes], owners))
        order = order[found[order] >= _LEAST_LIKELIHOOD]
        ranked = list(
            zip(*(each[order].tolist() for each in (titles.items, found, outcomes)), strict=True)
        )
        bounds = np.searchsorted(owners[order], np.arange(len(names) + 1)).tolist()
        return [
            self._distinct(ranked[start:stop]) if name.strip() else None
            for name, (start, stop) in zip(names, pairwise(bounds), strict=True)
        ]

    def _distinct(self, ranked: list[tuple[int, float, int]]) -> list[_Rival]:
        """A row's aliases do not compete, and nor do the rows that share a name."""
        rivals: dict[str, _Rival] = {}
        taken: set[int] = set()
        for title, likelihood, outcome in ranked:
            name = self._index[title]
            if rows := [row for row in self._rows[name] if row not in taken]:
                taken.update(rows)
                key = "".join(words_in(name)) or name
                rivals.setdefault(key, _Rival(name, [], likelihood, outcome)).rows.extend(rows)
        return list(rivals.values())


def _rows_by_name(rows: Iterable[str | Sequence[str]]) -> dict[str, list[int]]:
    by_name, count = defaultdict[str, list[int]](list), 0
    for number, row in enumerate(rows):
        for name in filter(str.strip, [row] if isinstance(row, str) else dict.fromkeys(row)):
            if len(name) > MAX_TITLE_LENGTH:
                raise InputError(
                    f"The name “{name[:40]}…” is longer than {MAX_TITLE_LENGTH} characters."
                )
            if (count := count + 1) > MAX_NAMES:
                raise InputError(f"The English list has more than {MAX_NAMES:,} names and aliases.")
            by_name[name].append(number)
    return dict(by_name)


def _after_contest(
    block: Sequence[list[_Rival] | None], earlier: Sequence[list[_Rival] | None]
) -> list[list[_Rival] | None]:
    """An English name that another native name explains far better is likely that one's."""
    best = defaultdict[str, float](float)
    for rival in chain.from_iterable(filter(None, chain(earlier, block))):
        best[rival.name] = max(best[rival.name], rival.likelihood)

    def weakened(rival: _Rival) -> _Rival:
        share = min(_ONE_NAMES_SPREAD * rival.likelihood / best[rival.name], 1)
        return rival._replace(likelihood=rival.likelihood * share)

    return [some and list(map(weakened, some)) for some in block]


def _priors(names: Sequence[list[_Rival]]) -> list[float]:
    summed = np.zeros((2, len(names), len(Outcome)))
    for name, rivals in enumerate(names):
        for rank, rival in enumerate(rivals):
            summed[min(rank, 1), name, rival.outcome] += rival.likelihood
    priors: list[float] = fit_priors(*summed).tolist()
    return priors


def _matches(rivals: list[_Rival], priors: list[float], top: int) -> Matches:
    joint = [rival.likelihood * priors[rival.outcome] for rival in rivals]
    total = priors[Outcome.NO_MATCH] + sum(joint)
    found = [
        Match(rival.name, share / total, tuple(rival.rows))
        for rival, share in zip(rivals, joint, strict=True)
    ]
    found.sort(key=lambda match: -match.probability)
    return Matches(found[:top], priors[Outcome.NO_MATCH] / total)
