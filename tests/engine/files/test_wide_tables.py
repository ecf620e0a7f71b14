"""Long rows and wide sheets are read to their end, or refused."""

import pytest

from bootstrapping import InputError
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.workbook import write_workbook

PAIRS = [("Արամ", "Aram"), ("Անի", "Ani"), ("Սոնա", "Sona")]


def read(data):
    return [(pair.native, pair.english) for pair in read_pairs(data, "names").items]


def table(before, delimiter=",", after=""):
    return "".join(delimiter.join([*before, *pair]) + f"{after}\n" for pair in PAIRS).encode()


@pytest.mark.parametrize(
    ("before", "delimiter"),
    [(["1" * 150_000], "\t"), (['"' + "1 2, " * 30_000 + '"'], ","), (["1"] * 900, ";")],
    ids=["a long cell", "a long quoted cell", "many cells"],
)
def test_names_are_found_at_the_end_of_a_long_row(before, delimiter):
    assert read(table(before, delimiter)) == PAIRS


def test_names_are_found_at_the_end_of_a_wide_sheet():
    header = [*map(str, range(80)), "native", "english"]
    assert read(write_workbook(header, [[*range(80), *pair] for pair in PAIRS])) == PAIRS


def test_empty_columns_do_not_count():
    assert read(table([], ";", after=";" * 16_000)) == PAIRS


@pytest.mark.parametrize(
    ("before", "limit"),
    [(["1"] * 1000, "1,000 columns"), (['"' + "1" * 10**6 + '"'], "1,000,000 characters")],
    ids=["cells", "characters"],
)
def test_a_row_past_the_limits_is_refused(before, limit):
    with pytest.raises(InputError, match=f"^names, row 1: .* {limit}"):
        read(table(before))
