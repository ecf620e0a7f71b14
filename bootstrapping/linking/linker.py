"""Link mentions to titles: an exact match first, then the titles that a model's spellings fit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.search import look_up
from bootstrapping.learners.conditional_logit import best_rows, softmax, weigh
from bootstrapping.linking.index import Lists, TitleIndex
from bootstrapping.linking.matching import best_titles, near_words
from bootstrapping.linking.mentions import MentionWord, words_of
from bootstrapping.linking.phonetic_keys import plain, skeletons
from bootstrapping.model import Model
from bootstrapping.presets import Beam, BeamConfig
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.parallel import batched, in_parallel
from bootstrapping.symbols.batches import MAX_LETTERS, from_symbols, to_symbols

MAX_LINKS = 1000
_BATCH = 250
_BEAMS = BeamConfig(Beam(200, 50, 22.0), Beam(8, 5, 10.0))
_FUZZY_SPELLINGS = 4

# In log odds, chosen on the development queries.
_TEMPERATURE = 1.6  # mentions stray further from the training pairs than the ranker expects
_FUZZY, _EDIT = 2.5, 2.5
_MATCH, _RARITY = 8.5, 0.35
_LENGTH = 4.0  # a translated word often sounds like some short title word, and seldom a long one
_HALF_WAY = 20.0  # squeezes log odds into scores between 0 and 1


class Link(NamedTuple):
    title: str
    score: float  # 1 for an exact match, and otherwise below it


@dataclass(frozen=True)
class Linker:
    model: Model
    index: TitleIndex

    def __post_init__(self) -> None:
        self.model.require_english("Linking")

    def link(self, mention: str, top: int = 20) -> list[Link]:
        return self._link([mention], top)[0]

    def link_all(self, mentions: Iterable[str], top: int = 20) -> Iterator[list[Link]]:
        """Each mention's titles, best first. Streams, and uses every core."""
        batches = in_parallel(lambda batch: self._link(batch, top), batched(mentions, _BATCH))
        return chain.from_iterable(batches)

    def _link(self, mentions: Sequence[str], top: int) -> list[list[Link]]:
        top, split = min(top, MAX_LINKS), [words_of(mention, self.model) for mention in mentions]
        starts = np.cumsum([0, *map(len, split)])
        matches, gains = self._matches(list(chain.from_iterable(split)))
        rows, scores = best_titles(self.index.words, starts, matches, gains, top)
        scores = 0.5 + 0.5 * scores / (np.abs(scores) + _HALF_WAY)
        results = []
        for mention, found, its_scores in zip(
            mentions, rows.tolist(), scores.tolist(), strict=True
        ):
            links = dict.fromkeys(self.index.exact(mention), 1.0)
            for row, score in zip(found, its_scores, strict=True):
                if row >= 0:
                    links.setdefault(row, score)
            results.append([Link(self.index[row], links[row]) for row in list(links)[:top]])
        return results

    def _matches(self, words: list[MentionWord]) -> tuple[Lists, Array]:
        """For each word, the title words that it may be, best first, and the gain in log odds."""
        owners, text, log_shares = self._spellings(words)
        entries, _ = look_up(self.index.tables, text)
        listed = entries >= 0
        fuzzy = best_rows(
            log_shares, np.searchsorted(owners, np.arange(len(words) + 1)), _FUZZY_SPELLINGS
        )
        spellings = from_symbols(text[fuzzy])
        probes = [(row, bucket) for row, each in enumerate(spellings) for bucket in skeletons(each)]
        rows, buckets = np.array(probes, np.int64).reshape(-1, 2).T.copy()
        plain_text = to_symbols(list(map(plain, spellings)))
        rows, near, distances = near_words(self.index.words, plain_text, rows, buckets)
        owners = np.concatenate([owners[listed], owners[fuzzy[rows]]])
        entries = np.concatenate([entries[listed], near])
        log_shares = np.concatenate(
            [log_shares[listed], log_shares[fuzzy[rows]] - _FUZZY - _EDIT * distances]
        )
        starts = self.index.words.titles_of.starts
        by_chance = (starts[entries + 1] - starts[entries]) / len(self.index.words.titles_of.items)
        letters = np.count_nonzero(self.index.words.text[entries], axis=1)
        gains = log_shares - _RARITY * np.log(by_chance) + _LENGTH * np.log(letters / 6) + _MATCH
        order = np.lexsort((-gains, owners))
        order = order[gains[order] > 0]
        starts = np.searchsorted(owners[order], np.arange(len(words) + 1))
        return Lists(starts, entries[order]), gains[order]

    def _spellings(self, words: list[MentionWord]) -> tuple[Array, Array, Array]:
        """Spellings in the order of their words: the word's row, the text, its log probability."""
        decoder = self.model.decoder
        native = np.flatnonzero([self.model.reads(word.key) for word in words])
        encoded = decoder.ensemble.encoding.encode([words[row].key for row in native])
        candidates = decoder.ensemble.propose(
            replace(decoder.config, beams=_BEAMS), encoded, self.index.tables
        )
        candidates = decoder.ensemble.score(decoder.config.stages[0].generators, candidates)
        scores = weigh(candidates.features, decoder.tuning.rankers[0]) / _TEMPERATURE
        log_shares = np.log(softmax(scores, candidates.starts) + 1e-30)

        known = [(row, each[:MAX_LETTERS]) for row, word in enumerate(words) for each in word.known]
        owners = np.concatenate(
            [native[candidates.spellings.word], [row for row, _ in known]]
        ).astype(np.int64)
        text = to_symbols(candidates.spellings.strings() + [spelling for _, spelling in known])
        order = np.argsort(owners, kind="stable")
        return owners[order], text[order], np.concatenate([log_shares, np.zeros(len(known))])[order]
