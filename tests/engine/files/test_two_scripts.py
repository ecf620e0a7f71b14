"""Pairs in which neither name is English."""

import pytest

from bootstrapping.errors import InputError
from bootstrapping.files.formats import FORMATS, PairSet
from bootstrapping.files.pairs import PairRow, read_pairs

PAIRS = [("राम", "ராம்"), ("सीता", "சீதா"), ("कमला", "கமலா")]
TURNED = [(tamil, hindi) for hindi, tamil in PAIRS]


def tsv(rows):
    return "".join("\t".join(row) + "\n" for row in rows).encode()


def names(data, **options):
    return [(pair.native, pair.english) for pair in read_pairs(data, "a", **options).items]


@pytest.mark.parametrize("state", ["", "checked"])
@pytest.mark.parametrize("ending", FORMATS)
def test_the_target_is_found_in_every_format(ending, state):
    pairs = [PairRow(*pair, state=state) for pair in PAIRS]
    data = FORMATS[ending].write(PairSet(pairs, is_plain=not state))
    assert names(data, target=None) == PAIRS
    assert names(data, target="Taml") == PAIRS
    assert names(data, target="Deva") == TURNED
    assert names(data, script="Taml", target=None) == TURNED


@pytest.mark.parametrize("target", [None, "Taml"])
@pytest.mark.parametrize("top", ["Names\n\nHindi\tTamil\n", "source\ttarget\n"])
def test_a_header_is_no_pair(top, target):
    assert names(top.encode() + tsv(PAIRS), target=target) == PAIRS


def test_a_header_says_which_name_is_native():
    assert names(b"target\tsource\n" + tsv(TURNED), target=None) == PAIRS


def test_a_latin_column_is_english_unless_a_target_is_given():
    data = tsv([("राम", "ராம்", "Ram"), ("सीता", "சீதா", "Sita")])
    assert names(data, script="Deva", target=None) == [("राम", "Ram"), ("सीता", "Sita")]
    assert names(data, target="Taml") == PAIRS[:2]


@pytest.mark.parametrize("target", [None, "Cyrl"])
def test_two_names_in_one_script_keep_the_files_order(target):
    pairs = [("Игорь", "Ігор"), ("Анна", "Ганна")]
    assert names(tsv(pairs), target=target) == pairs


def test_a_turned_row_is_mended_and_a_third_script_is_reported():
    reading = read_pairs(tsv([*PAIRS, TURNED[0], ("अली", "Али")]), "a", target=None)
    assert [(pair.native, pair.english) for pair in reading.items] == [*PAIRS, PAIRS[0]]
    assert reading.skipped[0].reason == "the second name is not in the Tamil script"


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (PAIRS, {}, "no column holds English"),
        (PAIRS, {"target": "Knda"}, "no column holds names in the Kannada script"),
        (PAIRS, {"script": "Cyrl", "target": "Taml"}, "Devanagari script, not Cyrillic"),
        ([("ராம்",), ("சீதா",)], {"target": "Taml"}, "only one column"),
    ],
)
def test_a_missing_side_is_named(rows, options, cause):
    with pytest.raises(InputError, match=cause):
        names(tsv(rows), **options)
