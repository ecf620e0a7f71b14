"""From native names to the titles that they may be, with the evidence for each.

Linking and matching share this path, and weigh the evidence in their own ways.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bootstrapping.dictionary.search import look_up
from bootstrapping.linking.alignment import SPAN, Names, gather_evidence
from bootstrapping.linking.evidence import CLUES, Clue
from bootstrapping.linking.index import TitleIndex
from bootstrapping.linking.lattices import lattices_of
from bootstrapping.linking.mentions import BaseForms, Mention, mentions_of
from bootstrapping.linking.packed import Lists
from bootstrapping.linking.retrieval import retrieve
from bootstrapping.linking.spellings import Reading, spell
from bootstrapping.model import Model
from bootstrapping.presets import Beam
from bootstrapping.runtime.jit import Array
from bootstrapping.symbols.batches import to_symbols
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.parts import Kind, Part

BATCH = 500


class Effort(NamedTuple):
    beam: Beam  # for a part's spellings among the titles' words
    titles: int  # that get a close look, for each name


class Candidates(NamedTuple):
    titles: Lists  # of each name
    evidence: Array  # [place in titles, clue]


def find_candidates(
    model: Model,
    index: TitleIndex,
    texts: Sequence[str],
    effort: Effort,
    base_forms: BaseForms | None = None,
) -> Candidates:
    mentions = mentions_of(texts, model, base_forms)
    parts = list(dict.fromkeys(span.part for mention in mentions for span in mention.spans))
    numbers = {part: number for number, part in enumerate(parts)}
    spellings, readings = spell(parts, model, index.tables, effort.beam)
    reading_of = dict(zip(parts, readings, strict=True))
    spans = np.array(
        [
            (row, numbers[p], start, stop, math.log(chance), reading_of[p].is_initial, p.is_spelt)
            for row, mention in enumerate(mentions)
            for p, start, stop, chance in mention.spans
        ],
        SPAN,
    )
    lattices = lattices_of(parts, readings, model)
    titles = retrieve(
        index, mentions, spans, spellings, readings, lattices.first_letters, effort.titles
    )
    names = Names(
        np.cumsum([0, *(len(mention.spans) for mention in mentions)]),
        spans,
        np.cumsum([0, *(len(mention.atoms) for mention in mentions)]),
        _if_missing(mentions, reading_of),
        _added(mentions, index),
        spellings,
        lattices,
    )
    found = Candidates(titles, gather_evidence(names, index.words, titles))
    return _with_verdicts(found, texts, model, index)


def _with_verdicts(
    found: Candidates, texts: Sequence[str], model: Model, index: TitleIndex
) -> Candidates:
    """What is known outranks what is worked out: a name's own text, and what people said of it."""
    (starts, titles), evidence = found
    is_kept, owners, known = np.ones(len(titles), bool), [], []
    for name, (text, start, stop) in enumerate(zip(texts, starts, starts[1:], strict=False)):
        key = model.key(text[:MAX_NAME_LENGTH])
        spellings = (text, *model.memory.given.get(key, ()))
        rows = {row for spelling in spellings for row in index.equal(spelling)}
        refused = model.memory.rejected.get(key, ())
        if rows or refused:
            is_kept[start:stop] = [
                row not in rows and model.direction.spelling_key(index[row]) not in refused
                for row in titles[start:stop].tolist()
            ]
            owners += [name] * len(rows)
            known += sorted(rows)
    certain = np.zeros((len(known), CLUES), np.float32)
    certain[:, [Clue.KNOWN, Clue.CHANCE]] = 1
    names = found.titles.owners[is_kept]
    places = Lists.grouped(
        np.concatenate([names, np.array(owners, np.int64)]),
        np.arange(len(names) + len(known)),
        len(texts),
    )
    titles = np.concatenate([titles[is_kept], np.array(known, titles.dtype)])[places.items]
    evidence = np.concatenate([evidence[is_kept], certain])[places.items]
    return Candidates(Lists(places.starts, titles), evidence)


def _if_missing(mentions: Sequence[Mention], readings: dict[Part, Reading]) -> Array:
    """[atom, clue]: the evidence if a title has nothing for it."""
    clues = np.zeros((sum(len(mention.atoms) for mention in mentions), CLUES), np.float32)
    rows = iter(clues)
    for mention in mentions:
        for atom, row in zip(mention.atoms, rows, strict=False):
            part = mention.spans[atom.word].part
            reading = readings[part]
            dropped = 1.0 if reading.is_honorific else atom.dropped
            if part.kind is Kind.NUMBER:
                row[Clue.MISSING_NUMBER] = 1
            elif reading.is_initial:
                row[Clue.MISSING_INITIAL] = 1
            else:
                share = atom.share * (1 - dropped)
                row[Clue.MISSING_HONORIFIC] = atom.share * dropped
                row[Clue.MISSING] = share
                row[Clue.MISSING_MIDDLE] = share * atom.is_middle
                row[Clue.MISSING_PIECE] = share * (atom.share < 1)
    return clues


def _added(mentions: Sequence[Mention], index: TitleIndex) -> Lists:
    added = [[word for word in mention.added if word.isalpha()] for mention in mentions]
    entries, _ = look_up(index.tables, to_symbols([word for some in added for word in some]))
    return Lists(np.cumsum([0, *map(len, added)], dtype=np.int32), entries)
