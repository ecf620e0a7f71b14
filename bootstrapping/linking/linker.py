"""Link mentions to titles: an exact match first, then the titles that the mention explains best."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from bootstrapping.linking.candidates import BATCH, Effort, find_candidates
from bootstrapping.linking.evidence import likelihoods
from bootstrapping.linking.index import TitleIndex
from bootstrapping.linking.mentions import BaseForms
from bootstrapping.model import Model
from bootstrapping.presets import Beam
from bootstrapping.runtime.parallel import batched, in_parallel

MAX_LINKS = 1000
EFFORT = Effort(Beam(200, 50, 22.0), 120)
_SHORTEST_LIST = 500  # a title's odds must beat a blind pick's, among at least so many


class Link(NamedTuple):
    title: str
    score: float  # 1 for an exact match, and otherwise the chance that the mention means this title


@dataclass(frozen=True)
class Linker:
    model: Model
    index: TitleIndex
    base_forms: BaseForms | None = None

    def __post_init__(self) -> None:
        self.model.require_english("Linking")

    def link(self, mention: str, top: int = 20) -> list[Link]:
        return self._link([mention], top)[0]

    def link_all(self, mentions: Iterable[str], top: int = 20) -> Iterator[list[Link]]:
        """Each mention's titles, best first. Streams, and uses every core."""
        batches = in_parallel(lambda batch: self._link(batch, top), batched(mentions, BATCH))
        return chain.from_iterable(batches)

    def _link(self, mentions: Sequence[str], top: int) -> list[list[Link]]:
        top = min(top, MAX_LINKS)
        (starts, rows), evidence = find_candidates(
            self.model,
            self.index,
            mentions,
            EFFORT._replace(titles=max(EFFORT.titles, top)),
            self.base_forms,
        )
        all_odds, results = likelihoods(evidence, "linking"), []
        for mention, (start, stop) in zip(mentions, pairwise(starts.tolist()), strict=True):
            odds = all_odds[start:stop]
            best = np.argsort(-odds, kind="stable")[:top]
            best = best[odds[best] * (len(self.index) + _SHORTEST_LIST) >= 1]
            links = dict.fromkeys(self.index.exact(mention), 1.0)
            scores = odds[best] / (1 + odds.sum())
            for row, score in zip(rows[start + best].tolist(), scores.tolist(), strict=True):
                links.setdefault(row, score)
            results.append([Link(self.index[row], links[row]) for row in list(links)[:top]])
        return results
