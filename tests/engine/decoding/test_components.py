"""The compiled parts against plain statements of what they compute."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrapping import Answer
from bootstrapping.dictionary.letter_model import COST_MASK, COST_UNIT
from bootstrapping.dictionary.lexicon import build_tables
from bootstrapping.dictionary.search import Lattice, look_up, search
from bootstrapping.evaluation.metrics import Outcome, summarise
from bootstrapping.learners.conditional_logit import best_rows
from bootstrapping.learners.kneser_ney import Sequences, fit_ngrams, score_sequences
from bootstrapping.presets import Beam
from bootstrapping.runtime.cache import cached
from bootstrapping.symbols.batches import pack, to_symbols

quick = settings(max_examples=40, deadline=None, derandomize=True)
word_sets = st.sets(st.text("abc", min_size=1, max_size=5), min_size=1, max_size=30)


def tables_of(words):
    return build_tables([(np.array(sorted(words), "S"), np.ones(len(words), np.int64))])


@quick
@given(word_sets, word_sets)
def test_the_trie_holds_exactly_its_words(words, others):
    asked = sorted(words | others)
    entries, _ = look_up(tables_of(words), to_symbols(asked))
    assert entries.tolist() == [sorted(words).index(w) if w in words else -1 for w in asked]


def test_the_letter_model_is_a_distribution(model):
    costs = model.decoder.ensemble.lexicon.tables.steps & COST_MASK
    assert np.exp(-COST_UNIT * costs).sum(axis=1) == pytest.approx(1, abs=0.04)


@quick
@given(
    word_sets,
    st.lists(st.sets(st.text("abc", max_size=2), min_size=1, max_size=3), min_size=1, max_size=4),
)
def test_a_wide_search_finds_every_spelling_and_sums_its_alignments(words, slots):
    options = [chunk for slot in slots for chunk in sorted(slot)]
    lattice = Lattice(
        np.array([0, len(slots)], np.int32),
        np.cumsum([0, *map(len, slots)], dtype=np.int32),
        np.array(list(map(pack, options)), np.int32),
        np.full(len(options), -1, np.float32),
    )
    spellings, scores = search(tables_of(words), lattice, Beam(99, 99, 9.0), Beam(1, 1, 9.0))
    found = dict(zip(spellings.strings(), scores, strict=True))
    paths = ["".join(path) for path in product(*slots)]
    assert words & set(paths) <= set(found) <= set(paths)
    for word in words & set(paths):
        assert found[word] == pytest.approx(math.log(paths.count(word)) - len(slots), abs=0.3)


def test_ngram_probabilities_add_up():
    def sequences(rows):
        tokens = np.concatenate(rows).astype(np.int64)
        starts = np.cumsum([0, *map(len, rows)])
        return Sequences(starts, tokens, np.full(len(tokens), 1 / 3, np.float32))

    random = np.random.default_rng(0)
    model = fit_ngrams(sequences(list(random.integers(0, 3, (12, 5)))), random.random(12) + 0.3, 3)
    every = [np.array(row) for row in product(range(3), repeat=4)]
    assert np.exp(score_sequences(model, sequences(every))).sum() == pytest.approx(1, abs=1e-4)


@quick
@given(st.lists(st.lists(st.integers(0, 9), max_size=8), max_size=5), st.integers(1, 4))
def test_best_rows_are_each_groups_highest(groups, kept):
    scores = np.array([score for group in groups for score in group], float)
    rows = best_rows(scores, np.cumsum([0, *map(len, groups)]), kept)
    assert scores[rows].tolist() == [s for group in groups for s in sorted(group)[::-1][:kept]]


def test_the_measures_by_hand():
    scores = summarise(
        [
            Outcome("", ["jon", "john"], [Answer("john", 0.5)]),
            Outcome("", ["anna"], [Answer("ana", 0.5), Answer("anna", 0.2)]),
            Outcome("", ["eve"], []),
        ]
    )
    assert (scores.words, scores.top1, scores.top5) == (3, 1 / 3, 2 / 3)
    assert scores.mrr == pytest.approx((1 + 1 / 2) / 3)
    assert scores.mean_f == pytest.approx((1 + 6 / 7) / 3)
    assert scores.cer == pytest.approx((1 / 4 + 1) / 3)


def test_tables_are_built_once_and_again_if_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path))
    builds = []

    def get():
        return cached("kind", "key", lambda: builds.append(1) or {"a": np.arange(99)})["a"].sum()

    assert (get(), get(), len(builds)) == (4851, 4851, 1)
    (tmp_path / "kind" / "key" / "a.npy").write_bytes(b"cut")
    assert (get(), get(), len(builds)) == (4851, 4851, 2)
