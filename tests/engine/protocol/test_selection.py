import pytest

from bootstrapping.protocol.selection import (
    CoverageSampler,
    VocabularyWord,
    count_patterns,
    uncertainty,
)
from bootstrapping.protocol.typos import looks_mistyped


def shortlist(asked, words):
    sampler = CoverageSampler.of(count_patterns(word.key for word in words), asked)
    return [word.key for word in sampler.shortlist(words, 5)]


def words(text):
    return [VocabularyWord(key, key) for key in text.split()]


def test_unseen_letters_come_first():
    assert shortlist(["анна", "нина"], words("инна фёдор")) == ["фёдор", "инна"]


def test_a_common_word_beats_a_rare_one():
    assert (
        shortlist([], [VocabularyWord("олег", "", 1), VocabularyWord("иван", "", 1000)])[0]
        == "иван"
    )


def test_forms_of_one_name_are_asked_once_unless_nothing_else_is_left():
    assert len(shortlist([], words("москва москвы москвой"))) == 1
    assert shortlist(["москва"], words("москвы анна")) == ["анна"]
    assert shortlist(["москва"], words("москвы")) == ["москвы"]


def test_a_torn_model_gains_more_from_a_tap_than_a_sure_or_a_lost_one():
    assert uncertainty([0.5, 0.4]) > max(
        uncertainty([0.97, 0.01]), uncertainty([0.05, 0.04, 0.03]), uncertainty([])
    )


@pytest.mark.parametrize("typed", ["Aarm", "Arsm", "ARam", "Araaam"])
def test_slips_are_noticed(typed):
    assert looks_mistyped(typed, [("Aram", 0.8)])


@pytest.mark.parametrize(
    "typed", ["Aram", "Arem", "Aran", "Aaram", "McRae", "O'Brien", "Henry III"]
)
def test_other_spellings_are_not_slips(typed):
    assert not looks_mistyped(typed, [("Aram", 0.8)])
